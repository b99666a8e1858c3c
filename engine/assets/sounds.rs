//! Loads sounds, music and instruments.

use std::sync::Arc;

use super::Assets;
use crate::audio::{Sound, SoundFont, Source, Timbre, Track};
use crate::fault::{Fault, Result};

pub fn load_instrument(assets: &Assets, name: &str) -> Result<Timbre> {
    let own = &assets.specs.instrument;
    let known = || own.0.keys().map(String::as_str).chain(Timbre::built_in_names());
    let timbre =
        own.named(name).map(|(spec, _)| Timbre::of(spec.instrument())).or_else(|| Timbre::built_in(name));
    timbre.ok_or_else(|| {
        let fault = Fault::unknown("instrument", name, known());
        match known().filter(|known| name.starts_with(known)).max_by_key(|known| known.len()) {
            Some(start) if fault.help.is_none() => fault.help(format!("put a space after `@{start}`")),
            _ => fault.help_or(&format!("choose from: {}", Vec::from_iter(known()).join(", "))),
        }
    })
}

fn open<T>(assets: &Assets, name: &str, open: fn(Arc<dyn Source>) -> Result<T>) -> Result<T> {
    let file = assets.file(name)?;
    open(assets.folders.source(&file)?).map_err(|fault| fault.in_file(&assets.folders.label(&file)))
}

/// For a table that is asked for as the wrong kind.
fn declared_as(table: &str, name: &str, function: &str) -> Fault {
    Fault::new(format!("`{name}` is declared under [{table}]")).help(format!("play it with `{function}`"))
}

pub fn load_sound(assets: &Assets, name: &str) -> Result<Arc<Sound>> {
    let is_music = assets.specs.music.named(name).is_some_and(|(spec, _)| spec.tracks.is_some());
    let sound = match assets.specs.sound.named(name) {
        Some((spec, location)) if let Some(notes) = &spec.notes => {
            let score = notes.score(assets).map_err(|fault| fault.at(|| location.clone()))?;
            Sound::Typed { score: Arc::new(score), volume: spec.volume.unwrap_or(1.0) as f32 }
        }
        Some((spec, _)) => spec.effect().render(),
        None if is_music => return Err(declared_as("music", name, "play_music")),
        None => open(assets, name, Sound::decode)?,
    };
    Ok(Arc::new(sound))
}

pub fn load_sound_font(assets: &Assets, name: &str) -> Result<SoundFont> {
    assets.folders.decode(&assets.file(name)?, SoundFont::decode)
}

pub fn load_track(assets: &Assets, name: &str) -> Result<Arc<Track>> {
    let Some((spec, location)) = assets.specs.music.for_file(name) else {
        if assets.specs.sound.named(name).is_some() && assets.file(name).is_err() {
            return Err(declared_as("sound", name, "play_sound"));
        }
        return open(assets, name, Track::open).map(Arc::new);
    };
    let here = |fault: Fault| fault.at(|| location.clone());
    let mut track = match &spec.tracks {
        Some(notes) => Track::typed(notes.score(assets).map_err(here)?),
        None => open(assets, name, Track::open)?,
    };
    let loop_start = Some(spec.loop_start).filter(|&start| start > 0.0);
    if loop_start.or(spec.loop_end).is_some() {
        track.set_loop(loop_start, spec.loop_end).map_err(here)?;
    }
    if let Some(soundfont) = &spec.soundfont {
        track.sound_font = Some(assets.sound_font(&soundfont.name).map_err(here)?);
    }
    Ok(Arc::new(track))
}
