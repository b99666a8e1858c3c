//! The tables of `game.toml` that describe assets, or are assets.

use std::collections::BTreeMap;

use super::reader::Item;
use super::{Named, schema};
use crate::assets::{Animation, LegendEntry, MusicSpec, Pixels, SheetSpec, TypedMap};
use crate::audio::{SoundEffect, Wave};
use crate::fault::{Fault, Result};
use crate::limits;
use crate::raster::Color;
use crate::world::{Emitter, Value};

const ANY: f64 = 1e15;

type Rows = Vec<Vec<char>>;

pub fn size(item: &Item, largest: usize) -> Result<[usize; 2]> {
    item.get(|value| match value.items() {
        Ok([Value::Int(width), Value::Int(height)])
            if [width, height].iter().all(|side| (1..=largest as i64).contains(side)) =>
        {
            Ok([*width as usize, *height as usize])
        }
        _ => Err(Fault::new(format!(
            "expected [width, height] in whole pixels, from 1 to the limit of {largest} a side"
        ))),
    })
}

/// Rows of characters, from an array of strings or one string of several lines, and what each means.
fn grid<T>(
    owner: &Item,
    rows: Option<&Item>,
    key: Option<&Item>,
    meaning: impl Fn(&Item) -> Result<T>,
) -> Result<(Rows, BTreeMap<char, T>)> {
    let mut meanings = BTreeMap::new();
    for entry in key.map(Item::entries).transpose()?.unwrap_or_default() {
        let c = entry.key.parse::<char>().map_err(|_| {
            Fault::new(format!("`{}` must be one character", entry.key)).at(|| entry.key_span.location())
        })?;
        meanings.insert(c, meaning(&entry)?);
    }
    let rows = rows.ok_or_else(|| owner.fault(Fault::new("it needs `rows`")))?;
    let mut lines = Rows::new();
    for row in rows.one_or_more() {
        let text = row.string()?;
        let mut block: Vec<&str> = text.split('\n').map(str::trim_end).collect();
        if block.len() > 1 {
            // A block in triple quotes may be indented, and padded with blank lines.
            block.retain(|line| !line.is_empty());
            let indent = block
                .iter()
                .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
                .min()
                .unwrap_or(0);
            block.iter_mut().for_each(|line| *line = &line[indent..]);
        }
        for line in block {
            if let Some(stray) = line.chars().find(|c| !meanings.contains_key(c) && !matches!(c, '.' | ' ')) {
                let table = key.map_or("`palette` or `legend`".into(), |key| format!("`{}`", key.key));
                return Err(row.fault(Fault::new(format!(
                    "row {} has the character {stray:?}, which is not in the {table}",
                    lines.len() + 1
                ))));
            }
            lines.push(line.chars().collect());
        }
    }
    Ok((lines, meanings))
}

fn find<'a>(entries: &'a [Item<'a>], key: &str) -> Option<&'a Item<'a>> {
    entries.iter().find(|entry| entry.key == key)
}

pub fn sprite(table: &Item) -> Result<SheetSpec> {
    let entries = table.section(&schema::sprite())?;
    let mut spec = SheetSpec::default();
    for entry in &entries {
        match entry.key {
            "frame_size" => spec.frame_size = Some(size(entry, limits::IMAGE_SIDE)?),
            "color_key" => spec.color_key = Some(entry.get(Value::color)?),
            "animations" => {
                spec.animations = entry.entries()?.iter().map(animation).collect::<Result<_>>()?
            }
            "rows" => {
                let (rows, palette) =
                    grid(table, Some(entry), find(&entries, "palette"), |color| color.get(Value::color))?;
                let color = |x: usize, y: usize| {
                    rows[y].get(x).and_then(|c| palette.get(c)).copied().unwrap_or(Color(0))
                };
                let width = rows.iter().map(Vec::len).max().unwrap_or(0);
                spec.typed =
                    Some(Pixels::from_fn(width, rows.len(), color).map_err(|fault| entry.fault(fault))?);
            }
            _ => {}
        }
    }
    Ok(spec)
}

fn animation(table: &Item) -> Result<Animation> {
    let mut frames = Vec::new();
    let mut fps = 10.0;
    let mut once = false;
    let mut ping_pong = false;
    for entry in table.section(&schema::animation())? {
        match entry.key {
            "frames" => frames = entry.items()?.iter().map(frame).collect::<Result<_>>()?,
            "fps" => fps = entry.number_in(0.001, 1000.0)?,
            "once" => once = entry.get(Value::flag)?,
            _ => ping_pong = entry.get(Value::flag)?,
        }
    }
    if frames.is_empty() {
        return Err(table.fault(Fault::new("an animation needs `frames`")));
    }
    Ok(Animation::new(
        table.key,
        frames.into_iter().map(|frame| (frame, 1.0 / fps)).collect(),
        once,
        ping_pong,
    ))
}

fn frame(item: &Item) -> Result<u32> {
    item.number_in(0.0, limits::FRAMES as f64).map(|frame| frame as u32)
}

pub fn sound(table: &Item) -> Result<SoundEffect> {
    let entries = table.section(&schema::sound())?;
    let mut effect = find(&entries, "preset").map_or(Ok(SoundEffect::PLAIN), |preset| {
        preset.get(|name| name.choice("preset", &SoundEffect::PRESETS))
    })?;
    for entry in &entries {
        match entry.key {
            "wave" => effect.wave = entry.get(|name| name.choice("wave", &Wave::NAMED))?,
            "frequency" => effect.frequency = entry.number_in(1.0, 20_000.0)?,
            "slide" => effect.slide = entry.number_in(-10.0, 10.0)?,
            "leap" => effect.leap = entry.number_in(-48.0, 48.0)?,
            "seconds" => effect.seconds = entry.number_in(0.001, 60.0)?,
            "volume" => effect.volume = entry.number_in(0.0, 1.0)?,
            _ => {}
        }
    }
    Ok(effect)
}

pub fn music(table: &Item) -> Result<MusicSpec> {
    let mut spec = MusicSpec::default();
    for entry in table.section(&schema::music())? {
        match entry.key {
            "loop_start" => spec.loop_start = entry.number_in(0.0, limits::MUSIC_SECONDS as f64)?,
            "loop_end" => spec.loop_end = Some(entry.number_in(0.0, limits::MUSIC_SECONDS as f64)?),
            _ => spec.sound_font = Some(entry.string()?),
        }
    }
    Ok(spec)
}

/// The emitter, and the sprite that it is still to be given.
pub fn particles(table: &Item) -> Result<(Emitter, Option<Named>)> {
    let colors = vec![Color::WHITE];
    let mut sprite = None;
    let life = [0.5; 2];
    let speed = [20.0, 60.0];
    let angle = [0.0, 360.0];
    let size = [1.0; 2];
    let mut emitter = Emitter {
        life,
        speed,
        angle,
        size,
        colors,
        gravity: 0.0,
        drag: 0.0,
        radius: 0.0,
        fade: false,
        layer: 0,
        sprite: None,
    };
    for entry in table.section(&schema::particles())? {
        let range = |least: f64| match &entry.one_or_more()[..] {
            [only] => only.number_in(least, ANY).map(|number| [number; 2]),
            [low, high] => Ok([low.number_in(least, ANY)?, high.number_in(least, ANY)?]),
            _ => Err(entry.fault(Fault::new("expected one number, or two in [brackets]"))),
        };
        match entry.key {
            "life" => emitter.life = range(0.0)?,
            "speed" => emitter.speed = range(-ANY)?,
            "angle" => emitter.angle = range(-ANY)?,
            "size" => emitter.size = range(0.0)?,
            "color" if entry.one_or_more().is_empty() => {
                return Err(entry.fault(Fault::new("expected at least one colour")));
            }
            "color" => {
                emitter.colors =
                    entry.one_or_more().iter().map(|color| color.get(Value::color)).collect::<Result<_>>()?
            }
            "gravity" => emitter.gravity = entry.number_in(-ANY, ANY)?,
            "drag" => emitter.drag = entry.number_in(0.0, ANY)?,
            "radius" => emitter.radius = entry.number_in(0.0, ANY)?,
            "fade" => emitter.fade = entry.get(Value::flag)?,
            "layer" => emitter.layer = entry.get(Value::number)? as i32,
            _ => sprite = Some(Named::read(&entry)?),
        }
    }
    Ok((emitter, sprite))
}

pub fn map(table: &Item) -> Result<TypedMap> {
    let entries = table.section(&schema::map())?;
    let sprite = find(&entries, "sprite")
        .ok_or_else(|| table.fault(Fault::new("a map needs a `sprite` to take its tiles from")))?
        .string()?;
    let (rows, legend) = grid(table, find(&entries, "rows"), find(&entries, "legend"), |meaning| {
        let mut legend = LegendEntry::default();
        for entry in meaning.section(&schema::legend())? {
            match entry.key {
                "frame" => legend.frame = Some(frame(&entry)?),
                "solid" => legend.solid = entry.get(Value::flag)?,
                "one_way" => legend.one_way = entry.get(Value::flag)?,
                _ => legend.prototype = Some(entry.string()?),
            }
        }
        if legend.frame.is_none() && (legend.solid || legend.one_way) {
            return Err(meaning.fault(Fault::new("a solid tile needs a `frame`")));
        }
        Ok(legend)
    })?;
    Ok(TypedMap { sprite, rows, legend, location: table.key_span.location() })
}
