//! The pictures that scripts paint, and how entities that show them keep up.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::World;
use super::collider::Collider;
use crate::assets::{Assets, CanvasPlan, Sheet};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::{PixelRect, fingerprint};
use crate::raster::{Image, PatchSet, Patchwork};

#[derive(Clone)]
pub struct Canvas {
    pub sheet: Rc<Sheet>,
    pub pixels: Patchwork,
    /// Whether the sheet's masks are kept up with the pixels.
    pub collides: bool,
    /// What `game.toml` last said that it starts as.
    declared: Option<CanvasPlan>,
}

impl Canvas {
    /// Of its premultiplied pixels, row by row.
    pub fn hash(&self) -> u64 {
        fingerprint(self.pixels.pixels().flat_map(u32::to_le_bytes))
    }

    /// Takes some patches from `image`, and returns whether its masks may have changed.
    pub(super) fn take_from(&mut self, image: &Image, patches: &mut PatchSet) -> bool {
        let mut changed = Vec::new();
        self.pixels.take_from(image, patches, |area| changed.extend(self.collides.then_some(area)));
        changed.iter().for_each(|&area| Rc::make_mut(&mut self.sheet).update_masks(&self.pixels, area));
        !changed.is_empty()
    }
}

#[derive(Clone, Default)]
pub struct Canvases(BTreeMap<Arc<str>, Canvas>);

impl Canvases {
    pub fn get(&self, name: &str) -> Option<&Canvas> {
        self.0.get(name)
    }

    pub(super) fn get_mut(&mut self, name: &str) -> Option<&mut Canvas> {
        self.0.get_mut(name)
    }

    /// Its name, in a form that is cheap to keep.
    pub fn key(&self, name: &str) -> Result<&Arc<str>> {
        let unknown = || {
            Fault::unknown("canvas", name, self.0.keys())
                .help_or("make it first with `make_canvas`, or declare it as [canvas.NAME] in game.toml")
        };
        self.0.get_key_value(name).map(|(key, _)| key).ok_or_else(unknown)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Canvas)> {
        self.0.iter().map(|(name, canvas)| (&**name, canvas))
    }

    fn put(&mut self, plan: CanvasPlan, declared: Option<CanvasPlan>) -> Result<()> {
        let name = &*plan.sheet.name;
        let others = || self.iter().filter(|&(other, _)| other != name).map(|(_, canvas)| &canvas.pixels);
        if others().count() >= limits::CANVASES {
            fail!("there are more canvases than the limit of {}", limits::shown::CANVASES);
        }
        let area = |pixels: &Patchwork| pixels.size()[0] * pixels.size()[1];
        if others().chain([&plan.pixels]).map(area).sum::<usize>() > limits::CANVAS_PIXELS {
            let message =
                format!("the canvases hold more than the limit of {}", limits::shown::CANVAS_PIXELS);
            return Err(Fault::new(message).help("make one again under the same name, to use its room"));
        }
        self.0.insert(
            name.into(),
            Canvas { sheet: plan.sheet, pixels: plan.pixels, collides: false, declared },
        );
        Ok(())
    }

    pub(super) fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let own = |(name, canvas): (&str, &Canvas)| {
            let bytes =
                canvas.pixels.heap_bytes(earlier.and_then(|earlier| Some(&earlier.get(name)?.pixels)));
            // A page of a mask is half the size of a patch.
            size_of::<Canvas>() + bytes + if canvas.collides { bytes / 2 } else { 0 }
        };
        self.iter().map(own).sum()
    }
}

impl World {
    /// In place of any of that name.
    pub fn make_canvas(&mut self, plan: CanvasPlan) -> Result<()> {
        let declared = self.canvases.get(&plan.sheet.name).and_then(|old| old.declared.clone());
        self.canvases.put(plan, declared)?;
        self.link_all_to_canvases();
        Ok(())
    }

    /// Adds the canvases of `game.toml`. One whose table has changed takes the change, but keeps what was painted.
    pub fn declare_canvases(&mut self, assets: &Assets) -> Result<()> {
        for (name, (_, location)) in &assets.specs.canvas.0 {
            let declared = assets.canvas(name)?;
            let mut plan = declared.clone();
            if let Some(canvas) = self.canvases.get(name) {
                let was = canvas.declared.as_ref();
                if was.is_none_or(|was| was.sheet.is_cut_like(&plan.sheet)) {
                    plan.sheet = canvas.sheet.clone();
                }
                let is_untouched = was.is_some_and(|was| was.pixels.is_same(&canvas.pixels));
                if !is_untouched {
                    plan.pixels = canvas.pixels.resized(plan.sheet.whole_size);
                }
            }
            self.canvases.put(plan, Some(declared)).map_err(|fault| fault.at(|| location.clone()))?;
        }
        self.link_all_to_canvases();
        Ok(())
    }

    pub(super) fn link_all_to_canvases(&mut self) {
        (0..self.entities.len()).for_each(|index| self.link_to_canvas(index));
    }

    /// To be called when an entity has got a sprite or a collider. If it shows a canvas, it gets that canvas's
    /// present size and masks.
    #[inline]
    pub fn link_to_canvas(&mut self, index: usize) {
        let shared = &self.entities[index].shared;
        let Some(sheet) = shared.sprite.as_ref().filter(|sheet| sheet.is_canvas()) else { return };
        let Some(canvas) = self.canvases.get_mut(&sheet.name) else { return };
        let collides = shared.collider == Some(Collider::Pixels);
        if collides && !std::mem::replace(&mut canvas.collides, true) {
            let all = PixelRect::of_size(canvas.pixels.size());
            Rc::make_mut(&mut canvas.sheet).update_masks(&canvas.pixels, all);
        }
        if !Rc::ptr_eq(sheet, &canvas.sheet) && (collides || !sheet.is_cut_like(&canvas.sheet)) {
            let entity = self.entities.in_place(index);
            entity.renew_sprite(canvas.sheet.clone());
            entity.frame = entity.frame.min(canvas.sheet.frame_count() as u32 - 1);
            self.entities.note_change(index);
        }
    }
}
