//! AngelCode's BMFont: a `.fnt` file, as text, XML or binary, that places glyphs in pictures beside it.

use std::collections::BTreeMap;

use super::face::{Bitmap, Bitmaps};
use crate::assets::picture::{Picture, Pixels};
use crate::assets::{FileId, Folders};
use crate::fault::{Fault, Location, Result};
use crate::limits;
use crate::raster::Color;

/// A line of the text form, to which the other forms come too.
struct Entry {
    tag: String,
    values: Vec<(String, String)>,
    location: Option<Location>,
}

impl Entry {
    fn fault(&self, message: String) -> Fault {
        self.blame(Fault::new(message).help("export the font again"))
    }

    fn blame(&self, fault: Fault) -> Fault {
        self.location.iter().fold(fault, |fault, location| fault.at(|| location.clone()))
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.values.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Some tools write fractions.
    fn number(&self, key: &str) -> Result<i64> {
        let number =
            self.text(key).and_then(|text| text.parse::<f64>().ok()).filter(|number| number.abs() < 5e9);
        number
            .map(|number| number.round() as i64)
            .ok_or_else(|| self.fault(format!("`{}` needs a number for `{key}`", self.tag)))
    }

    /// A distance in pixels.
    fn length(&self, key: &str) -> Result<i64> {
        match self.number(key)? {
            length if length.abs() <= limits::FONT_SIZE.into() => Ok(length),
            _ => Err(self.fault(format!("`{key}` is over the limit of {} pixels", limits::FONT_SIZE))),
        }
    }

    fn character(&self, key: &str) -> Result<Option<char>> {
        Ok(u32::try_from(self.number(key)?).ok().and_then(char::from_u32))
    }
}

pub struct Description(Vec<Entry>);

pub fn from_text(file: &str, text: &str) -> Result<Description> {
    let entry = |(line, number): (&str, usize)| {
        let (tag, mut rest) = line.trim().split_once([' ', '\t'])?;
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            let (value, after) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after.split_once([' ', '\t']).unwrap_or((after, "")),
            };
            values.push((key.rsplit([' ', '\t']).next()?.into(), value.into()));
            rest = after;
        }
        Some(Entry {
            tag: tag.into(),
            values,
            location: Some(Location { line: number, ..Location::new(file, line, 1, 1) }),
        })
    };
    Ok(Description(text.lines().zip(1..).filter_map(entry).collect()))
}

pub fn from_xml(file: &str, text: &str) -> Result<Description> {
    let document = roxmltree::Document::parse(text.trim_start()).map_err(|error| {
        let place = error.pos();
        Fault::new(format!("the font's XML cannot be read: {error}"))
            .at(|| Location::new(file, text.trim_start(), place.row as usize, place.col as usize))
    })?;
    let mut line = 1 + text[..text.len() - text.trim_start().len()].matches('\n').count();
    let mut counted = 0;
    let entry = |node: roxmltree::Node| {
        let text = document.input_text();
        line += text[counted..node.range().start].matches('\n').count();
        counted = node.range().start;
        let start_tag = text[counted..].split_inclusive(['>', '\n']).next().unwrap_or("");
        Entry {
            tag: node.tag_name().name().into(),
            values: node
                .attributes()
                .map(|attribute| (attribute.name().into(), attribute.value().into()))
                .collect(),
            location: Some(Location { line, ..Location::new(file, start_tag, 1, 1) }),
        }
    };
    Ok(Description(document.descendants().filter(roxmltree::Node::is_element).map(entry).collect()))
}

/// Each key with its size in bytes, which is negative for a signed number.
type Record = &'static [(&'static str, isize)];

pub fn from_binary(bytes: &[u8]) -> Result<Description> {
    const COMMON: Record =
        &[("lineHeight", 2), ("base", 2), ("scaleW", 2), ("scaleH", 2), ("pages", 2), ("bits", 1)];
    #[rustfmt::skip]
    const CHAR: Record = &[
        ("id", 4), ("x", 2), ("y", 2), ("width", 2), ("height", 2),
        ("xoffset", -2), ("yoffset", -2), ("xadvance", -2), ("page", 1), ("chnl", 1),
    ];
    const KERNING: Record = &[("first", 4), ("second", 4), ("amount", -2)];
    let record = |tag: &str, record: Record, mut bytes: &[u8]| {
        let value = |&(key, size): &(&str, isize)| {
            let number = bytes
                .split_off(..size.unsigned_abs())?
                .iter()
                .rfold(0, |number, &byte| number << 8 | i64::from(byte));
            Some((key.into(), if size < 0 { number as i16 as i64 } else { number }.to_string()))
        };
        Entry { tag: tag.into(), values: record.iter().map_while(value).collect(), location: None }
    };
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        return Err(
            Fault::new("only version 3 of BMFont's binary form can be read").help("export it as text")
        );
    };
    let mut entries = Vec::new();
    while let Some(&kind) = rest.split_off_first() {
        let size = rest.split_off(..4).and_then(|size| size.try_into().ok()).map(u32::from_le_bytes);
        let block = size
            .and_then(|size| rest.split_off(..size as usize))
            .ok_or_else(|| Fault::new("the file is cut short"))?;
        match kind {
            2 => entries.push(record("common", COMMON, block)),
            3 => entries.extend(block.split(|&byte| byte == 0).filter(|name| !name.is_empty()).zip(0..).map(
                |(name, id): (_, u32)| {
                    let values = vec![
                        ("id".into(), id.to_string()),
                        ("file".into(), String::from_utf8_lossy(name).into()),
                    ];
                    Entry { tag: "page".into(), values, location: None }
                },
            )),
            4 => entries.extend(block.chunks(20).map(|bytes| record("char", CHAR, bytes))),
            5 => entries.extend(block.chunks(10).map(|bytes| record("kerning", KERNING, bytes))),
            _ => {}
        }
    }
    Ok(Description(entries))
}

/// A picture of glyphs.
struct Page {
    pixels: Pixels,
    /// It is white on black, with nothing clear.
    is_grey: bool,
}

impl Description {
    fn all(&self, tag: &str) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |entry| entry.tag == tag)
    }

    pub fn load(&self, folders: &Folders, file: &FileId) -> Result<Bitmaps> {
        let common = self.all("common").next().ok_or_else(|| Fault::new("the font has no `common` entry"))?;
        let ascent = common.length("base")?;
        let mut font =
            Bitmaps { ascent, descent: common.length("lineHeight")? - ascent, ..Bitmaps::default() };
        if font.ascent + font.descent < 1 {
            return Err(common.fault("`lineHeight` must be at least 1".into()));
        }
        let mut pages = BTreeMap::new();
        for page in self.all("page") {
            let found = folders
                .find_beside(file, page.text("file").unwrap_or(""))
                .map_err(|fault| page.blame(fault))?;
            let pixels = folders.decode(&found, Picture::decode)?.frames.swap_remove(0);
            let is_grey = pixels
                .0
                .pixels()
                .all(|&image::Rgba([red, green, blue, alpha])| [green, blue, alpha] == [red, red, 255]);
            pages.insert(page.number("id")?, Page { pixels, is_grey });
        }
        let mut pixels_left = limits::IMAGE_PIXELS;
        for entry in self.all("char") {
            let glyph = glyph(entry, &pages, ascent)?;
            pixels_left = pixels_left.checked_sub(glyph.pixels.len()).ok_or_else(|| {
                entry.fault(format!("the glyphs have more than the limit of {}", limits::shown::IMAGE_PIXELS))
            })?;
            font.glyphs.extend(entry.character("id")?.map(|c| (c, glyph)));
        }
        if font.glyphs.is_empty() {
            return Err(common.fault("the font has no characters".into()));
        }
        let advance = ((font.ascent + font.descent + 2) / 3) as f64;
        font.glyphs.entry(' ').or_insert(Bitmap { advance, ..Bitmap::default() });
        for entry in self.all("kerning") {
            if let (Some(first), Some(second)) = (entry.character("first")?, entry.character("second")?) {
                font.kerning.insert([first, second], entry.length("amount")? as f64);
            }
        }
        Ok(font)
    }
}

fn glyph(entry: &Entry, pages: &BTreeMap<i64, Page>, ascent: i64) -> Result<Bitmap> {
    let [left, top] = [entry.number("x")?, entry.number("y")?];
    let [width, height] = [entry.length("width")?.max(0), entry.length("height")?.max(0)];
    let page = pages.get(&entry.number("page").unwrap_or(0));
    let page = page.ok_or_else(|| entry.fault("this character's `page` is not listed".into()))?;
    let [page_width, page_height] = page.pixels.size().map(|side| side as i64);
    if width * height > 0 && (left.min(top) < 0 || left + width > page_width || top + height > page_height) {
        return Err(
            entry.fault(format!("this character lies outside its picture of {page_width}x{page_height}"))
        );
    }
    // A packed font has other glyphs in each channel: 1 is blue, 2 green, 4 red and 8 alpha.
    let channel = entry.number("chnl").ok().filter(|channel| [1, 2, 4, 8].contains(channel));
    let color_at = |x: usize, y: usize| {
        let color = page.pixels.color(left as usize + x, top as usize + y);
        match channel.or(page.is_grey.then_some(2)) {
            Some(channel) => Color::WHITE.with_alpha(color.0 >> (8 * channel.ilog2()) & 255),
            None => color,
        }
    };
    let glyph = Bitmap::from_fn(width as usize, height as usize, ascent - entry.length("yoffset")?, color_at);
    Ok(Bitmap { left: entry.length("xoffset")?, advance: entry.length("xadvance")? as f64, ..glyph })
}
