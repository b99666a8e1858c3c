//! A game in a page: the same step, paced by the browser's frames.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::events::Controls;
use crate::audio::{Mixer, MixerCommand, StereoSample};
use crate::fault::Result;
use crate::platform::pacer::Pacer;
use crate::platform::save_format::Unreadable;
use crate::platform::{archive, save_format};
use crate::raster::{Canvas, Painter};
use crate::replay::Recording;
use crate::script::{Game, Host, Output, Settings};
use crate::step::{self, Start};
use crate::world::{Event, Saves, World, put_save};

pub struct Player {
    game: Rc<Game>,
    host: Host,
    /// Played before any live input.
    recording: Recording,
    pacer: Pacer,
    controls: Controls,
    is_unfocused: bool,
    may_save: bool,
    /// As the steps that succeeded have left them.
    saves: Saves,
    /// There is none until the browser allows sound.
    mixer: Option<Mixer>,
    sound: Vec<StereoSample>,
    painter: Painter,
    canvas: Canvas,
}

impl Player {
    pub fn open(packed: &[u8]) -> Result<Self> {
        let game = Game::load(&archive::unpack(packed)?, &Settings::default(), None)?;
        let host = Host::new(game.clone(), World::default());
        let (recording, pacer, controls, is_unfocused, may_save, mixer, sound, painter, canvas) =
            Default::default();
        Ok(Self {
            game,
            host,
            recording,
            pacer,
            controls,
            is_unfocused,
            may_save,
            saves: Saves::default(),
            mixer,
            sound,
            painter,
            canvas,
        })
    }

    pub fn description(&self) -> Json {
        let save_name = format!("rhaster/{}", save_format::save_name(self.game.title()));
        json!({ "size": self.game.manifest.size, "pointer": self.game.manifest.pointer, "save_name": save_name })
    }

    pub fn answer(&mut self, request: &Json) -> Result<Json> {
        match () {
            () if request["start"].is_object() => self.start(&request["start"]),
            () if request["dump"] == true => Ok(step::dump(&self.host)),
            () => self.play(request),
        }
    }

    fn start(&mut self, given: &Json) -> Result<Json> {
        let saved = given["saved"].as_str().map(|text| save_format::decode(text.as_bytes())).transpose();
        let save = match saved {
            Ok(_) => "whole",
            Err(Unreadable::Damaged) => "damaged",
            Err(Unreadable::Newer) => "newer",
        };
        self.may_save = saved != Err(Unreadable::Newer) && given["input"].is_null();
        self.recording = match given["input"].as_str() {
            Some(text) => Recording::parse("the replay", text.as_bytes(), &self.game.manifest.bindings)?,
            None => {
                let seed = given["seed"].as_u64().unwrap_or(0);
                let saves = saved.ok().flatten().unwrap_or_default();
                Recording::new(&Start { seed, scene: None, saves })
            }
        };
        self.host = step::start(&self.game, &self.recording.start())?;
        self.pacer = Pacer::default();
        self.saves = self.recording.start().saves;
        self.mixer.iter_mut().for_each(|mixer| mixer.apply(MixerCommand::Hush.into()));
        Ok(json!({ "save": save }))
    }

    fn receive(&mut self, happening: &Json) {
        if happening[0] == "listening" && self.mixer.is_none() {
            let mixer = self.mixer.insert(Mixer::default());
            [self.host.volumes(), self.host.music_now()]
                .into_iter()
                .for_each(|command| mixer.apply(command.into()));
        }
        self.is_unfocused &= happening[0] != "focus";
        for event in self.controls.translate(happening, self.game.manifest.dead_zone) {
            self.is_unfocused =
                event == Event::Blur || (self.is_unfocused && !matches!(event, Event::Down(_)));
            self.pacer.push(event);
        }
    }

    fn play(&mut self, request: &Json) -> Result<Json> {
        request["happenings"].as_array().into_iter().flatten().for_each(|happening| self.receive(happening));
        let dt = self.game.manifest.dt();
        let finishes = request["finish"] == true;
        let is_waiting = self.is_unfocused && self.game.manifest.pause_unfocused;
        self.pacer.pass(request["seconds"].as_f64().filter(|_| !is_waiting).unwrap_or(0.0), dt);
        let mut printed = Vec::new();
        let mut has_saved = false;
        let mut has_quit = false;
        let mut error = None;
        while !has_quit {
            let step = self.host.world.step;
            let host = &mut self.host;
            let recorded = (step < self.recording.length()).then(|| self.recording.events_at(step));
            let outcome = match recorded {
                _ if !finishes => self.pacer.step(dt, |live| step::advance(host, recorded.unwrap_or(live))),
                recorded => recorded.map(|events| step::advance(host, events)),
            };
            let Some(outcome) = outcome else { break };
            if let Err(fault) = outcome.and_then(|()| step::draw(host)) {
                error = Some(fault.to_string());
                break;
            }
            for output in host.outbox.drain(..) {
                match output {
                    Output::Print(line) => printed.push(line),
                    Output::Sound(command) => {
                        self.mixer.iter_mut().for_each(|mixer| mixer.apply(command.clone().into()))
                    }
                    Output::Save(name, value) => has_saved |= put_save(&mut self.saves, &name, &value),
                    Output::Quit => has_quit = true,
                }
            }
        }
        let saves = (has_saved && self.may_save).then(|| save_format::encode(&self.saves));
        Ok(
            json!({ "step": self.host.world.step, "waiting": is_waiting, "printed": printed, "saves": saves, "quit": has_quit, "error": error }),
        )
    }

    pub fn paint(&mut self) -> &[u32] {
        self.painter.paint(&self.host.draw_list, &mut self.canvas);
        self.canvas.pixels.iter_mut().for_each(|pixel| *pixel = pixel.swap_bytes().rotate_right(8));
        &self.canvas.pixels
    }

    pub fn mix(&mut self, frames: usize) -> &[StereoSample] {
        self.sound.clear();
        self.sound.resize(frames, [0.0; 2]);
        self.mixer.iter_mut().for_each(|mixer| mixer.fill(&mut self.sound));
        &self.sound
    }
}
