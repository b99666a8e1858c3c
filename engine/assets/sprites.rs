//! Finds the picture that a sprite's name stands for: a file, a table, or a part of a file after a `#`.

use std::rc::Rc;

use super::atlas::Atlas;
use super::picture::Picture;
use super::specs::SheetSpec;
use super::{Assets, FileId, Sheet, decode_text};
use crate::fault::{Fault, Result};
use crate::limits;

/// A file that holds many sprites.
pub enum SpriteSource {
    Sliced(Picture),
    Atlas(Atlas),
    Map,
}

pub fn load_sheet(assets: &Assets, name: &str) -> Result<Rc<Sheet>> {
    if assets.specs.canvas.named(name).is_some() {
        return assets.canvas(name).map(|plan| plan.sheet);
    }
    let Some((spec, location)) = assets.specs.sprite.for_file(name) else {
        let of_whole = assets.specs.sprite.for_whole_file(name);
        let spec =
            SheetSpec { color_key: of_whole.and_then(|(spec, _)| spec.color_key), ..SheetSpec::default() };
        return Sheet::new(name, read(assets, name)?, &spec).map(Rc::new);
    };
    let mut picture = match spec.typed_pixels() {
        Some(pixels) => Picture::of_frames(vec![pixels?]),
        None => read(assets, name)?,
    };
    if let Some(slice) = &spec.slice {
        picture = picture.sliced(slice, false).map_err(|fault| fault.at(|| location.clone()))?;
    }
    Sheet::new(name, picture, spec).map(Rc::new).map_err(|fault| fault.at(|| location.clone()))
}

fn read(assets: &Assets, name: &str) -> Result<Picture> {
    let (file, part) = assets.file_and_part(name)?;
    let label = assets.folders.label(&file);
    let in_file = |fault: Fault| fault.in_file(&label);
    let mut picture = match part {
        None => match open(assets, &file)? {
            SpriteSource::Sliced(picture) => picture,
            SpriteSource::Atlas(atlas) => atlas.whole().map_err(in_file)?,
            SpriteSource::Map => {
                let fault =
                    Fault::new("this kind of file cannot be drawn: it is neither a picture nor an atlas");
                return Err(in_file(fault.help("if it is a map, show it with `map`")));
            }
        },
        Some(part) => match &*assets.sprite_sources.get(&assets.folders, &file, || open(assets, &file))? {
            SpriteSource::Sliced(picture) => picture.sliced(part, true)?,
            SpriteSource::Atlas(atlas) => atlas.part(part)?,
            SpriteSource::Map => {
                let (map, key) = name.rsplit_once('#').unwrap_or_default();
                assets.map_as_source(map)?.picture(key)?
            }
        },
    };
    for warning in picture.warnings.iter_mut().chain(&mut picture.loop_warning) {
        *warning = in_file(warning.clone()).warning();
    }
    Ok(picture)
}

fn open(assets: &Assets, file: &FileId) -> Result<SpriteSource> {
    let folders = &assets.folders;
    folders.decode(file, |bytes| {
        let text = (!Picture::is_one(bytes) && bytes.len() <= limits::MANIFEST_BYTES)
            .then(|| decode_text(&folders.label(file), bytes).ok());
        match text.flatten().as_deref().map(|text| (text, text.trim_start().as_bytes().first())) {
            Some((text, first)) if first == Some(&b'{') || file.path.to_lowercase().ends_with(".json") => {
                Ok(Atlas::read(folders, file, text)?.map_or(SpriteSource::Map, SpriteSource::Atlas))
            }
            Some((text, Some(b'<'))) if text.contains("<map") => Ok(SpriteSource::Map),
            _ => Picture::decode(bytes).map(SpriteSource::Sliced),
        }
    })
}
