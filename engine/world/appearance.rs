//! What an entity shows: its sprite, animation, text and map.

use std::rc::Rc;

use super::entity::{LayerTags, add_tag};
use super::{Catalogue, Entity, Symbols, Text};
use crate::assets::{Animation, Assets, FontChoice, Layer, Sheet};
use crate::fault::{Result, fail};

impl Entity {
    pub fn playing(&self) -> Option<&Animation> {
        self.shared.sprite.as_ref()?.animations.get(usize::from(self.animation?))
    }

    pub(super) fn set_sprite(&mut self, name: Option<&Text>, assets: &Assets) -> Result<()> {
        if name.map(|name| &**name) != self.shared.sprite.as_ref().map(|sheet| &*sheet.name) {
            self.show(name.map(|name| assets.sheet(name)).transpose()?);
        }
        Ok(())
    }

    /// From its first frame.
    pub fn show(&mut self, sheet: Option<Rc<Sheet>>) {
        let is_whole_file = |animation: &Animation| *animation.name == *Animation::WHOLE_FILE;
        let plays = sheet.as_ref().and_then(|sheet| sheet.animations.iter().position(is_whole_file));
        self.shared_mut().sprite = sheet;
        self.frame = 0;
        self.play(plays);
    }

    /// Swaps its sprite for a newer version, and goes on with the animation of the same name.
    pub(super) fn renew_sprite(&mut self, sheet: Rc<Sheet>) {
        let playing = self.playing().and_then(|animation| sheet.find_animation(&animation.name).ok());
        self.animation = playing.map(|index| index as u16);
        self.shared_mut().sprite = Some(sheet);
    }

    /// From its start.
    pub fn play_animation(&mut self, name: &Text) -> Result<()> {
        self.set_animation(Some(name))?;
        self.play(self.animation.map(usize::from));
        Ok(())
    }

    pub(super) fn set_frame(&mut self, frame: i64) -> Result<()> {
        self.frame = self.shared.sprite.as_ref().map_or(Ok(0), |sheet| sheet.checked_frame(frame))?;
        self.animation = None;
        Ok(())
    }

    pub(super) fn set_animation(&mut self, name: Option<&Text>) -> Result<()> {
        let chosen = match (name, &self.shared.sprite) {
            (None, _) => None,
            (Some(name), Some(sheet)) => Some(sheet.find_animation(name)?),
            (Some(_), None) => fail!("there is no `sprite` to animate"),
        };
        if chosen != self.animation.map(usize::from) {
            self.play(chosen);
        }
        Ok(())
    }

    pub(super) fn set_text(&mut self, text: Option<Text>, assets: &Assets) -> Result<()> {
        self.set_font(self.font_choice(), assets)?;
        self.shared_mut().text = text;
        Ok(())
    }

    pub(super) fn font_choice(&self) -> FontChoice {
        self.shared.font_choice.clone()
    }

    pub(super) fn set_font(&mut self, choice: FontChoice, assets: &Assets) -> Result<()> {
        let font = assets.font(&choice)?;
        let shared = self.shared_mut();
        shared.font = Some(font);
        shared.font_choice = choice;
        Ok(())
    }

    pub(super) fn set_map(&mut self, name: Option<&Text>, assets: &Assets, symbols: &Symbols) -> Result<()> {
        let map = name.map(|name| assets.map(name)).transpose()?;
        let shared = self.shared_mut();
        shared.map = map;
        shared.tile_edits = None;
        shared.shown_layers = None;
        shared.spawned = None;
        self.tag_layers(symbols);
        Ok(())
    }

    fn play(&mut self, animation: Option<usize>) {
        self.animation = animation.map(|index| index as u16);
        self.animation_steps = 0;
        self.frame = self.playing().map_or(self.frame, |animation| animation.at(0.0).0);
    }

    fn tag_layers(&mut self, symbols: &Symbols) {
        let shared = self.shared_mut();
        let tags = |layer: &Layer| LayerTags {
            whole: layer.names.iter().map(|name| symbols.intern(name)).collect(),
            of_tiles: layer.tile_tags.iter().map(|(name, number)| (symbols.intern(name), *number)).collect(),
        };
        shared.tags_by_layer = shared.map.as_ref().map(|map| map.layers.iter().map(tags).collect());
        shared.layer_tags.clear();
        for LayerTags { whole, of_tiles } in shared.tags_by_layer.as_deref().unwrap_or_default() {
            let all = whole.iter().chain(of_tiles.iter().map(|(tag, _)| tag));
            all.for_each(|&tag| add_tag(&mut shared.layer_tags, tag));
        }
    }

    /// Swaps its sprite, colour, font and map for those of the same names after a reload.
    pub fn refresh_assets(&mut self, catalogue: &Catalogue) {
        let assets = &catalogue.assets;
        if let Some(sheet) = self.shared.sprite.as_ref().and_then(|old| assets.sheet(&old.name).ok()) {
            self.renew_sprite(sheet);
        }
        let shared = self.shared_mut();
        shared.color = shared
            .color_name
            .as_ref()
            .and_then(|name| name.color(&assets.palette).ok())
            .unwrap_or(shared.color);
        shared.font = shared.font.take().map(|old| assets.font(&shared.font_choice).unwrap_or(old));
        shared.map = shared.map.take().map(|old| assets.map(&old.name).unwrap_or(old));
        self.tag_layers(&catalogue.symbols);
    }
}
