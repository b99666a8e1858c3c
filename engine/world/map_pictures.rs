//! Whole maps as single pictures, kept until what they show changes.

use std::rc::Rc;
use std::sync::Arc;

use super::{Easels, SharedProperties, World};
use crate::assets::{LayerView, TileMap};
use crate::fault::{Result, fail};
use crate::limits;
use crate::raster::{DrawList, Image, Painter};

const MOST_KEPT: usize = 4;

struct Kept {
    /// Holding its edits makes `set_tile` copy them, which is how a change shows.
    shared: SharedProperties,
    frames: Vec<u32>,
    image: Arc<Image>,
}

/// The most recently made last.
#[derive(Default)]
pub struct MapPictures(Vec<Kept>);

impl MapPictures {
    /// Of `map`, which is that of `shared`. Also returns whether it had to be painted.
    pub fn get(
        &mut self,
        shared: &SharedProperties,
        map: &TileMap,
        seconds: f64,
        easels: &mut Easels,
        world: &World,
    ) -> Result<(Arc<Image>, bool)> {
        let is_alike = |kept: &Kept| {
            kept.shared.map.as_deref().is_some_and(|known| std::ptr::eq(known, map))
                && kept.shared.tile_edits.as_ref().map(Rc::as_ptr)
                    == shared.tile_edits.as_ref().map(Rc::as_ptr)
                && kept.shared.shown_layers == shared.shown_layers
        };
        let known = self.0.iter().position(is_alike);
        if let Some(kept) =
            known.map(|at| &self.0[at]).filter(|kept| map.frames_at(seconds).eq(kept.frames.iter().copied()))
        {
            return Ok((kept.image.clone(), false));
        }
        let area = map.area().pixels();
        if area.is_empty() || area.width().max(area.height()) > limits::CANVAS_SIDE as i64 {
            fail!(
                "`{}` is {}x{} pixels; the limit is {} a side",
                map.name,
                area.width(),
                area.height(),
                limits::CANVAS_SIDE
            );
        }
        let mut image = Image::clear([area.width() as usize, area.height() as usize]);
        let mut list = DrawList::default();
        list.begin(image.width(), image.height(), None);
        list.set_camera(area.rect().min, 1.0);
        for layer in 0..map.layers.len() {
            shared.draw_layer(&mut list, layer, LayerView::plain(seconds));
            easels.show(&mut list, world);
            Painter::default().paint_on(&list, &mut image);
            list.forget_items();
        }
        let image = Arc::new(image);
        // Tiles that are cut from a canvas can change at any time.
        if map.tiles.values().all(|tile| tile.image.window.is_none()) {
            known.or((self.0.len() == MOST_KEPT).then_some(0)).map(|stale| self.0.remove(stale));
            self.0.push(Kept {
                shared: shared.clone(),
                frames: map.frames_at(seconds).collect(),
                image: image.clone(),
            });
        }
        Ok((image, true))
    }
}
