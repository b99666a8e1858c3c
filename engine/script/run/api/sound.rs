use super::{Arguments, Native, done, natives_list};
use crate::audio::MixerCommand;
use crate::fault::Result;
use crate::script::{Host, Output};
use crate::world::{Music, Text, Value};

const USUAL_FADE: f64 = 0.5;

pub const NATIVES: &[Native] = natives_list! {
    Changes "play_sound(sound, options?)" [volume, pitch, pan]
    "Plays an effect over any others. `volume` and `pitch` multiply; `pan` runs from -1, left, to 1."
    r#"play_sound("shoot.wav", #{ volume: 0.5, pitch: 1.2 });"#
    |host, given| {
        let sound = host.game.catalogue.assets.sound(given.text(0)?)?;
        let options = given.options(1)?;
        let limited = |name, default, low, high| options.get(name, default, Value::number).map(|number| number.clamp(low, high) as f32);
        let volume = limited("volume", 1.0, 0.0, 16.0)?;
        let pitch = limited("pitch", 1.0, 0.01, 100.0)?;
        let pan = limited("pan", 0.0, -1.0, 1.0)?;
        host.outbox.push(Output::Sound(MixerCommand::Sound { sound, volume, pitch, pan }));
        done()
    };

    Changes "play_music(music, options?)" [once, volume, fade]
    "Loops music, or plays it `once`, crossing over from the last in `fade` seconds (0.5). Music that is already playing carries on."
    r#"play_music("theme.ogg");"#
    |host, given| {
        let options = given.options(1)?;
        let once = options.get("once", false, Value::flag)?;
        let volume = options.number_in("volume", 1.0, 0.0, 16.0)?;
        host.play_music(given.text(0)?, once, volume, options.number_in("fade", USUAL_FADE, 0.0, 600.0)?)?;
        done()
    };

    Changes "stop_music(options?)" [fade]
    "Fades the music out over `fade` seconds (0.5)."
    "stop_music();"
    |host, given| {
        host.stop_music(given.options(0)?.number_in("fade", USUAL_FADE, 0.0, 600.0)?);
        done()
    };

    Reads "music_playing()"
    "Whether music is playing. It is worked out from steps, so it is the same with no speaker."
    r#"if !music_playing() { play_music("theme.ogg"); }"#
    |host, _| Ok(host.world.playing_music().is_some().into());

    Changes "set_music_volume(volume)"
    "Sets the volume of all music, from 0 to 1."
    "set_music_volume(0.5);"
    |host, given| set_volume(host, given, 0);

    Changes "set_sound_volume(volume)"
    "Sets the volume of all effects, from 0 to 1."
    "set_sound_volume(0.8);"
    |host, given| set_volume(host, given, 1);

    Reads "music_volume()"
    "The volume of all music, as `game.toml` or a script has set it."
    "set_music_volume(music_volume() - 0.1);"
    |host, _| Ok(host.world.volumes[0].unwrap_or(host.game.manifest.music_volume).into());

    Reads "sound_volume()"
    "The volume of all effects."
    "let is_silent = sound_volume() == 0;"
    |host, _| Ok(host.world.volumes[1].unwrap_or(host.game.manifest.sound_volume).into());
};

fn set_volume(host: &mut Host, given: Arguments, which: usize) -> Result<Value> {
    host.world.volumes[which] = Some(given.number(0)?.clamp(0.0, 1.0));
    host.outbox.push(Output::Sound(host.volumes()));
    done()
}

impl Host {
    fn play_music(&mut self, name: &Text, once: bool, volume: f64, fade: f64) -> Result<()> {
        if self
            .world
            .playing_music()
            .is_some_and(|music| music.name == *name && music.end_step.is_some() == once)
        {
            return Ok(());
        }
        let track = self.game.catalogue.assets.track(name)?;
        let started_step = self.world.step;
        let end_step = once.then(|| started_step + self.game.manifest.steps(track.seconds()));
        self.world.music = Some(Music { name: name.clone(), started_step, end_step, volume: volume as f32 });
        self.outbox.push(Output::Sound(MixerCommand::Music {
            track,
            once,
            volume: volume as f32,
            fade: fade as f32,
            elapsed: 0.0,
        }));
        Ok(())
    }

    fn stop_music(&mut self, fade: f64) {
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

    /// What brings a mixer to where the music stands in this world.
    pub fn music_now(&self) -> MixerCommand {
        let resumed = self.world.playing_music().and_then(|music| {
            let elapsed = (self.world.step - music.started_step) as f64 * self.game.manifest.dt();
            let track = self.game.catalogue.assets.track(&music.name).ok()?;
            Some(MixerCommand::Music {
                track,
                once: music.end_step.is_some(),
                volume: music.volume,
                fade: 0.02,
                elapsed,
            })
        });
        resumed.unwrap_or(MixerCommand::StopMusic { fade: 0.02 })
    }
}
