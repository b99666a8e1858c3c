//! Lays the cels of each frame over one another, to the same pixels as Aseprite exports.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use aseprite_loader::binary::blend_mode::BlendMode as FileMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::color_depth::ColorDepth;
use image::RgbaImage;

use super::document::{Document, Frame, damaged};
use crate::assets::picture::{Pixels, check_size};
use crate::fault::{Fault, Result, shortened};
use crate::limits;
use crate::math::PixelRect;
use crate::raster::BlendMode;

// The loader's own names for the later flags have the wrong values.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;

/// A small file can link one huge cel on every layer of every frame.
const MOST_PIXELS_LAID: usize = 16 * limits::IMAGE_PIXELS;

struct Flattener<'a> {
    document: &'a Document<'a>,
    pixel_bytes: usize,
    /// The unpacked pixels of each tileset that has been used.
    tilesets: BTreeMap<u32, Vec<u8>>,
    pixels_laid: usize,
}

/// How a cel or a group meets what is under it.
#[derive(Clone, Copy)]
struct Manner {
    mode: BlendMode,
    opacity: u8,
}

pub fn frames(document: &Document) -> Result<Vec<Pixels>> {
    let pixel_bytes = match document.header.color_depth {
        ColorDepth::Rgba => 4,
        ColorDepth::Grayscale => 2,
        ColorDepth::Indexed => 1,
        ColorDepth::Unknown(depth) => return Err(damaged(&format!("no colour mode has {depth} bits"))),
    };
    let mut flattener = Flattener { document, pixel_bytes, tilesets: BTreeMap::new(), pixels_laid: 0 };
    let all = 0..document.layers.len();
    document.frames.iter().map(|frame| flattener.compose(frame, all.clone()).map(Pixels)).collect()
}

fn unpack(data: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = flate2::read::ZlibDecoder::new(data).take(length as u64).read_to_end(&mut bytes);
    if outcome.ok() == Some(length) { Ok(bytes) } else { Err(damaged("some of its pixels are missing")) }
}

impl Flattener<'_> {
    fn spend(&mut self, pixels: usize) -> Result<()> {
        self.pixels_laid = self.pixels_laid.saturating_add(pixels);
        if self.pixels_laid > MOST_PIXELS_LAID {
            return Err(
                Fault::new("the file has too many pixels in all its layers").help("merge some layers")
            );
        }
        Ok(())
    }

    /// The layers inside one.
    fn inside(&self, group: usize) -> Range<usize> {
        let layers = &self.document.layers;
        let is_inside = |layer: &&LayerChunk| layer.child_level > layers[group].child_level;
        group + 1..group + 1 + layers[group + 1..].iter().take_while(is_inside).count()
    }

    /// The layers that show, lowest first. A cel's z-index moves it so many places, and wins a tie.
    fn in_order(&self, frame: &Frame, mut layers: Range<usize>) -> Vec<usize> {
        let composes_groups = self.document.header.flags & GROUPS_ARE_COMPOSED != 0;
        let mut shown = Vec::new();
        let mut place = 0;
        while let Some(index) = layers.next() {
            let layer = &self.document.layers[index];
            let is_shown = layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
            if is_shown && (composes_groups || layer.layer_type != LayerType::Group) {
                let z_index = frame.cel(index).map_or(0, |cel| i64::from(cel.z_index));
                shown.push((place + z_index, z_index, index));
            }
            if composes_groups || !is_shown {
                layers.start = self.inside(index).end.min(layers.end);
            }
            place += 1;
        }
        shown.sort_unstable();
        shown.into_iter().map(|(.., index)| index).collect()
    }

    fn compose(&mut self, frame: &Frame, layers: Range<usize>) -> Result<RgbaImage> {
        let document = self.document;
        let mut canvas = RgbaImage::new(document.header.width.into(), document.header.height.into());
        self.spend(16 * layers.len())?;
        for index in self.in_order(frame, layers) {
            let layer = &document.layers[index];
            if layer.layer_type == LayerType::Group {
                self.spend(canvas.len() / 4)?;
                let group = self.compose(frame, self.inside(index))?;
                let manner = self.manner(layer, 255)?;
                for (below, above) in canvas.pixels_mut().zip(group.pixels()) {
                    below.0 = manner.lay(above.0, below.0);
                }
            } else if let Some(cel) = frame.cel(index) {
                let blame = |fault: Fault| fault.prefixed(format!("layer `{}`", shortened(layer.name)));
                self.lay_cel(&mut canvas, frame, layer, cel).map_err(blame)?;
            }
        }
        Ok(canvas)
    }

    fn manner(&self, layer: &LayerChunk, cel_opacity: u8) -> Result<Manner> {
        if layer.flags.bits() & BACKGROUND != 0 {
            return Ok(Manner { mode: BlendMode::Normal, opacity: cel_opacity });
        }
        let own = if self.document.header.flags & LAYERS_HAVE_OPACITY != 0 { layer.opacity } else { 255 };
        Ok(Manner { mode: mode_of(layer.blend_mode)?, opacity: scaled(own.into(), cel_opacity) as u8 })
    }

    fn lay_cel(
        &mut self,
        canvas: &mut RgbaImage,
        frame: &Frame,
        layer: &LayerChunk,
        cel: &CelChunk,
    ) -> Result<()> {
        let document = self.document;
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let other = document.frames.get(usize::from(frame_position));
                let other = other.and_then(|other| other.cel(cel.layer_index.into()));
                &other.ok_or_else(|| damaged("a cel is linked to nothing"))?.content
            }
            ref own => own,
        };
        let is_background = layer.flags.bits() & BACKGROUND != 0;
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if is_background || index != document.header.transparent_index => {
                frame.palette[usize::from(index)]
            }
            _ => [0; 4],
        };
        let manner = self.manner(layer, cel.opacity)?;
        let pixel_bytes = self.pixel_bytes;
        let corner = [cel.x, cel.y].map(i64::from);
        match *content {
            CelContent::Image(ref image) => {
                let [width, height] = [image.width, image.height].map(usize::from);
                check_size(width.max(1), height.max(1), 1)?;
                self.spend(width * height)?;
                let length = width * height * pixel_bytes;
                let bytes = match image.compressed {
                    true => unpack(image.data, length)?,
                    false => image.data.get(..length).ok_or_else(|| damaged("a cel is cut short"))?.to_vec(),
                };
                manner.lay_all(canvas, corner, [width, height], |x, y| {
                    color(&bytes[(y * width + x) * pixel_bytes..][..pixel_bytes])
                });
            }
            CelContent::CompressedTilemap { .. } => {
                let tiles = Tiles::read(content)?;
                let (size, has_empty_first) = self.unpack_tileset(layer)?;
                self.spend(tiles.ids.len() + canvas.len() / 4)?;
                let all = &self.tilesets[&layer.tileset_index.unwrap_or(0)];
                let [width, height] = size;
                for (&id, at) in tiles.ids.iter().zip(0..).filter(|&(&id, _)| id != u32::MAX) {
                    let number = (id & tiles.number_mask) as usize;
                    let pixels = all.chunks_exact(width * height * pixel_bytes).nth(number);
                    let Some(pixels) = pixels.filter(|_| number > 0 || !has_empty_first) else { continue };
                    let [flips_x, flips_y, is_transposed] = tiles.flip_masks.map(|mask| id & mask != 0);
                    let corner = [
                        corner[0] + at % tiles.columns * width as i64,
                        corner[1] + at / tiles.columns * height as i64,
                    ];
                    manner.lay_all(canvas, corner, size, |x, y| {
                        let x = if flips_x { width - 1 - x } else { x };
                        let y = if flips_y { height - 1 - y } else { y };
                        let [x, y] = if is_transposed { [y, x] } else { [x, y] };
                        match x < width && y < height {
                            true => color(&pixels[(y * width + x) * pixel_bytes..][..pixel_bytes]),
                            false => [0; 4],
                        }
                    });
                }
            }
            _ => return Err(damaged("a cel is of no known kind")),
        }
        Ok(())
    }

    /// Gives the size of its tiles, and whether tile 0 stands for none.
    fn unpack_tileset(&mut self, layer: &LayerChunk) -> Result<([usize; 2], bool)> {
        let tileset = self.document.tilesets.iter().find(|tileset| Some(tileset.id) == layer.tileset_index);
        let tileset = tileset.ok_or_else(|| damaged("its tileset is missing"))?;
        let [width, height] = [tileset.width, tileset.height].map(usize::from);
        if !self.tilesets.contains_key(&tileset.id) {
            let tiles = tileset.tiles.as_ref().ok_or_else(|| {
                Fault::new("its tileset is in an external file")
                    .help("convert the tilemap to an ordinary layer")
            })?;
            let count = tileset.number_of_tiles as usize;
            check_size(width, height, count)?;
            self.tilesets.insert(tileset.id, unpack(tiles.data, width * height * count * self.pixel_bytes)?);
        }
        Ok(([width, height], tileset.flags.bits() & 4 != 0))
    }
}

/// The cel of a tilemap layer.
struct Tiles {
    columns: i64,
    ids: Vec<u32>,
    number_mask: u32,
    /// Across, down and diagonally.
    flip_masks: [u32; 3],
}

impl Tiles {
    fn read(content: &CelContent) -> Result<Self> {
        let &CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: bits @ (8 | 16 | 32),
            bitmask_tile_id: number_mask,
            // The loader reads these two in the wrong order.
            bitmask_y_flip: across,
            bitmask_x_flip: down,
            bitmask_diagonal_flip: diagonally,
            data,
        } = content
        else {
            return Err(damaged("its tiles are of no known size"));
        };
        check_size(width.max(1).into(), height.max(1).into(), 1)?;
        let bytes = unpack(data, usize::from(width) * usize::from(height) * usize::from(bits / 8))?;
        let id = |bytes: &[u8]| bytes.iter().rev().fold(0, |id, &byte| id << 8 | u32::from(byte));
        let ids = bytes.chunks(usize::from(bits / 8)).map(id).collect();
        Ok(Self { columns: width.into(), ids, number_mask, flip_masks: [across, down, diagonally] })
    }
}

fn mode_of(mode: FileMode) -> Result<BlendMode> {
    macro_rules! namesakes {
        ($($name:ident)*) => {
            match mode {
                $(FileMode::$name => Ok(BlendMode::$name),)*
                FileMode::Unknown(_) => Err(damaged("a blend mode is not known")),
            }
        };
    }
    namesakes!(Normal Multiply Screen Overlay Darken Lighten ColorDodge ColorBurn HardLight SoftLight Difference
        Exclusion Hue Saturation Color Luminosity Addition Subtract Divide)
}

/// `value * share / 255`, rounded as Aseprite does.
fn scaled(value: i32, share: u8) -> i32 {
    let product = value * i32::from(share) + 128;
    (product + (product >> 8)) >> 8
}

impl Manner {
    fn lay_all(
        self,
        canvas: &mut RgbaImage,
        [left, top]: [i64; 2],
        size: [usize; 2],
        color_at: impl Fn(usize, usize) -> [u8; 4],
    ) {
        let whole = PixelRect::sized(0, 0, canvas.width().into(), canvas.height().into());
        let area = PixelRect::of_size(size).moved(left, top).clipped(whole);
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let below = canvas.get_pixel_mut(x as u32, y as u32);
                below.0 = self.lay(color_at((x - left) as usize, (y - top) as usize), below.0);
            }
        }
    }

    /// Of straight-alpha pixels.
    fn lay(self, above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
        let [own @ .., alpha] = above;
        let [under @ .., cover] = below;
        let alpha = scaled(alpha.into(), self.opacity);
        if alpha == 0 {
            return below;
        }
        let total = alpha + i32::from(cover) - scaled(alpha, cover);
        let laid = |color: [u8; 3]| {
            [0, 1, 2].map(|at| {
                i32::from(under[at]) + (i32::from(color[at]) - i32::from(under[at])) * alpha / total
            })
        };
        let mut color = laid(own);
        if self.mode != BlendMode::Normal && cover > 0 {
            // The mode counts for as much as there is something under it, and then again where the two overlap.
            let mixed = laid(self.mode.mix(under, own));
            for share in [cover, scaled(alpha, cover) as u8] {
                color = [0, 1, 2].map(|at| color[at] + scaled(mixed[at] - color[at], share));
            }
        }
        [color[0], color[1], color[2], total].map(|channel| channel as u8)
    }
}
