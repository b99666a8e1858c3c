//! Records what an entity shows: its map, its sprite and its text, in its own style.

use super::{Entity, SharedProperties};
use crate::assets::{Layer, LayerView, Scenery};
use crate::math::{Plane, Transform, Vec2};
use crate::raster::{DrawList, Recolor, Style};

impl SharedProperties {
    /// The last call of `show_layer` for it or one of its groups decides.
    pub fn shows(&self, layer: &Layer) -> bool {
        let mut choices = self.shown_layers.iter().flat_map(|choices| choices.iter().rev());
        choices.find(|(name, _)| layer.is_named(name)).map_or(layer.visible, |choice| choice.1)
    }

    /// Draws one layer of its map, unturned, if that shows.
    pub(super) fn draw_layer(&self, list: &mut DrawList, layer: usize, view: LayerView) {
        if let Some(map) = self.map.as_ref().filter(|map| self.shows(&map.layers[layer])) {
            map.draw_layer(list, &map.layers[layer], view, |row, columns| {
                self.edited_tiles(layer, row, columns)
            });
        }
    }
}

impl Entity {
    /// What its blend, recolouring and flash come to.
    #[inline]
    pub fn style(&self) -> Style {
        let own = &self.shared.style;
        Style { recolor: self.flash_recolor().or_else(|| own.recolor.clone()), ..*own }
    }

    #[inline(always)]
    fn flash_recolor(&self) -> Option<Recolor> {
        if self.flash.steps_left > 0 { Some(Recolor::All(self.flash.color)) } else { None }
    }

    #[inline]
    pub fn has_style(&self) -> bool {
        self.flash.steps_left > 0 || !self.shared.style.is_plain()
    }

    /// The operations that drawing it counts as, beside its pixels.
    #[inline]
    pub fn drawing_work(&self) -> usize {
        let shared = &*self.shared;
        shared
            .text
            .as_ref()
            .map_or(if shared.map.is_some() { 1000 } else { 0 }, |text| shared.layout.work(text))
    }

    #[inline(never)]
    fn in_its_style(&self, list: &mut DrawList, draw: &dyn Fn(&mut DrawList)) {
        if !self.has_style() {
            return draw(list);
        }
        let outer = list.set_style(list.style().or(self.style()));
        draw(list);
        list.set_style(outer);
    }

    /// All but the layers of its map that are drawn over entities. Its tiles have been animating for `seconds`.
    #[inline(always)]
    pub fn draw(&self, list: &mut DrawList, seconds: f64) {
        let shared = &*self.shared;
        // Nearly every entity is a sprite and nothing more.
        if let (Some(sheet), None, None) = (&shared.sprite, &shared.text, &shared.map) {
            let image = sheet.image(self.frame);
            let transform = self.transform();
            if !self.has_style() {
                return list.sprite(image, shared.pivot(), transform, shared.tint());
            }
            let flash = self.flash_recolor();
            let recolor = flash.as_ref().or(shared.style.recolor.as_ref());
            let corner = self.position - shared.pivot();
            if transform.is_plain()
                && list.try_styled(image, corner, shared.tint(), shared.style.blend, recolor)
            {
                return;
            }
        }
        self.draw_with(list, seconds, &[]);
    }

    /// The same, with the [`scenery`](Self::scenery) of its map.
    pub fn draw_with(&self, list: &mut DrawList, seconds: f64, scenery: &[Scenery]) {
        self.in_its_style(list, &|list| self.draw_parts(list, seconds, scenery));
    }

    fn draw_parts(&self, list: &mut DrawList, seconds: f64, scenery: &[Scenery]) {
        let shared = &*self.shared;
        if let Some(map) = &shared.map {
            (0..map.layers.len())
                .filter(|&layer| map.layers[layer].drawn_over(shared.layer).is_none())
                .for_each(|layer| self.place_layer(list, layer, seconds, scenery));
        }
        if let Some(sheet) = &shared.sprite {
            list.sprite(sheet.image(self.frame), shared.pivot(), self.transform(), shared.tint());
        }
        if let (Some(text), Some(font)) = (&shared.text, &shared.font) {
            // Over a sprite, the pivot is the sprite's, and the text starts at the entity's position.
            let pivot = if shared.sprite.is_some() { Vec2::ZERO } else { shared.pivot() };
            font.draw(list, text, shared.layout, pivot, self.transform(), shared.tint());
        }
    }

    pub fn draw_map_layer(&self, list: &mut DrawList, layer: usize, seconds: f64, scenery: &[Scenery]) {
        self.in_its_style(list, &|list| self.place_layer(list, layer, seconds, scenery));
    }

    #[inline(never)]
    fn place_layer(&self, list: &mut DrawList, index: usize, seconds: f64, scenery: &[Scenery]) {
        let shared = &*self.shared;
        let Some(layer) = shared.map.as_ref().map(|map| &map.layers[index]) else { return };
        let [from, to] = [index, index + 1].map(|layer| scenery.partition_point(|one| one.layer < layer));
        let view =
            LayerView { tint: shared.tint(), scenery: &scenery[from..to], ..LayerView::plain(seconds) };
        let eye = |list: &DrawList| list.whole_view().rect().centre();
        let draw = |list: &mut DrawList, origin: Vec2| {
            shared.draw_layer(list, index, LayerView { origin, eye: Some(eye(list)), ..view });
        };
        match self.map_transform() {
            transform if layer.scale != 1.0 => {
                let position = transform.apply(layer.lag(transform.undo(eye(list))));
                let scaled = Transform { position, scale: transform.scale * layer.scale, ..transform };
                list.on_plane(Plane::new(Vec2::ZERO, scaled), |list| shared.draw_layer(list, index, view));
            }
            transform if transform.is_plain() => draw(list, transform.position),
            _ => list.on_plane(Plane::new(shared.pivot(), self.transform()), |list| draw(list, Vec2::ZERO)),
        }
    }

    /// Takes points from the corner of its map to the world.
    #[inline]
    pub fn map_transform(&self) -> Transform {
        let transform = self.transform();
        let to_corner = -self.shared.pivot();
        Transform {
            position: if transform.is_plain() {
                self.position + to_corner
            } else {
                transform.apply(to_corner)
            },
            ..transform
        }
    }
}
