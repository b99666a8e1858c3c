//! The shell round a session in a page, paced by the browser's frames.

use std::rc::Rc;

use super::input::Translator;
use super::protocol::{PageEvent, PlayRequest, Played, Reply, Request, StartRequest};
use crate::audio::{Mixer, MixerCommand, StereoSample};
use crate::fault::Result;
use crate::platform::save_format::{Ledger, SaveNames, Unreadable};
use crate::platform::{archive, save_format};
use crate::raster::{Filter, Fit};
use crate::replay::{Recording, Timeline};
use crate::script::{Game, Settings};
use crate::session::{Command, Config, Effect, Session, SessionKind};
use crate::step::{self, Start};

pub struct Player {
    game: Rc<Game>,
    session: Session,
    translator: Translator,
    ledger: Ledger,
    is_replay: bool,
    /// There is none until the browser allows sound.
    mixer: Option<Mixer>,
    /// These wait until the mixer has caught up with the speaker.
    sound_commands: Vec<MixerCommand>,
    /// What the page was last given to play and to show.
    sound: Vec<StereoSample>,
    pixels: Vec<u32>,
}

fn new_session() -> Session {
    Session::new(Config::new(SessionKind::Minimal))
}

impl Player {
    pub fn open(packed: &[u8]) -> Result<Self> {
        Ok(Self {
            game: Game::load(&archive::unpack(packed)?, &Settings::default(), None)?,
            session: new_session(),
            translator: Translator::default(),
            ledger: Ledger::default(),
            is_replay: false,
            mixer: None,
            sound_commands: Vec::new(),
            sound: Vec::new(),
            pixels: Vec::new(),
        })
    }

    pub fn description(&self) -> Reply {
        let SaveNames { own, former } = SaveNames::of(&self.game);
        let save_names = [own].into_iter().chain(former).map(|name| format!("rhaster/{name}")).collect();
        let manifest = &self.game.manifest;
        let fills = manifest.fit == Fit::Fill;
        let scanlines = manifest.filter == Filter::Crt;
        Reply::Opened { size: manifest.size, pointer: manifest.pointer, fills, scanlines, save_names }
    }

    pub fn answer(&mut self, request: Request) -> Result<Reply> {
        Ok(match request {
            Request::Start { start } => self.start(start).map(|()| Reply::Done {})?,
            Request::Inspect { inspect } => Reply::Inspected {
                is_damaged: save_format::decode(inspect.as_bytes()) == Err(Unreadable::Damaged),
            },
            Request::Merge { merge } => {
                let stored = merge.map(|text| save_format::decode(text.as_bytes()));
                let is_newer = stored == Some(Err(Unreadable::Newer));
                Reply::Merged {
                    text: save_format::encode(self.ledger.merge(stored.and_then(Result::ok))),
                    is_newer,
                }
            }
            Request::Stored { .. } => {
                self.ledger.mark_written();
                Reply::Done {}
            }
            Request::Play(play) => Reply::Played(self.play(play)),
            Request::Dump { .. } => Reply::Dump(
                self.session.timeline().map(|timeline| step::dump(&timeline.host)).unwrap_or_default(),
            ),
        })
    }

    fn start(&mut self, request: StartRequest) -> Result<()> {
        let stored = request.saved.and_then(|text| save_format::decode(text.as_bytes()).ok());
        let saves = self.ledger.merge(stored).clone();
        self.is_replay = request.input.is_some();
        let recording = match request.input {
            Some(text) => Recording::parse("the replay", text.as_bytes(), &self.game.manifest.bindings)?,
            None => Recording::new(&Start { seed: request.seed, scene: None, saves }),
        };
        // The page sent no input while the last game was over, so what it knew of the controls is stale.
        self.session = new_session();
        self.translator = Translator::default();
        self.sound_commands.clear();
        self.mixer = self.mixer.take().map(|_| Mixer::default());
        self.session.start(&self.game, recording)
    }

    fn play(&mut self, request: PlayRequest) -> Played {
        self.session.pass_time(request.seconds);
        for event in request.events {
            if matches!(event, PageEvent::Listening) && self.mixer.is_none() {
                self.mixer = Some(Mixer::default());
                self.session.run_command(Command::RestartSound);
            }
            let world = self.session.timeline().map(|timeline| &timeline.host.world);
            let button_of = |key: &str| world?.rebindings.button(&self.game.manifest.bindings, key).ok();
            for input in self.translator.translate(event, button_of) {
                self.session.receive(input);
            }
        }
        if request.finish {
            while self.session.is_running() && self.session.timeline().is_some_and(Timeline::is_in_the_past) {
                self.session.run_command(Command::Step(Vec::new()));
            }
        } else {
            self.session.tick();
        }

        let mut played = Played {
            step: self.session.timeline().map_or(0, Timeline::step),
            waiting: self.session.is_waiting_for_focus(),
            quit: self.session.has_ended(),
            error: self.session.fault().map(ToString::to_string),
            ..Played::default()
        };
        for effect in self.session.take_effects() {
            match effect {
                Effect::Print(line) => played.printed.push(line),
                Effect::Report(fault) => played.warnings.push(fault.to_string()),
                Effect::Sound(command) if self.mixer.is_some() && !request.finish => {
                    self.sound_commands.push(command)
                }
                Effect::Store(changes) if !self.is_replay => {
                    changes.into_iter().for_each(|(name, value)| self.ledger.change(name, &value));
                    played.has_saved = true;
                }
                Effect::Fullscreen(is_on) => played.fullscreen = Some(is_on),
                _ => {}
            }
        }
        Played { has_sounded: !self.sound_commands.is_empty(), ..played }
    }

    /// As red, green, blue and alpha bytes.
    pub fn paint(&mut self) -> &[u32] {
        let [width, height] = self.game.manifest.size;
        self.pixels.clear();
        self.pixels
            .extend(self.session.picture().pixels.iter().map(|pixel| pixel.swap_bytes().rotate_right(8)));
        // The page reads this many, even of a game that has not started.
        self.pixels.resize(width * height, 0);
        &self.pixels
    }

    pub fn mix(&mut self, played: usize, frames: usize) -> &[StereoSample] {
        self.sound.resize(played.max(frames), [0.0; 2]);
        if let Some(mixer) = &mut self.mixer {
            mixer.fill(&mut self.sound[..played]);
            self.sound_commands.drain(..).for_each(|command| mixer.apply(command.into()));
            mixer.preview(&mut self.sound[..frames]);
        }
        &self.sound[..frames]
    }
}
