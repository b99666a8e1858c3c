use std::sync::Arc;

use super::music::{USUAL_FADE, set_volume};
use super::{Native, Options, done, natives_list};
use crate::audio::{Controls, Mistake, Sound};
use crate::fault::{Fault, Result};
use crate::script::{Host, Output};
use crate::world::{Playing, Text, Value};

pub const NATIVES: &[Native] = natives_list! {
    Changes "play_sound(sound, options?)" [volume, pitch, pan, looped]
    "Plays an effect over any others, and gives a number for this playing. `volume` and `pitch` multiply; `pan` runs from -1, left, to 1. One that is `looped` waits through a pause, and ends with its scene."
    r#"play_sound("shoot.wav", #{ volume: 0.5, pitch: 1.2 });"#
    |host, given| {
        let name = given.text(0)?;
        let number = play(host, Some(name), host.game.catalogue.assets.sound(name)?, &given.options(1)?)?;
        host.outbox.push(Output::Played(name.clone()));
        Ok(number)
    };

    Changes "play_notes(notes, options?)" [volume, pitch, pan, looped]
    "As `play_sound`, for a string of [notes](sound.md#notes) or an array of tracks."
    r#"play_notes(`t180 @bell o${rand_int(4, 6)} l16 c e g`);"#
    |host, given| {
        let tracks = given.at(0).items().unwrap_or(std::slice::from_ref(given.at(0)));
        let tracks = tracks.iter().map(|track| Ok(&**track.text()?)).collect::<Result<Vec<&str>>>()?;
        host.spend(tracks.iter().map(|track| track.len()).sum())?;
        let score = host.game.catalogue.assets.read_notes(&tracks).map_err(|mistake| quoting(&tracks, mistake))?;
        host.spend(score.commands * 8)?;
        let sound = Arc::new(Sound::Typed { score: Arc::new(score), volume: 1.0 });
        let number = play(host, None, sound, &given.options(1)?)?;
        host.outbox.push(Output::Played(tracks.join(", ").into()));
        Ok(number)
    };

    Changes "stop_sound(sound?)"
    "Stops one playing by its number, every playing of a sound by its name, or else all effects."
    r#"let hum = play_sound("blip.wav", #{ looped: true }); stop_sound(hum);"#
    |host, given| {
        let meant = given.given(0).map(|sound| Meant::by(host, sound)).transpose()?;
        let is_meant = |playing: &Playing| meant.as_ref().is_none_or(|meant| meant.includes(playing));
        host.world.sounds.stop(is_meant, Output::sounds_to(&mut host.outbox));
        done()
    };

    Changes "set_sound(sound, options)" [volume, pitch, pan]
    "Changes a playing by its number, or every playing of a sound by its name. What is left out stays as it is."
    r#"let hum = play_sound("blip.wav", #{ looped: true }); set_sound(hum, #{ pitch: 1.5 });"#
    |host, given| {
        let meant = Meant::by(host, given.at(0))?;
        let change = changes(&given.options(1)?)?;
        host.world.sounds.change(|playing| meant.includes(playing), change, Output::sounds_to(&mut host.outbox));
        done()
    };

    Reads "sound_playing(sound)"
    "Whether a playing has yet to end, by its number or its sound's name. It is worked out from steps."
    r#"if !sound_playing("jump.wav") { play_sound("jump.wav"); }"#
    |host, given| {
        let meant = Meant::by(host, given.at(0))?;
        Ok(host.world.sounds.iter().any(|playing| meant.includes(playing)).into())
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

    Reads "music_time()"
    "The seconds into the music that play has reached, or 0 with none. It goes back when the music loops."
    "let beat = (music_time() * 120 / 60).to_int();"
    |host, _| Ok(host.music_in(&host.game).map_or(0.0, |(.., position)| position).into());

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

/// Which playings an argument stands for.
enum Meant<'a> {
    Number(i64),
    Name(&'a Text),
}

impl<'a> Meant<'a> {
    fn by(host: &Host, sound: &'a Value) -> Result<Self> {
        match sound {
            &Value::Int(number) => Ok(Self::Number(number)),
            // A field that has yet to be given a number.
            Value::Unit => Ok(Self::Number(0)),
            Value::Str(name) => host.game.catalogue.assets.sound(name).map(|_| Self::Name(name)),
            other => Err(other.mismatch("a sound's name, or the number that `play_sound` gave")),
        }
    }

    fn includes(&self, playing: &Playing) -> bool {
        match *self {
            Self::Number(number) => playing.number == number,
            Self::Name(name) => {
                playing.name.as_ref().is_some_and(|own| crate::assets::is_same_name(own, name))
            }
        }
    }
}

/// What the options make of an effect's controls.
fn changes(options: &Options) -> Result<impl Fn(Controls) -> Controls + use<>> {
    let limited =
        |name, low, high| options.get(name, None, |value| Ok(Some(value.number()?.clamp(low, high) as f32)));
    let volume = limited("volume", 0.0, 16.0)?;
    let pitch = limited("pitch", 0.01, 100.0)?;
    let pan = limited("pan", -1.0, 1.0)?;
    Ok(move |old: Controls| Controls {
        volume: volume.unwrap_or(old.volume),
        pitch: pitch.unwrap_or(old.pitch),
        pan: pan.unwrap_or(old.pan),
    })
}

fn play(host: &mut Host, name: Option<&Text>, sound: Arc<Sound>, options: &Options) -> Result<Value> {
    let controls = changes(options)?(Controls::default());
    let is_looped = options.get("looped", false, Value::flag)?;
    let send = Output::sounds_to(&mut host.outbox);
    Ok(host.world.sounds.play(name.cloned(), sound, controls, is_looped, send).into())
}

/// Notes that a script made stand in no file, so the message shows the place.
fn quoting(tracks: &[&str], Mistake { track, at, fault }: Mistake) -> Fault {
    let (before, after) = tracks[track].split_at(at);
    let place = format!("character {}", before.chars().count() + 1);
    let place = if tracks.len() > 1 { format!("track {}, {place}", track + 1) } else { place };
    fault.prefixed(format!(
        "at {place}, \"{}\"",
        String::from_iter(after.chars().take_while(|&c| c != '\n').take(12))
    ))
}
