//! What a string can name, the names of each kind that a game has, and whether a string is one of them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::{Dictionary, Survey};
use crate::assets::AssetKind;
use crate::fault::{Fault, Location};
use crate::raster::{Blend, Color};
use crate::schema::flattened;
use crate::script::{Argument, api};
use crate::world::manifest::top_keys;
use crate::world::{Property, TRANSITIONS};

/// How many sprites that the game may never show are loaded for the names of their animations.
const MOST_SPRITES_ON_SPEC: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameKind {
    Prototype,
    Behaviour,
    Tag,
    Key,
    Scene,
    Color,
    Blend,
    Transition,
    PictureOrMap,
    Particles,
    Function,
    Animation,
    Asset(AssetKind),
}

impl NameKind {
    /// By a parameter's name. Keys and properties use the same words in their declarations.
    pub fn of_parameter(parameter: &str) -> Option<Self> {
        Some(match parameter.trim_end_matches('?') {
            "prototype" => Self::Prototype,
            "behaviour" => Self::Behaviour,
            "tag" => Self::Tag,
            "key" | "other_key" => Self::Key,
            "scene" => Self::Scene,
            "color" => Self::Color,
            "blend" => Self::Blend,
            "picture" => Self::Asset(AssetKind::Sprite),
            "picture_or_map" => Self::PictureOrMap,
            "particles" => Self::Particles,
            "function" | "message" => Self::Function,
            "animation" => Self::Animation,
            word => Self::Asset(*AssetKind::ALL.iter().find(|kind| kind.word() == word)?),
        })
    }

    pub fn of_property(name: &str) -> Option<Self> {
        Self::of_parameter(Property::ALL.iter().find(|property| property.name() == name)?.names()?)
    }

    /// Of a key in any table of `game.toml`.
    pub fn of_key(name: &str) -> Option<Self> {
        let keys = flattened(top_keys());
        Self::of_parameter(keys.iter().filter(|key| key.name == name).find_map(|key| key.takes.names())?)
    }
}

impl Survey<'_> {
    /// Every name of a kind.
    pub(super) fn names(&self, kind: NameKind) -> Rc<Dictionary> {
        let mut known = self.known_names.borrow_mut();
        if let Some((_, names)) = known.iter().find(|(listed, _)| *listed == kind) {
            return names.clone();
        }
        known.push_mut((kind, Rc::new(self.list_names(kind)))).1.clone()
    }

    fn list_names(&self, kind: NameKind) -> Dictionary {
        let game = self.game;
        let assets = &self.game.catalogue.assets;

        match kind {
            NameKind::Prototype => game
                .manifest
                .prototypes
                .iter()
                .flat_map(|blueprint| &blueprint.prototype)
                .map(|named| named.name.clone())
                .collect(),
            NameKind::Tag => self.tags.iter().cloned().collect(),
            NameKind::Key => game.manifest.bindings.names().into_iter().map(String::from).collect(),
            NameKind::Scene => game.manifest.scenes.keys().cloned().collect(),
            NameKind::Behaviour => {
                let files = assets.folders.names("scripts/");
                files.iter().filter_map(|file| file.strip_suffix(".rhai")).map(String::from).collect()
            }
            NameKind::Asset(kind) => {
                let made =
                    self.canvases.iter().filter(|_| matches!(kind, AssetKind::Sprite | AssetKind::Canvas));
                assets.names(kind).into_iter().chain(made.cloned()).collect()
            }
            NameKind::PictureOrMap => {
                let names = [AssetKind::Sprite, AssetKind::Map].map(|kind| assets.names(kind)).concat();
                names.into_iter().chain(self.canvases.iter().cloned()).collect()
            }
            NameKind::Transition => TRANSITIONS.iter().map(|(name, _)| name.to_string()).collect(),
            NameKind::Blend => Blend::NAMED.iter().map(|(name, _)| name.to_string()).collect(),
            NameKind::Color => Color::names().map(String::from).collect(),
            NameKind::Particles => game.emitters.keys().map(ToString::to_string).collect(),
            NameKind::Function => {
                // `cancel` and `is_waiting` take any that can wait.
                let handlers = game
                    .functions
                    .iter()
                    .filter(|function| function.parameters.len() <= 1 || function.resumable.is_some());
                handlers
                    .map(|function| game.catalogue.symbols.name(function.name).to_string())
                    .filter(|name| !name.contains('$'))
                    .collect()
            }
            NameKind::Animation => {
                let names =
                    assets.specs.sprite.0.keys().map(String::as_str).chain(self.sprites_given_later());
                let sheets = names.filter_map(|name| assets.sheet(name).ok());
                let sheets = sheets.chain(
                    game.templates.all.iter().filter_map(|template| template.entity.shared.sprite.clone()),
                );
                sheets
                    .flat_map(|sheet| {
                        Vec::from_iter(sheet.animations.iter().map(|animation| animation.name.to_string()))
                    })
                    .collect()
            }
        }
    }

    /// The pictures and atlases that a script or a map's object may give to an entity.
    fn sprites_given_later(&self) -> impl Iterator<Item = &str> {
        let may_be_sprite = |name: &&str| {
            let file = name.split('#').next().unwrap_or("");
            AssetKind::Sprite.suits(file) || file.to_lowercase().ends_with(".json")
        };
        let is_given = self.assigned.contains(&Property::Sprite) || self.words.may_make("sprite");
        let of_scripts = self.words.quoted.iter().copied().filter(|_| is_given).filter(may_be_sprite);
        let of_objects =
            super::maps::objects(&self.maps).filter_map(|object| object.properties.get("sprite")?.as_str());
        BTreeSet::from_iter(of_scripts.chain(of_objects)).into_iter().take(MOST_SPRITES_ON_SPEC)
    }

    /// A name that is made up as the game runs is taken to have no file's ending.
    fn may_make_canvas(&self, name: &str) -> bool {
        self.canvases.contains(name) || (self.has_unknown_canvases && !AssetKind::Sprite.suits(name))
    }

    /// Assets are loaded, so that a damaged one is found too.
    pub(super) fn verify(&self, kind: NameKind, (argument, location): &(Argument, Location)) -> Vec<Fault> {
        let game = self.game;
        let assets = &self.game.catalogue.assets;
        let name = match argument {
            Argument::Text(name) if !name.is_empty() => name,
            Argument::Items(items) if kind == NameKind::Tag => {
                return items.iter().flat_map(|item| self.verify(kind, item)).collect();
            }
            Argument::Int(index) if kind == NameKind::Color => {
                return Vec::from_iter(
                    assets.palette.color(*index).err().map(|fault| fault.at(|| location.clone())),
                );
            }
            _ => return Vec::new(),
        };
        let among = |what| {
            let known = self.names(kind);
            if known.contains(name) { Ok(()) } else { Err(known.unknown(what, name)) }
        };
        let outcome = match kind {
            NameKind::Prototype => among("prototype"),
            NameKind::Tag => {
                among("tag").map_err(|fault| if self.has_unknown_tags { fault.warning() } else { fault })
            }
            NameKind::Key => game.manifest.bindings.get(name).map(drop),
            NameKind::Scene => among("scene"),
            NameKind::Behaviour => among("behaviour").and_then(|()| {
                let script = game.script_named(game.catalogue.symbols.intern(name));
                script.map(drop).ok_or_else(|| api::not_loaded(name))
            }),
            NameKind::PictureOrMap if assets.is_map(name) => assets.load(AssetKind::Map, name),
            NameKind::PictureOrMap | NameKind::Asset(AssetKind::Sprite | AssetKind::Canvas)
                if self.may_make_canvas(name) =>
            {
                Ok(())
            }
            NameKind::Asset(AssetKind::Canvas) if self.has_unknown_canvases => Ok(()),
            NameKind::PictureOrMap | NameKind::Asset(AssetKind::Sprite) => match assets.sheet(name) {
                Ok(sheet) => return sheet.warnings.clone(),
                Err(fault) => Err(fault.suggest(name, &self.canvases)),
            },
            NameKind::Asset(AssetKind::Canvas) => among("canvas").map_err(|fault| {
                fault.help_or("make it with `make_canvas`, or declare it as [canvas.NAME] in game.toml")
            }),
            NameKind::Asset(kind) => {
                return assets
                    .findings(kind, name)
                    .into_iter()
                    .map(|fault| fault.at(|| location.clone()))
                    .collect();
            }
            NameKind::Transition => among("transition"),
            NameKind::Blend => among("blend"),
            NameKind::Color => Color::parse(name).map(drop),
            NameKind::Particles => among("kind of particles"),
            NameKind::Function => among("function of one parameter or none"),
            NameKind::Animation => among("animation").map_err(|fault| {
                if self.assigned.contains(&Property::Sprite) { fault.warning() } else { fault }
            }),
        };
        Vec::from_iter(outcome.err().map(|fault| fault.at(|| location.clone())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_in_a_declaration_is_a_kind_of_name() {
        let words = Vec::from_iter(flattened(top_keys()).iter().filter_map(|key| key.takes.names()));
        assert!(words.contains(&"soundfont") && words.contains(&"animation"));
        for word in words {
            assert!(NameKind::of_parameter(word).is_some(), "{word}");
        }
    }
}
