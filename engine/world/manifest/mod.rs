//! `game.toml`, read and checked for shape. The names in it are looked up later, when the game is built.

mod blueprint;
mod includes;
mod keys;
mod touch;

use std::ops::Deref;

pub use blueprint::Blueprint;
pub use keys::{GameKeys, Rules, Scene};
pub use touch::{TouchButton, TouchKeys};

use self::includes::{IncludeKeys, read_with_includes};
use self::keys::{BROAD_PHASES, PaletteKeys, PaletteSource, Version};
use super::{Button, ButtonSet, KeyBindings, Rebindings, Value};
use crate::assets::{Folders, Specs, read_palette};
use crate::collision::Method;
use crate::fault::{Fault, Result};
use crate::math::{Vec2, vec2};
use crate::raster::{Palette, Presentation};
use crate::schema::{Item, Key, Named, Section, read_document};

/// Every key at the top of the file.
pub fn top_keys() -> Vec<Key> {
    [Version::keys(), IncludeKeys::keys(), GameKeys::keys(), PaletteKeys::keys(), Specs::keys()].concat()
}

/// The file's keys, which it dereferences to, and what follows from several of them together.
pub struct Manifest {
    /// What messages call the file.
    pub file: String,
    pub first_scene: String,
    pub bindings: KeyBindings,
    pub quit_buttons: ButtonSet,
    keys: GameKeys,
}

impl Deref for Manifest {
    type Target = GameKeys;

    fn deref(&self) -> &GameKeys {
        &self.keys
    }
}

impl Manifest {
    pub fn parse(file: &str, text: String, folders: &Folders) -> Result<(Self, Specs, Palette)> {
        read_document(file, text, |top| {
            read_with_includes(top, folders, &|root| Self::read(file, &root, folders))
        })
    }

    fn read(file: &str, root: &Item, folders: &Folders) -> Result<(Self, Specs, Palette)> {
        let entries = root.entries_among(&[
            Version::NAMES,
            IncludeKeys::NAMES,
            GameKeys::NAMES,
            PaletteKeys::NAMES,
            Specs::NAMES,
        ])?;
        match PaletteKeys::from_entries(root, &entries)?.palette {
            Some(PaletteSource::Listed(palette)) => root.set_palette(palette),
            Some(PaletteSource::File(file)) => {
                root.set_palette(file.span.blame(read_palette(folders, &file.name))?)
            }
            None => {}
        }
        let keys = GameKeys::from_entries(root, &entries)?;
        let specs = Specs::from_entries(root, &entries)?;

        let keys_alone = KeyBindings::default();
        let mut bindings = keys_alone.clone();
        for (action, names) in &keys.input {
            bindings.bind(&action.name, &buttons(names, &keys_alone)?);
        }
        let quit_buttons = buttons(&keys.quit_keys, &bindings)?.into_iter().collect();
        keys.touch.check(&bindings)?;
        let first_scene = root.span.blame(keys.first_scene())?;
        Ok((Self { file: file.into(), first_scene, bindings, quit_buttons, keys }, specs, root.palette()))
    }

    /// The prototypes, the entries of each scene, and then the children of each of those in turn, and theirs.
    pub fn blueprints(&self) -> impl Iterator<Item = &Blueprint> {
        let entries = self.scenes.values().flat_map(|(scene, _)| &scene.entities);
        let mut all = Vec::from_iter(self.prototypes.iter().chain(entries));
        let mut next = 0;
        while let Some(&parent) = all.get(next) {
            all.extend(parent.keys.children.iter().flatten());
            next += 1;
        }
        all.into_iter()
    }

    /// Those that end the game, now that scripts may have rebound its actions.
    pub fn quit_buttons_with(&self, rebindings: &Rebindings) -> ButtonSet {
        if rebindings.is_empty() {
            return self.quit_buttons;
        }
        let sets = self.quit_keys.iter().flat_map(|key| rebindings.get(&self.bindings, &key.name));
        sets.flat_map(ButtonSet::iter).collect()
    }

    pub fn screen(&self) -> Vec2 {
        vec2(self.size[0] as f64, self.size[1] as f64)
    }

    pub fn presentation(&self) -> Presentation {
        Presentation { fit: self.fit, filter: self.filter, room: None }
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f64 {
        1.0 / f64::from(self.fps)
    }

    /// Rounded to whole steps, and at least one.
    pub fn steps(&self, seconds: f64) -> u64 {
        ((seconds * f64::from(self.fps)).round() as u64).clamp(1, 1 << 52)
    }
}

impl GameKeys {
    pub fn scene(&self, name: &str) -> Result<&Scene> {
        self.find_scene(name).ok_or_else(|| Fault::unknown("scene", name, self.scenes.keys()))
    }

    pub fn find_scene(&self, name: &str) -> Option<&Scene> {
        self.scenes.get(name).map(|(scene, _)| scene)
    }

    fn first_scene(&self) -> Result<String> {
        match (&self.start, &Vec::from_iter(self.scenes.keys())[..]) {
            (Some(start), _) => start.span.blame(self.scene(&start.name)).map(|_| start.name.clone()),
            (None, [only]) => Ok(only.to_string()),
            (None, []) => {
                Err(Fault::new("the game has no scene").help("add [scene.play] with a list of `entities`"))
            }
            (None, [first, ..]) => Err(Fault::new("the game has several scenes, and no `start`")
                .help(format!("add start = {} at the top", crate::fault::quoted(first)))),
        }
    }
}

impl Value {
    pub fn broad_phase(&self) -> Result<Method> {
        self.choice("broad phase", &BROAD_PHASES)
    }
}

fn buttons(names: &[Named], bindings: &KeyBindings) -> Result<Vec<Button>> {
    let mut buttons = Vec::new();
    for key in names {
        buttons.extend(key.span.blame(bindings.get(&key.name))?.iter());
    }
    Ok(buttons)
}
