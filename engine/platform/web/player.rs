//! The shell round a session in a page, paced by the browser's frames.

use std::rc::Rc;

use super::input::Translator;
use super::protocol::{PageEvent, PlayRequest, Played, Reply, Request, SaveCondition, StartRequest};
use crate::audio::{Mixer, MixerCommand, StereoSample};
use crate::fault::Result;
use crate::platform::save_format::Unreadable;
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
    may_save: bool,
    /// There is none until the browser allows sound.
    mixer: Option<Mixer>,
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
            may_save: false,
            mixer: None,
            sound: Vec::new(),
            pixels: Vec::new(),
        })
    }

    pub fn description(&self) -> Reply {
        let save_name = format!("rhaster/{}", save_format::save_name(self.game.title()));
        let manifest = &self.game.manifest;
        let fills = manifest.fit == Fit::Fill;
        let scanlines = manifest.filter == Filter::Crt;
        Reply::Opened { size: manifest.size, pointer: manifest.pointer, fills, scanlines, save_name }
    }

    pub fn answer(&mut self, request: Request) -> Result<Reply> {
        Ok(match request {
            Request::Start { start } => Reply::Started { save: self.start(start)? },
            Request::Play(play) => Reply::Played(self.play(play)),
            Request::Dump { .. } => Reply::Dump(
                self.session.timeline().map(|timeline| step::dump(&timeline.host)).unwrap_or_default(),
            ),
        })
    }

    fn start(&mut self, request: StartRequest) -> Result<SaveCondition> {
        let (saves, condition) =
            match request.saved.map(|text| save_format::decode(text.as_bytes())).transpose() {
                Ok(saves) => (saves, SaveCondition::Whole),
                Err(Unreadable::Damaged) => (None, SaveCondition::Damaged),
                Err(Unreadable::Newer) => (None, SaveCondition::Newer),
            };
        self.may_save = condition != SaveCondition::Newer && request.input.is_none();
        let recording = match request.input {
            Some(text) => Recording::parse("the replay", text.as_bytes(), &self.game.manifest.bindings)?,
            None => {
                Recording::new(&Start { seed: request.seed, scene: None, saves: saves.unwrap_or_default() })
            }
        };
        // The page sent no input while the last game was over, so what it knew of the controls is stale.
        self.session = new_session();
        self.translator = Translator::default();
        if let Some(mixer) = &mut self.mixer {
            mixer.apply(MixerCommand::Hush.into());
        }
        self.session.start(&self.game, recording).map(|()| condition)
    }

    fn play(&mut self, request: PlayRequest) -> Played {
        self.session.pass_time(request.seconds);
        for event in request.events {
            if matches!(event, PageEvent::Listening) && self.mixer.is_none() {
                self.mixer = Some(Mixer::default());
                self.session.run_command(Command::RestartSound);
            }
            for input in self.translator.translate(event) {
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
                Effect::Sound(command) if let Some(mixer) = &mut self.mixer => mixer.apply(command.into()),
                Effect::Store(saves) if self.may_save => played.saves = Some(save_format::encode(&saves)),
                Effect::Fullscreen(is_on) => played.fullscreen = Some(is_on),
                _ => {}
            }
        }
        played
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

    pub fn mix(&mut self, frames: usize) -> &[StereoSample] {
        self.sound.clear();
        self.sound.resize(frames, [0.0; 2]);
        if let Some(mixer) = &mut self.mixer {
            mixer.fill(&mut self.sound);
        }
        &self.sound
    }
}
