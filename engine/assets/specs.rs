//! The tables of `game.toml` that describe assets, or are assets.

use std::collections::BTreeMap;

use super::Animation;
use super::picture::{Pixels, check_size};
use super::rows::{Rows, rows};
use crate::collision::Polygon;
use crate::fault::{Fault, Location, Result, fail};
use crate::limits;
use crate::raster::{Color, Palette};
use crate::schema::forms::{Deferred, color, flag, name, number, size, table, text, value_type};
use crate::schema::{Form, Named, Section, section};
use crate::value::Value;

pub trait Spec: Section + PartialEq + 'static {
    /// What must hold between its keys.
    fn validate(&self) -> Result<()> {
        Ok(())
    }
}

/// The tables of one kind by name, each with where it stands.
pub struct SpecTable<T>(pub BTreeMap<String, (T, Location)>);

impl<T> Default for SpecTable<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Spec> SpecTable<T> {
    pub fn form() -> Form<Self> {
        let located = |(key, spec): (Named, T)| (key.name, (spec, key.span.location()));
        let spec = table::<T>().and_then(|spec, _| spec.validate().map(|()| spec));
        spec.by_name().map(move |specs| Self(specs.into_iter().map(located).collect())).or_empty()
    }

    pub fn named(&self, name: &str) -> Option<&(T, Location)> {
        self.0.get(name)
    }

    /// Wherever its tables stand.
    pub fn says_the_same(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|table| table.0.iter().map(|(name, (spec, _))| (name, spec)));
        ours.eq(theirs)
    }

    /// A table that describes a file applies however a script spells the file's name.
    pub fn for_file(&self, name: &str) -> Option<&(T, Location)> {
        self.named(name)
            .or_else(|| self.0.iter().find(|(key, _)| is_same_name(key, name)).map(|(_, spec)| spec))
    }

    /// The table of the file that `name` names a part of, after a `#`.
    pub fn for_whole_file(&self, name: &str) -> Option<&(T, Location)> {
        name.rmatch_indices('#').find_map(|(at, _)| self.for_file(&name[..at]))
    }
}

/// Letter case and the direction of slashes make no difference.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let [plain_a, plain_b] =
        [a, b].map(|name| name.chars().flat_map(char::to_lowercase).map(|c| if c == '\\' { '/' } else { c }));
    a == b || plain_a.eq(plain_b)
}

fn frame() -> Form<u32> {
    number(0.0, limits::FRAMES as f64).whole().map(|frame| frame as u32)
}

section! {
    #[derive(Default, PartialEq)]
    pub struct SheetSpec {
        /// The size of one frame. Frames count from 0, row by row.
        frame_size: Option<[usize; 2]> = size(limits::IMAGE_SIDE).optional();
        /// A colour to treat as clear.
        color_key: Option<Color> = color().optional();
        /// The Aseprite [slice](assets.md#slices) that gives it its pivot and its nine-patch.
        slice: Option<String> = text().optional();
        /// A typed picture: one character for each pixel. `.` and space are clear.
        rows: Option<(Rows, Palette)> = rows()
            .and_then(|rows, item| check_size(rows.width(), rows.lines.len(), 1).map(|()| (rows, item.palette())))
            .optional();
        /// The colour of each character in `rows`. Any hexadecimal digit that is left out counts into the game's palette.
        palette: Deferred<BTreeMap<char, Color>> = color().by_character().deferred();
        /// Its animations. One named `default` plays by itself.
        animations: Vec<(Named, AnimationSpec)> = table().by_name();
    }
}

impl Spec for SheetSpec {
    fn validate(&self) -> Result<()> {
        if self.slice.is_some() && self.frame_size.is_some() {
            return Err(Fault::new("a `slice` is of the whole picture, which `frame_size` cuts up")
                .help("take one away"));
        }
        let Some((rows, numbered)) = &self.rows else { return Ok(()) };
        rows.check_characters("palette", &self.colors(numbered)?)
    }
}

impl SheetSpec {
    fn colors(&self, numbered: &Palette) -> Result<BTreeMap<char, Color>> {
        let digits = ["0123456789abcdef", "0123456789ABCDEF"].map(str::chars);
        let mut colors = BTreeMap::from_iter(
            digits.into_iter().flat_map(|digits| digits.zip(numbered.colors().iter().copied())),
        );
        colors.extend(self.palette.get()?);
        Ok(colors)
    }

    /// The picture itself, when it is typed in the table.
    pub(super) fn typed_pixels(&self) -> Option<Result<Pixels>> {
        let (rows, numbered) = self.rows.as_ref()?;
        Some(self.colors(numbered).and_then(|palette| {
            let color = |x: usize, y: usize| rows.lines[y].get(x).and_then(|c| palette.get(c)).copied();
            Pixels::from_fn(rows.width(), rows.lines.len(), |x, y| color(x, y).unwrap_or(Color(0)))
        }))
    }
}

section! {
    #[derive(PartialEq)]
    pub struct AnimationSpec {
        /// The frames to show, in order.
        frames: Vec<u32> = frame().list().not_empty("frame");
        /// Frames a second.
        fps: f64 = number(0.001, 1000.0).or("10");
        /// Whether it stays on its last frame, and does not loop.
        once: bool = flag().or("false");
        /// Whether it plays forwards and then backwards.
        ping_pong: bool = flag().or("false");
    }
}

impl AnimationSpec {
    pub(super) fn build(&self, name: &str) -> Animation {
        let steps = self.frames.iter().map(|&frame| (frame, 1.0 / self.fps)).collect();
        Animation::new(name, steps, self.once, self.ping_pong)
    }
}

section! {
    #[derive(PartialEq)]
    pub struct CanvasSpec {
        /// Its size, if not that of its `picture`.
        size: Option<[usize; 2]> = size(limits::CANVAS_SIDE).optional();
        /// The sprite that it starts as a copy of. With none it starts clear.
        picture: Option<Named> = name("sprite").optional();
        /// The size of one frame, as for a sprite.
        frame_size: Option<[usize; 2]> = size(limits::CANVAS_SIDE).optional();
    }
}

impl Spec for CanvasSpec {}

section! {
    #[derive(PartialEq)]
    pub struct FontSpec {
        /// The sheet of glyphs, if that is not the picture of the font's own name.
        sprite: Option<Named> = name("sprite").optional();
        /// The size of one glyph, if that is not the sprite's `frame_size`.
        frame_size: Option<[usize; 2]> = size(limits::FONT_SIZE as usize).optional();
        /// What the glyphs are, row by row. By default they start at the space and go on in Unicode's order.
        characters: Option<String> = text().optional();
        /// Whether each glyph is only as wide as its pixels.
        proportional: bool = flag().or("false");
        /// The pixels between glyphs: by default 1 if it is `proportional`, and else 0.
        spacing: Option<f64> = number(-64.0, 64.0).whole().optional();
    }
}

impl Spec for FontSpec {}

section! {
    #[derive(PartialEq)]
    pub struct MapSpec {
        /// The layers, IntGrid values and classes of tile that [hold things back](maps.md#what-is-solid).
        solid: Vec<Named> = name("tag").one_or_more().or_empty();
        /// Those that hold up only what comes from above.
        one_way: Vec<Named> = name("tag").one_or_more().or_empty();
        /// Whether tiles collide by the shapes drawn in Tiled's collision editor, and not as whole cells.
        tile_shapes: Option<bool> = flag().optional();
        /// For a typed map: the sheet of tiles. Its `frame_size` is the size of a cell.
        sprite: Option<Named> = name("sprite").optional();
        /// A typed map: one character for each cell. `.` and space are empty.
        rows: Option<Rows> = rows().optional();
        /// What each character stands for.
        legend: BTreeMap<char, LegendEntry> = table().and_then(|entry, _| LegendEntry::validated(entry)).by_character();
    }
}

impl Spec for MapSpec {
    fn validate(&self) -> Result<()> {
        let lacks = |key: &str, cure: &str| {
            Err(Fault::new(format!("it needs `{key}`")).help(format!("add `{key}`. {cure}")))
        };
        match (&self.sprite, &self.rows) {
            (Some(_), Some(rows)) => rows.check_characters("legend", &self.legend),
            (None, Some(_)) => lacks("sprite", "The sheet of tiles. Its `frame_size` is the size of a cell."),
            (None, None) if self.legend.is_empty() => Ok(()),
            (_, None) => lacks("rows", "One character for each cell. `.` and space are empty."),
        }
    }
}

section! {
    #[derive(PartialEq)]
    pub struct LegendEntry {
        /// The tile to show. Its number, for `tile_at`, is one more, unless another entry [shares the frame](maps.md#typed-maps).
        frame: Option<u32> = frame().optional();
        /// Whether it holds things back. By default, only if it has a `polygon` and is not `one_way`.
        solid: Option<bool> = flag().optional();
        /// Whether it holds up only what comes from above.
        one_way: bool = flag().or("false");
        /// What it collides as, in pixels from the top left of its cell, in place of the whole cell.
        polygon: Option<Polygon> = polygon().optional();
        /// An entity to create in the middle of the cell.
        prototype: Option<Named> = name("prototype").optional();
    }
}

fn polygon() -> Form<Polygon> {
    Form::new(value_type(&["array"], "`[[x, y], ...]`", None), |item| item.get(Value::polygon))
}

impl LegendEntry {
    fn validated(self) -> Result<Self> {
        if self.frame.is_none() && (self.is_solid() || self.one_way || self.polygon.is_some()) {
            fail!("a solid tile needs a `frame`");
        }
        Ok(self)
    }

    pub fn is_solid(&self) -> bool {
        self.solid.unwrap_or(self.polygon.is_some() && !self.one_way)
    }

    pub fn is_same_tile(&self, other: &Self) -> bool {
        (self.frame, self.is_solid(), self.one_way, &self.polygon)
            == (other.frame, other.is_solid(), other.one_way, &other.polygon)
    }
}
