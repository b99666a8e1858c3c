//! The JSON that Aseprite and TexturePacker export beside a packed picture.

mod format;

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::de::IgnoredAny;

use self::format::{
    Area, AtlasFile, Borders, Direction, Frame, FrameTag, Meta, NamedSlice, Page, Point, Size,
};
use super::aseprite::{Tag, unread_user_data};
use super::data::{read_json, unquoted};
use super::picture::{Picture, Pixels};
use super::slices::{Cutout, Slice, SliceKey};
use super::{Animation, FileId, Folders};
use crate::fault::{Fault, Result, fail, shortened};
use crate::math::{PixelRect, vec2};

/// As for an animation in `game.toml`.
const USUAL_SECONDS: f64 = 0.1;

/// `walk_01.png` is `walk_01`.
fn without_ending(name: &str) -> &str {
    let is_ending = |ending: &str| ending.starts_with(char::is_alphabetic) && !ending.contains(['/', ' ']);
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem)
}

impl Frame {
    /// `walk_01.png` is number 1 of `walk`.
    fn series(&self) -> Option<(&str, u64)> {
        let stem = without_ending(&self.filename).trim_end_matches(')');
        let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((name.trim_end_matches([' ', '_', '-', '/', '.', '(']), stem[name.len()..].parse().ok()?))
    }

    fn cutout<'a>(&self, pages: &'a [Pixels]) -> Cutout<'a> {
        // Aseprite's inner padding is inside the frame, on every side.
        let Area { w, h, .. } = self.frame;
        let kept = self.sprite_source_size.unwrap_or(self.frame);
        let [across, down] = [w.saturating_sub(kept.w) / 2, h.saturating_sub(kept.h) / 2].map(i64::from);
        let PixelRect { left, top, right, bottom } = self.frame.rect();
        let area =
            PixelRect { left: left + across, top: top + down, right: right - across, bottom: bottom - down };
        let whole = Cutout::of(&pages[self.page], area);
        let [width, height] = self.source_size.map_or(whole.box_size, |size| [size.w.into(), size.h.into()]);
        let inside = |Borders { left, top, right, bottom }| PixelRect {
            left: left.into(),
            top: top.into(),
            right: width - i64::from(right),
            bottom: height - i64::from(bottom),
        };
        // A share such as 0.333333 stands for a whole or a half pixel.
        let in_pixels = |share: Point| {
            (share.vector().scaled(vec2(width as f64, height as f64)) * 2.0 + vec2(0.5, 0.5)).floor() / 2.0
        };
        Cutout {
            is_turned: self.rotated,
            offset: self.sprite_source_size.map_or([0, 0], |trimmed| [trimmed.x.into(), trimmed.y.into()]),
            box_size: [width, height],
            pivot: self.pivot.or(self.anchor).map(in_pixels),
            middle: self.scale9_borders.map(Area::rect).or(self.borders.map(inside)),
            ..whole
        }
    }
}

pub struct Atlas {
    pages: Vec<Pixels>,
    frames: Vec<Frame>,
    animations: Vec<Animation>,
    slices: Vec<Slice>,
    warnings: Vec<Fault>,
}

impl Atlas {
    /// `None` for JSON of another kind.
    pub fn read(folders: &Folders, file: &FileId, text: &str) -> Result<Option<Self>> {
        let label = folders.label(file);
        let cure = "mend it here, or export the atlas again as JSON";
        let keys: BTreeMap<String, IgnoredAny> = read_json(&label, text, cure)?;
        if !keys.contains_key("frames") && !keys.contains_key("textures") {
            return Ok(None);
        }
        let AtlasFile { frames, mut textures, animations, meta } = read_json(&label, text, cure)?;
        if !frames.is_empty() {
            let Meta { size, normal_map, .. } = meta;
            let (image, scale) = (meta.image.clone(), meta.scale.clone());
            textures.insert(0, Page { image, size, scale, normal_map, frames });
        }
        let mut atlas = Self {
            pages: Vec::new(),
            frames: Vec::new(),
            animations: Vec::new(),
            slices: meta.slices.iter().map(slice).collect(),
            warnings: unused_fields(&textures, &meta),
        };
        textures.into_iter().try_for_each(|page| atlas.add_page(folders, file, page))?;
        atlas.restore_aseprites_order();
        atlas.add_animations(&meta.tags, &animations)?;
        Ok(Some(atlas))
    }

    fn add_page(&mut self, folders: &Folders, file: &FileId, page: Page) -> Result<()> {
        let Some(name) = page.image.filter(|name| !name.is_empty()) else {
            return Err(
                Fault::new("the atlas names no `image`").help("export the picture together with the JSON")
            );
        };
        // Some versions of Aseprite write where the picture was on the artist's disk.
        let is_absolute = name.starts_with(['/', '\\']) || name.contains(':');
        let name = if is_absolute { name.rsplit(['/', '\\']).next().unwrap_or("") } else { &name };
        let pixels =
            folders.decode(&folders.find_beside(file, name)?, Picture::decode)?.frames.swap_remove(0);
        let [width, height] = pixels.size();
        let stale = |reason: String| {
            Fault::new(format!("`{name}` is {width}x{height}, but {reason}"))
                .help("export the picture and the JSON together again")
        };
        if let Some(Size { w, h }) =
            page.size.filter(|size| [size.w, size.h].map(usize::from) != [width, height])
        {
            self.warnings.push(stale(format!("the atlas's `size` is {w}x{h}")));
        }
        for frame in page.frames {
            let Area { w, h, .. } = frame.frame;
            let packed = if frame.rotated { Area { w: h, h: w, ..frame.frame } } else { frame.frame };
            if !PixelRect::of_size([width, height]).rect().holds(packed.rect().rect()) {
                return Err(stale(format!("the frame `{}` lies outside that", shortened(&frame.filename))));
            }
            self.frames.push(Frame { page: self.pages.len(), ..frame });
        }
        self.pages.push(pixels);
        if self.pages.iter().map(|page| page.0.len() / 4).sum::<usize>() > crate::limits::IMAGE_PIXELS {
            fail!("the atlas has more than the limit of {}", crate::limits::shown::IMAGE_PIXELS);
        }
        Ok(())
    }

    /// Its tags count frames, whose order is lost in a hash that a tool has sorted.
    fn restore_aseprites_order(&mut self) {
        let series = |frame| Frame::series(frame).filter(|_| frame.duration.is_some()).map(|(name, _)| name);
        let first = self.frames.first().and_then(series);
        if first.is_some() && self.frames.iter().all(|frame| series(frame) == first) {
            let numbers = BTreeSet::from_iter(self.frames.iter().filter_map(|frame| Some(frame.series()?.1)));
            if numbers.len() == self.frames.len() {
                self.frames.sort_by_key(|frame| frame.series().map(|(_, number)| number));
            }
        }
    }

    fn add_animations(&mut self, tags: &[FrameTag], listed: &BTreeMap<String, Vec<String>>) -> Result<()> {
        let duration = |frame: &Frame| frame.duration.map_or(USUAL_SECONDS, |time| time.max(1.0) / 1000.0);
        let seconds = Vec::from_iter(self.frames.iter().map(duration));
        for FrameTag { name, from, to, direction, repeat, .. } in tags {
            let passes = unquoted(repeat).parse().ok();
            let tag = Tag {
                name,
                frames: [*from, *to],
                is_reversed: matches!(direction, Direction::Reverse | Direction::PingpongReverse),
                is_ping_pong: matches!(direction, Direction::Pingpong | Direction::PingpongReverse),
                passes: passes.or(repeat.is_null().then_some(0)).ok_or_else(|| {
                    Fault::new(format!("the `repeat` of the tag `{}` is not a number", shortened(name)))
                })?,
            };
            let animation = tag.animation(&seconds).filter(|_| *to < seconds.len());
            self.animations.push(animation.ok_or_else(|| {
                Fault::new(format!("the tag `{}` is on frames that the atlas lacks", shortened(name)))
                    .help("export it again with every frame, and without Ignore Empty")
            })?);
        }
        let looped = |name: &str, frames: Vec<usize>| {
            Animation::new(
                name,
                frames.into_iter().map(|frame| (frame as u32, seconds[frame])).collect(),
                false,
                false,
            )
        };
        let by_name = BTreeMap::from_iter(self.frames.iter().map(|frame| frame.filename.as_str()).zip(0..));
        for (name, frames) in listed.iter().filter(|(_, frames)| !frames.is_empty()) {
            let index = |frame: &String| {
                by_name
                    .get(frame.as_str())
                    .copied()
                    .ok_or_else(|| Fault::unknown("frame", frame, by_name.keys()))
            };
            self.animations.push(looped(name, frames.iter().map(index).collect::<Result<_>>()?));
        }
        if !self.animations.is_empty() {
            return Ok(());
        }
        let mut series: IndexMap<&str, Vec<(u64, usize)>> = IndexMap::new();
        for (index, (name, number)) in
            self.frames.iter().enumerate().filter_map(|(at, frame)| Some((at, frame.series()?)))
        {
            series.entry(name).or_default().push((number, index));
        }
        // Aseprite times its frames, and one file of its own plays by itself.
        if series.len() <= 1 && self.frames.iter().all(|frame| frame.duration.is_some()) {
            self.animations.extend(Animation::of_whole_file(seconds.clone()));
        }
        for (name, mut frames) in
            series.into_iter().filter(|(name, frames)| frames.len() > 1 && !name.is_empty())
        {
            frames.sort_unstable();
            self.animations.push(looped(name, frames.into_iter().map(|(_, frame)| frame).collect()));
        }
        Ok(())
    }

    fn picture_of(&self, frames: impl Iterator<Item = usize>, animations: Vec<Animation>) -> Result<Picture> {
        let cutouts = Vec::from_iter(frames.map(|frame| self.frames[frame].cutout(&self.pages)));
        Ok(Picture { animations, warnings: self.warnings.clone(), ..Picture::aligned(&cutouts)? })
    }

    pub fn whole(&self) -> Result<Picture> {
        let picture = self.picture_of(0..self.frames.len(), self.animations.clone());
        let picture =
            picture.map_err(|fault| fault.help("name one frame or animation of it, after a `#`"))?;
        Ok(Picture { slices: self.slices.clone(), ..picture })
    }

    /// A frame, an animation, which then plays by itself, or a slice.
    pub fn part(&self, name: &str) -> Result<Picture> {
        let named =
            |spelt: fn(&str) -> &str| self.frames.iter().position(|frame| spelt(&frame.filename) == name);
        let frame = |frame| self.picture_of(std::iter::once(frame), Vec::new());
        if let Some(exact) = named(|name| name) {
            return frame(exact);
        }
        if let Some(animation) = self.animations.iter().find(|animation| *animation.name == *name) {
            let (frames, alone) = animation.alone();
            return self.picture_of(frames.into_iter().map(|frame| frame as usize), vec![alone]);
        }
        if let Some(without_ending) = named(without_ending) {
            return frame(without_ending);
        }
        if self.slices.iter().any(|slice| slice.name == name) {
            return self.whole()?.sliced(name, true);
        }
        let frames = self.frames.iter().map(|frame| without_ending(&frame.filename));
        let others = self.animations.iter().map(|animation| &*animation.name);
        let slices = self.slices.iter().map(|slice| slice.name.as_str());
        Err(Fault::unknown("frame, animation or slice", name, frames.chain(others).chain(slices)))
    }
}

fn unused_fields(pages: &[Page], meta: &Meta) -> Vec<Fault> {
    let mut warnings = Vec::new();
    if pages.iter().flat_map(|page| &page.frames).any(|frame| frame.vertices.is_some()) {
        let fault =
            Fault::new("its frames' `vertices` are not used, so a frame can show part of its neighbours");
        warnings.push(fault.help("pack it with the trim mode Trim, not Polygon"));
    }
    if let Some(other) = meta.related_multi_packs.first() {
        let fault = Fault::new("the frames of its `related_multi_packs` are not part of it");
        warnings.push(fault.help(format!("name those by their own file, such as `{}`", shortened(other))));
    }
    let mut scales = pages.iter().filter(|page| !page.scale.is_null()).map(|page| unquoted(&page.scale));
    if let Some(scale) = scales.find(|scale| scale.parse() != Ok(1.0)) {
        let fault = Fault::new(format!(
            "its `scale` of {} is not undone, so frames have the size that they were packed at",
            shortened(&scale)
        ));
        warnings.push(fault.help("pack it at scale 1, or set `scale` to 1 here if that size is right"));
    }
    if pages.iter().any(|page| page.normal_map.is_some()) {
        warnings.push(Fault::new("its `normalMap` is not used").help("pack it without normal maps"));
    }
    warnings.extend(meta.has_user_data().then(unread_user_data));
    warnings
}

fn slice(slice: &NamedSlice) -> Slice {
    let keys = slice.keys.iter().map(|key| SliceKey {
        first_frame: key.frame,
        area: key.bounds.rect(),
        middle: key.center.map(Area::rect),
        pivot: key.pivot.map(Point::vector),
    });
    Slice { name: slice.name.clone(), keys: keys.collect() }
}
