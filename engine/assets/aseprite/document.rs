//! The chunks of an Aseprite file that bear on its picture.
//!
//! `aseprite-loader` reads each chunk. Its reader of whole files is passed over, since it refuses tilemaps and
//! palettes that are large or that change.

use std::rc::Rc;

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};

use crate::fault::{Fault, Result};
use crate::limits;

const ICC_PROFILE: u16 = 2;
const FIXED_GAMMA: u16 = 1;
const TEXT_OR_PROPERTIES: u16 = 1 | 4;

/// A pixel is one byte, so no further colour of a palette can show.
pub type Palette = [[u8; 4]; 256];

pub struct Frame<'a> {
    pub seconds: f64,
    pub palette: Rc<Palette>,
    pub cels: Vec<CelChunk<'a>>,
}

pub struct Document<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
    /// Text or properties. A colour alone only marks something in the editor.
    pub has_user_data: bool,
    /// An ICC profile or a gamma, in place of plain sRGB.
    pub has_own_profile: bool,
    /// The old kinds of palette only repeat the new.
    has_new_palette: bool,
}

pub fn damaged(reason: &str) -> Fault {
    Fault::new(format!("the Aseprite file is damaged: {reason}")).help("save it again from Aseprite")
}

fn parsed<T>(part: &str, outcome: ParseResult<T>) -> Result<T> {
    outcome.map(|(_, chunk)| chunk).map_err(|_| damaged(&format!("{part} cannot be read")))
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    bytes.get(at..)?.first_chunk().map(|&bytes| u16::from_le_bytes(bytes))
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    bytes.get(at..)?.first_chunk().map(|&bytes| u32::from_le_bytes(bytes) as usize)
}

/// A frame or a chunk, which starts with its size.
fn take_block<'a>(bytes: &mut &'a [u8], least: usize) -> Result<&'a [u8]> {
    let block = long(bytes, 0).filter(|&size| size >= least).and_then(|size| bytes.split_off(..size));
    block.ok_or_else(|| Fault::new("the file is cut short").help("save it again from Aseprite"))
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        take_block(&mut &bytes[..], 0)?;
        let mut document = Self {
            header: parsed("its header", parse_header(bytes))?,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            has_user_data: false,
            has_own_profile: false,
            has_new_palette: false,
        };
        let mut rest = &bytes[128..];
        for _ in 0..document.header.frames {
            document.read_frame(take_block(&mut rest, 16)?, word(bytes, 18).unwrap_or(0))?;
        }
        if document.layers.iter().any(|layer| usize::from(layer.child_level) > limits::NESTING) {
            return Err(damaged(&format!("its groups nest deeper than the limit of {}", limits::NESTING)));
        }
        Ok(document)
    }

    /// The oldest files have one duration for all frames.
    fn read_frame(&mut self, bytes: &'a [u8], usual_duration: u16) -> Result<()> {
        if word(bytes, 4) != Some(0xf1fa) {
            return Err(damaged("a frame is not where it should be"));
        }
        let duration = word(bytes, 8).filter(|&duration| duration > 0).unwrap_or(usual_duration);
        let mut frame = Frame {
            seconds: f64::from(duration.max(1)) / 1000.0,
            palette: self.frames.last().map_or_else(|| Rc::new([[0; 4]; 256]), |last| last.palette.clone()),
            cels: Vec::new(),
        };
        let count = long(bytes, 12).filter(|&count| count > 0).or(word(bytes, 6).map(usize::from));
        let mut rest = &bytes[16..];
        for _ in 0..count.unwrap_or(0) {
            let chunk = take_block(&mut rest, 6)?;
            let data = &chunk[6..];
            match word(chunk, 4).unwrap_or(0) {
                kind @ (0x0004 | 0x0011) if !self.has_new_palette => {
                    change_old_palette(Rc::make_mut(&mut frame.palette), data, kind == 0x0011)?
                }
                0x2004 => self.layers.push(parsed("a layer", parse_layer_chunk(data))?),
                0x2005 => frame.cels.push(parsed("a cel", parse_cel_chunk(data))?),
                0x2007 => {
                    self.has_own_profile =
                        word(data, 0) == Some(ICC_PROFILE) || word(data, 2).unwrap_or(0) & FIXED_GAMMA != 0
                }
                0x2018 => self.tags.extend(parsed("a tag", parse_tags_chunk(data))?.tags),
                0x2019 => {
                    self.has_new_palette = true;
                    change_palette(Rc::make_mut(&mut frame.palette), data)
                        .ok_or_else(|| damaged("a palette cannot be read"))?
                }
                0x2020 => self.has_user_data |= word(data, 0).unwrap_or(0) & TEXT_OR_PROPERTIES != 0,
                0x2022 => self.slices.push(parsed("a slice", parse_slice_chunk(data))?),
                0x2023 => self.tilesets.push(parsed("a tileset", parse_tileset_chunk(data))?),
                // Selections and the exact bounds of reference layers change no exported pixel.
                _ => {}
            }
        }
        frame.cels.sort_by_key(|cel| cel.layer_index);
        self.frames.push(frame);
        Ok(())
    }
}

impl<'a> Frame<'a> {
    pub fn cel(&self, layer: usize) -> Option<&CelChunk<'a>> {
        let at = self.cels.binary_search_by_key(&layer, |cel| cel.layer_index.into()).ok()?;
        Some(&self.cels[at])
    }
}

fn change_palette(palette: &mut Palette, data: &[u8]) -> Option<()> {
    let mut entries = data.get(20..)?;
    for color in palette.iter_mut().take(long(data, 8)?.saturating_add(1)).skip(long(data, 4)?) {
        let (rest, entry) = parse_palette_entry(entries).ok()?;
        *color = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
        entries = rest;
    }
    Some(())
}

fn change_old_palette(palette: &mut Palette, data: &[u8], has_six_bits: bool) -> Result<()> {
    let widened = |channel: u8| if has_six_bits { channel << 2 | channel >> 4 } else { channel };
    let mut index = 0;
    for packet in parsed("a palette", parse_old_palette_chunk(data))?.packets {
        index += usize::from(packet.entries_to_skip);
        for (entry, color) in palette.iter_mut().skip(index).zip(&packet.colors) {
            *entry = [widened(color.red), widened(color.green), widened(color.blue), 255];
        }
        index += packet.colors.len();
    }
    Ok(())
}
