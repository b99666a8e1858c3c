//! The debugger, through a session as an editor drives it.

mod breakpoints;
mod changes;
mod reloading;
mod stepping;

use std::rc::Rc;

use super::{Breakpoint, BreakpointSpec, Key, Reason, Stop, Stride, Target, Watch, literal};
use crate::fault::Result;
use crate::replay::Recording;
use crate::script::{Game, Settings, StatementLines};
use crate::session::{Command, Config, DebugCommand, Effect, Session, SessionKind};
use crate::step::Start;
use crate::step::tests::scripted;
use crate::world::Value;

const MANIFEST: &str = r#"fps = 10
    game = { score = 0, hero = { hp = 3, bag = [1, 2] }, foes = [{ hp = 5 }, { hp = 6 }] }
    prototype.helper.behaviours = ["other"]
    scene.play.entities = [{ behaviours = ["main"] }]"#;

const OTHER: &str = "fn greet(word) {
    let loud = word + \"!\";
    loud
}
fn nap(seconds) {
    wait(seconds);
    game.score += 100;
}";

/// After so many steps with no stop, a trial gives up waiting.
const PATIENCE: u64 = 200;

struct Trial {
    session: Session,
    script: String,
    settings: Settings,
    breakpoints: Vec<Breakpoint>,
    watches: Vec<Watch>,
    printed: Vec<String>,
}

fn at(line: usize) -> BreakpointSpec {
    BreakpointSpec { line, ..BreakpointSpec::default() }
}

fn when(line: usize, condition: &str) -> BreakpointSpec {
    BreakpointSpec { condition: Some(condition.into()), ..at(line) }
}

impl Trial {
    /// Plays up to the first stop.
    fn of(script: &str, specs: &[BreakpointSpec]) -> Self {
        let mut trial = Self::unstarted(script);
        let game = trial.load().unwrap();
        trial.breakpoints = specs.iter().map(|spec| trial.breakpoint(&game, spec).unwrap()).collect();
        trial.set_traps();
        trial.start(&game, Recording::new(&Start::default()));
        trial
    }

    fn unstarted(script: &str) -> Self {
        let mut session = Session::new(Config::new(SessionKind::Development));
        session.debugger().stops_on_errors = true;
        Self {
            session,
            script: script.into(),
            settings: Settings::default(),
            breakpoints: Vec::new(),
            watches: Vec::new(),
            printed: Vec::new(),
        }
    }

    fn start(&mut self, game: &Rc<Game>, recording: Recording) {
        if let Err(fault) = self.session.start(game, recording) {
            self.session.run_command(Command::LoadFailed(fault));
        }
        self.settle();
    }

    fn load(&self) -> Result<Rc<Game>> {
        let project = scripted(MANIFEST, &[("main", &self.script), ("other", OTHER)]);
        Game::load(&project, &self.settings, self.session.game().map(|game| &**game))
    }

    fn breakpoint(&self, game: &Game, spec: &BreakpointSpec) -> Result<Breakpoint> {
        let label = &game.scripts.iter().find(|script| script.text == self.script).unwrap().label;
        let statements = StatementLines::of(label, &self.script)?;
        Breakpoint::new(spec.line as u64, spec.clone(), label, &self.script.as_str().into(), &statements)
    }

    fn set_traps(&mut self) {
        self.session.debugger().set_traps(self.breakpoints.clone(), self.watches.clone());
    }

    /// In place of all its traps. `path` is such as "game.foes.1.hp", or "this.x" for the first entity.
    fn watch(&mut self, path: &str) -> &mut Self {
        let (owner, keys) = path.split_once('.').unwrap();
        let owner = match owner {
            "game" => Value::Game,
            "camera" => Value::Camera,
            _ => Value::Entity(self.stop().host.world.entities[0].id),
        };
        let key = |key: &str| key.parse().map_or(Key::Name(key.into()), Key::Index);
        self.breakpoints.clear();
        self.watches = vec![Watch::new(0, Target { owner, keys: keys.split('.').map(key).collect() }, None)];
        self.set_traps();
        self
    }

    fn save(&mut self, script: &str) -> &mut Self {
        self.script = script.into();
        let game = self.load().unwrap();
        if self.session.game().is_some() {
            self.session.run_command(Command::Reload(game));
        } else {
            self.start(&game, Recording::new(&Start::default()));
        }
        self.settle()
    }

    fn settle(&mut self) -> &mut Self {
        for _ in 0..PATIENCE {
            if self.session.stop().is_none() {
                self.session.pass_time(0.1);
                self.session.tick();
            }
        }
        let line = |effect| if let Effect::Print(line) = effect { Some(line) } else { None };
        self.printed.extend(self.session.take_effects().into_iter().filter_map(line));
        self
    }

    fn command(&mut self, command: DebugCommand) -> &mut Self {
        self.session.run_command(Command::Debug(command));
        self.settle()
    }

    fn go(&mut self, stride: Stride) -> &mut Self {
        self.command(DebugCommand::GoOn(stride))
    }

    #[track_caller]
    fn stop(&self) -> &Stop {
        self.session.stop().expect("it has not stopped")
    }

    /// Such as "greet:2 update:7 @3": each call with its line, and the step.
    #[track_caller]
    fn place(&self) -> String {
        let stop = self.stop();
        let calls = stop
            .frames
            .iter()
            .map(|frame| format!("{}:{} ", &*stop.host.game.function_name(frame.function), frame.line));
        let phase = stop.frames.is_empty().then(|| format!("{} ", stop.phase.name()));
        format!(
            "{}@{}",
            String::from_iter(calls.chain(phase)),
            stop.place.step.map_or("start".into(), |step| step.to_string())
        )
    }

    /// Where each of so many commands leads.
    fn places(&mut self, command: DebugCommand, count: usize) -> Vec<String> {
        (0..count).map(|_| self.command(command).place()).collect()
    }

    /// Goes back by searching, as if it had not come by stepping.
    fn search_back(&mut self) -> &mut Self {
        let stop = self.session.debugger().forget_place();
        self.session.debugger().stop = stop;
        self.command(DebugCommand::StepBack)
    }

    fn look_in(&mut self, frame: usize, code: &str) -> String {
        let stop = self.session.stop_mut().unwrap();
        let frame = stop.frames.get(frame).cloned();
        stop.host
            .look(code, frame.as_ref())
            .map_or_else(|fault| fault.message.clone(), |value| literal(&stop.host, &value))
    }

    fn look(&mut self, code: &str) -> String {
        self.look_in(0, code)
    }

    fn locals(&self) -> String {
        let stop = self.stop();
        let locals = stop.frames[0]
            .locals
            .iter()
            .map(|(name, value)| format!("{}={}", &**name, literal(&stop.host, value)));
        Vec::from_iter(locals).join(" ")
    }

    fn explanation(&self) -> String {
        self.stop().explanation().unwrap_or_default()
    }
}
