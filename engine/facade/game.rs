//! The shell round a session that a Rust program steps. Scripts need a large stack, so the session lives on
//! a thread of its own, and each call is a job for that thread.

use std::sync::mpsc;
use std::thread::JoinHandle;

use super::Error;
use crate::fault::{Fault, Result, fail};
use crate::platform::{Embedding, GameSource, Signals, no_thread, script_thread};
use crate::replay::{Recording, parse_events};
use crate::script;
use crate::session::{Command, Config, Effect, Session, SessionKind};
use crate::step::{self, Start};

type Job = Box<dyn FnOnce(&mut Session) + Send>;

/// A running game, from [`Engine::open`](super::Engine::open). The same game, seed and events give the same
/// state and pixels on every machine.
pub struct Game {
    jobs: mpsc::Sender<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Game {
    pub(super) fn open(source: GameSource, embedding: Embedding, seed: u64) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || {
            let mut session = Session::new(Config::new(SessionKind::Embedded));
            for job in queue {
                job(&mut session);
            }
        };
        let game = Self { jobs, thread: Some(script_thread().spawn(work).map_err(no_thread)?) };
        game.with_session(move |session| {
            let loaded = script::Game::load(&source.project()?, &embedding.settings(Signals::start()), None)?;
            session.start(&loaded, Recording::new(&Start { seed, ..Start::default() }))
        })?;
        Ok(game)
    }

    fn with_session<T: Send + 'static>(&self, job: impl FnOnce(&mut Session) -> T + Send + 'static) -> T {
        let (result, answer) = mpsc::channel();
        let _ = self.jobs.send(Box::new(move |session| {
            let _ = result.send(job(session));
        }));
        answer.recv().expect("the game's thread ends only with the game, or with a panic that it has printed")
    }

    /// Runs one step, and returns the lines that the game printed. Each event is written as in an input file,
    /// without its step: `"down left"`, `"tap fire"`, `"mouse 10 20"`.
    ///
    /// A step that fails is undone, so the game can be read, or stepped with other events. What it printed
    /// stands at the start of the error.
    pub fn step(&mut self, events: &[&str]) -> Result<Vec<String>, Error> {
        let lines = events.join("\n");
        self.with_session(move |session| step_with(session, &lines)).map_err(Error)
    }

    /// Whether the game has asked to end. A step after that is an error.
    pub fn has_quit(&self) -> bool {
        self.with_session(|session| session.has_ended())
    }

    /// The screen's `[width, height]`, and its pixels as `0xRRGGBB`, row by row from the top.
    pub fn frame(&self) -> Result<([usize; 2], Vec<u32>), Error> {
        let picture =
            self.with_session(|session| session.draw().map(|()| session.picture())).map_err(Error)?;
        Ok((
            [picture.width, picture.height],
            picture.pixels.iter().map(|pixel| pixel & 0x00ff_ffff).collect(),
        ))
    }

    /// The state as JSON, in the format of `--dump`.
    pub fn dump(&self) -> Result<String, Error> {
        self.with_session(|session| {
            let host = &session.timeline().ok_or_else(not_started)?.host;
            step::check_dumpable(host).map(|()| step::dump(host).to_string())
        })
        .map_err(Error)
    }
}

fn not_started() -> Fault {
    Fault::new("the game has not started")
}

fn step_with(session: &mut Session, lines: &str) -> Result<Vec<String>> {
    if session.has_ended() {
        fail!("the game has quit, so it has no more steps");
    }
    let events =
        parse_events("the events", lines, &session.game().ok_or_else(not_started)?.manifest.bindings)?;
    // A failed step would otherwise be tried again with its own events.
    session.run_command(Command::TakeOver);
    session.run_command(Command::Step(events));
    let line = |effect| if let Effect::Print(line) = effect { Some(line) } else { None };
    let printed = session.take_effects().into_iter().filter_map(line).collect();
    let Some(mut fault) = session.fault().cloned() else { return Ok(printed) };
    fault.printed = printed;
    Err(fault)
}

/// Waits, so that the registered functions and all that they hold are dropped with it.
impl Drop for Game {
    fn drop(&mut self) {
        self.jobs = mpsc::channel().0;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
