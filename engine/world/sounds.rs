//! The effects that are playing, as the steps say. Every choice is made here, so a script learns the same with
//! any speaker or none, and a mixer only follows.

use std::sync::Arc;

use super::Text;
use crate::assets::Assets;
use crate::audio::{Controls, MixerCommand, Sound};
use crate::limits;

/// An effect with less than this left has ended: steps do not add up exactly.
const ROUNDING_SECONDS: f64 = 1e-9;

#[derive(Clone)]
pub struct Playing {
    pub number: i64,
    /// Notes that a script made have none.
    pub name: Option<Text>,
    sound: Arc<Sound>,
    pub controls: Controls,
    pub is_looped: bool,
    /// In seconds of the sound.
    position: f64,
}

impl Playing {
    fn start(&self) -> MixerCommand {
        let &Self { number, controls, is_looped, position, .. } = self;
        MixerCommand::Sound {
            number,
            sound: self.sound.clone(),
            controls,
            looped: is_looped,
            elapsed: position,
        }
    }

    fn stop(&self) -> MixerCommand {
        MixerCommand::StopSound { number: self.number }
    }

    fn loudness(&self) -> f32 {
        self.controls.volume * self.sound.loudness(if self.is_looped { 0.0 } else { self.position })
    }
}

/// Each method gives `send` what a mixer needs to keep up.
#[derive(Clone, Default)]
pub struct Sounds {
    /// Oldest first.
    playing: Vec<Playing>,
    last_number: i64,
    loops_are_waiting: bool,
}

impl Sounds {
    pub fn iter(&self) -> impl Iterator<Item = &Playing> {
        self.playing.iter()
    }

    fn is_heard(&self, playing: &Playing) -> bool {
        !(playing.is_looped && self.loops_are_waiting)
    }

    /// Returns its number, which is never 0. With no voice free, the quietest goes, even if that is this one.
    pub fn play(
        &mut self,
        name: Option<Text>,
        sound: Arc<Sound>,
        controls: Controls,
        is_looped: bool,
        mut send: impl FnMut(MixerCommand),
    ) -> i64 {
        self.last_number += 1;
        let number = self.last_number;
        if sound.seconds() > 0.0 {
            self.playing.push(Playing { number, name, sound, controls, is_looped, position: 0.0 });
        }
        if self.playing.len() > limits::VOICES {
            let levels = self.playing.iter().map(|playing| (playing.number, playing.loudness()));
            let quietest = levels.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number);
            self.stop(|playing| Some(playing.number) == quietest, &mut send);
        }
        if let Some(playing) = self.playing.last().filter(|last| last.number == number && self.is_heard(last))
        {
            send(playing.start());
        }
        number
    }

    pub fn stop(&mut self, is_meant: impl Fn(&Playing) -> bool, send: impl FnMut(MixerCommand)) {
        self.playing.extract_if(.., |playing| is_meant(playing)).map(|playing| playing.stop()).for_each(send);
    }

    pub fn change(
        &mut self,
        is_meant: impl Fn(&Playing) -> bool,
        change: impl Fn(Controls) -> Controls,
        mut send: impl FnMut(MixerCommand),
    ) {
        for playing in self.playing.iter_mut().filter(|playing| is_meant(playing)) {
            let controls = change(playing.controls);
            if std::mem::replace(&mut playing.controls, controls) != controls {
                send(MixerCommand::SetSound { number: playing.number, controls });
            }
        }
    }

    /// Ends a step. Loops wait through a pause.
    pub fn advance(&mut self, dt: f64, is_paused: bool, send: impl FnMut(MixerCommand)) {
        if std::mem::replace(&mut self.loops_are_waiting, is_paused) != is_paused {
            let loops = self.playing.iter().filter(|playing| playing.is_looped);
            loops.map(if is_paused { Playing::stop } else { Playing::start }).for_each(send);
        }
        self.playing.retain_mut(|playing| {
            let later = playing.position + dt * f64::from(playing.controls.pitch);
            playing.position = match (playing.is_looped, is_paused) {
                (true, true) => playing.position,
                (true, false) => playing.sound.looped_position(later),
                (false, _) => later,
            };
            playing.is_looped || playing.position < playing.sound.seconds() - ROUNDING_SECONDS
        });
    }

    /// What brings a silent mixer to where they stand.
    pub fn resumed(&self) -> impl Iterator<Item = MixerCommand> {
        self.playing.iter().filter(|playing| self.is_heard(playing)).map(Playing::start)
    }

    /// A loop whose sound has been edited carries on in the new one.
    pub fn refresh_assets(&mut self, assets: &Assets, mut send: impl FnMut(MixerCommand)) {
        for playing in self.playing.iter_mut().filter(|playing| playing.is_looped) {
            let Some(Ok(sound)) = playing.name.as_ref().map(|name| assets.sound(name)) else { continue };
            if !Arc::ptr_eq(&sound, &playing.sound) {
                playing.position = sound.looped_position(sound.same_place(&playing.sound, playing.position));
                playing.sound = sound;
                if !self.loops_are_waiting {
                    send(playing.start());
                }
            }
        }
    }

    /// Beyond what an earlier copy holds. Named sounds count as assets.
    pub fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let last_shared = earlier.map_or(0, |earlier| earlier.last_number);
        let made =
            self.playing.iter().filter(|playing| playing.name.is_none() && playing.number > last_shared);
        let bytes = |playing: &Playing| match &*playing.sound {
            Sound::Typed { score, .. } => score.heap_bytes(),
            Sound::Recorded(_) => 0,
        };
        size_of_val(&*self.playing) + made.map(bytes).sum::<usize>()
    }
}
