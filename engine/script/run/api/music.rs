//! The one piece of music that a world plays, and the volumes.

use std::sync::Arc;

use super::{Arguments, done};
use crate::audio::{MixerCommand, Track};
use crate::fault::Result;
use crate::script::{Game, Host, Output};
use crate::world::{Music, Text, Value};

pub const USUAL_FADE: f64 = 0.5;
/// Only so that music which is joined halfway does not click.
const SHORTEST_FADE: f32 = 0.02;

pub fn set_volume(host: &mut Host, given: Arguments, which: usize) -> Result<Value> {
    host.world.volumes[which] = Some(given.number(0)?.clamp(0.0, 1.0));
    host.outbox.push(Output::Sound(host.volumes()));
    done()
}

impl Host {
    pub(super) fn play_music(&mut self, name: &Text, once: bool, volume: f64, fade: f64) -> Result<()> {
        if self.world.playing_music().is_some_and(|music| music.name == *name && music.is_once() == once) {
            return Ok(());
        }
        let track = self.game.catalogue.assets.track(name)?;
        let volume = volume as f32;
        self.start_music_at(name.clone(), &track, once, volume, 0.0);
        self.outbox.push(Output::Sound(MixerCommand::Music {
            track,
            once,
            volume,
            fade: fade as f32,
            elapsed: 0.0,
        }));
        Ok(())
    }

    fn start_music_at(&mut self, name: Text, track: &Track, once: bool, volume: f32, position: f64) {
        let started_step = self.world.step;
        let end_step = once.then(|| started_step + self.game.manifest.steps(track.seconds() - position));
        self.world.music = Some(Music { name, started_step, started_at: position, end_step, volume });
    }

    pub(super) fn stop_music(&mut self, fade: f64) {
        if self.world.music.take().is_some() {
            self.outbox.push(Output::Sound(MixerCommand::StopMusic { fade: fade as f32 }));
        }
    }

    /// As a scene's `music` key says: the empty name stops it.
    pub fn change_music(&mut self, name: &str) -> Result<()> {
        if name.is_empty() {
            self.stop_music(USUAL_FADE);
            return Ok(());
        }
        self.play_music(&name.into(), false, 1.0, USUAL_FADE)
    }

    pub fn volumes(&self) -> MixerCommand {
        let music = self.world.volumes[0].unwrap_or(self.game.manifest.music_volume) as f32;
        let effects = self.world.volumes[1].unwrap_or(self.game.manifest.sound_volume) as f32;
        MixerCommand::Volumes { music, effects }
    }

    /// The music as a version of the game has it, and the seconds into it that the world has reached.
    pub(super) fn music_in(&self, game: &Game) -> Option<(&Music, Arc<Track>, f64)> {
        let music = self.world.playing_music()?;
        let track = game.catalogue.assets.track(&music.name).ok()?;
        let elapsed = music.started_at + (self.world.step - music.started_step) as f64 * game.manifest.dt();
        let position = track.position(music.is_once(), elapsed);
        Some((music, track, position))
    }

    /// What brings a mixer to where the music stands in this world.
    pub fn music_now(&self) -> MixerCommand {
        let fade = SHORTEST_FADE;
        self.music_in(&self.game).map_or(MixerCommand::StopMusic { fade }, |(music, track, elapsed)| {
            MixerCommand::Music { track, once: music.is_once(), volume: music.volume, fade, elapsed }
        })
    }

    /// After a reload, music that has been edited carries on from the same beat, or else the same second.
    pub fn carry_music_over(&mut self, old: &Game) {
        let Some((music, before, position)) = self.music_in(old) else { return };
        let Ok(after) = self.game.catalogue.assets.track(&music.name) else { return };
        let is_edited = !Arc::ptr_eq(&before, &after);
        if is_edited || old.manifest.fps != self.game.manifest.fps {
            let position = after.same_place(&before, position);
            self.start_music_at(music.name.clone(), &after, music.is_once(), music.volume, position);
        }
        if is_edited {
            self.outbox.push(Output::Sound(self.music_now()));
        }
    }
}
