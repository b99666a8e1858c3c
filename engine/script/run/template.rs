//! Prototypes and scene entries, built into entities that only need copying.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::{Game, Hook};
use crate::assets::{MapObject, Table};
use crate::fault::{Fault, Result};
use crate::schema::{Named, Span};
use crate::world::manifest::Blueprint;
use crate::world::{Entity, Property, Symbol, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Prototype,
    Scene(String),
    /// With its parent's origin and prototype.
    Child(Box<(Origin, Option<Symbol>)>),
    /// It has one behaviour, and nothing else.
    Script,
}

pub struct Template {
    pub origin: Origin,
    pub span: Span,
    pub entity: Entity,
    /// What `game.toml` sets, its prototype's share included.
    pub properties: BTreeMap<Property, Value>,
    /// Indexes the game's scripts.
    pub behaviours: Vec<usize>,
    /// Indexes the templates.
    pub children: Range<usize>,
    /// Whether it shows the tile of the map's object that it is made from.
    pub has_map_picture: bool,
    /// For each hook, indexes of the game's functions.
    hooks: [Rc<[usize]>; Hook::ALL.len()],
}

impl Template {
    #[inline]
    pub fn hooks(&self, hook: Hook) -> &[usize] {
        &self.hooks[hook as usize]
    }

    /// Whether `game.toml` says the same of both.
    pub fn is_like(&self, other: &Self) -> bool {
        self.properties == other.properties && self.entity.fields.iter().eq(other.entity.fields.iter())
    }
}

/// The first has no behaviours. It adopts entities whose template a reload took away.
#[derive(Default)]
pub struct Templates {
    pub all: Vec<Template>,
    /// For each, whether it has a hook for contacts.
    pub hear_contacts: Vec<bool>,
    /// For each hook, whether any has it.
    used_hooks: [bool; Hook::ALL.len()],
    prototypes: Table<String, usize>,
}

impl Templates {
    pub fn build(game: &Game) -> Result<Self> {
        let mut templates = Self::default();
        let names = game.manifest.prototypes.iter().flat_map(|blueprint| &blueprint.prototype);
        templates.prototypes = names.map(|named| named.name.clone()).zip(1..).collect();
        templates.add(game, Origin::Prototype, &Blueprint::default(), &[])?;
        for (blueprint, index) in game.manifest.prototypes.iter().zip(1..) {
            templates.add(game, Origin::Prototype, blueprint, &templates.lineage(game, Some(index))?[1..])?;
        }
        for (scene, blueprint) in game
            .manifest
            .scenes
            .iter()
            .flat_map(|(name, (scene, _))| scene.entities.iter().map(move |entry| (name, entry)))
        {
            templates.add_entry(game, Origin::Scene(scene.clone()), blueprint)?;
        }
        templates.add_children(game)?;
        for script in &game.scripts {
            let name = game.catalogue.symbols.name(script.name).to_string();
            let mut bare = Blueprint::default();
            bare.keys.behaviours = Some(vec![Named { name, span: Span::default() }]);
            templates.add(game, Origin::Script, &bare, &[])?;
        }
        for template in &templates.all {
            let mut objects = template.entity.shared.map.iter().flat_map(|map| &map.objects);
            objects.try_for_each(|object| templates.for_object(object).map(drop))?;
        }
        Ok(templates)
    }

    /// The template that an entry starts from.
    fn base_of(&self, entry: &Blueprint) -> Result<Option<usize>> {
        entry.prototype.as_ref().map(|named| named.span.blame(self.index_of(&named.name))).transpose()
    }

    /// A prototype's template, and then those that it extends, the nearest first.
    fn lineage(&self, game: &Game, prototype: Option<usize>) -> Result<Vec<usize>> {
        let mut lineage = Vec::from_iter(prototype);
        while let Some(base) =
            lineage.last().and_then(|last| game.manifest.prototypes[last - 1].extends.as_ref())
        {
            let index = base.span.blame(self.index_of(&base.name))?;
            if lineage.contains(&index) || lineage.len() > crate::limits::NESTING {
                let fault = Fault::new(format!(
                    "`{}` extends itself, or through more than {} others",
                    base.name,
                    crate::limits::NESTING
                ));
                return base.span.blame(Err(fault.help("move what they share into a prototype of its own")));
            }
            lineage.push(index);
        }
        Ok(lineage)
    }

    fn add_entry(&mut self, game: &Game, origin: Origin, entry: &Blueprint) -> Result<()> {
        let base = self.base_of(entry)?;
        self.add(game, origin, entry, &self.lineage(game, base)?)?;
        let (Some(base), [earlier @ .., added]) = (base, &mut self.all[..]) else { return Ok(()) };
        // Most entries only place a prototype. If they share the rest with it, a crowd of them is quick to go through.
        let only_places = |property: &Property| {
            matches!(property, Property::X | Property::Y | Property::Vx | Property::Vy | Property::Angle)
        };
        if entry.properties.keys().all(only_places)
            && added.entity.shared.keyed() == earlier[base].entity.shared.keyed()
        {
            added.entity.shared = earlier[base].entity.shared.clone();
        }
        if entry.keys.behaviours.is_none() {
            added.hooks = earlier[base].hooks.clone();
        }
        Ok(())
    }

    /// Templates stay in the order of the manifest's blueprints, where prototypes come first.
    fn add_children(&mut self, game: &Game) -> Result<()> {
        for (blueprint, parent) in game.manifest.blueprints().zip(1..) {
            let Some(children) = &blueprint.keys.children else { continue };
            let origin = Origin::Child(Box::new((
                self.all[parent].origin.clone(),
                self.all[parent].entity.shared.prototype,
            )));
            self.all[parent].children = self.all.len()..self.all.len() + children.len();
            children.iter().try_for_each(|child| self.add_entry(game, origin.clone(), child))?;
        }
        for (blueprint, heir) in
            game.manifest.blueprints().zip(1..).filter(|(own, _)| own.keys.children.is_none())
        {
            let has_children = |&base: &usize| game.manifest.prototypes[base - 1].keys.children.is_some();
            if let Some(base) = self.lineage(game, self.base_of(blueprint)?)?.into_iter().find(has_children) {
                self.all[heir].children = self.all[base].children.clone();
            }
        }
        let mut is_finite = vec![false; self.all.len()];
        (0..self.all.len()).try_for_each(|index| self.check_nesting(index, 0, &mut is_finite))
    }

    fn check_nesting(&self, index: usize, depth: usize, is_finite: &mut [bool]) -> Result<()> {
        if depth > crate::limits::NESTING {
            return self.all[index].span.blame(Err(nested_too_deep()));
        }
        if !is_finite[index] {
            self.all[index]
                .children
                .clone()
                .try_for_each(|child| self.check_nesting(child, depth + 1, is_finite))?;
            is_finite[index] = true;
        }
        Ok(())
    }

    fn index_of(&self, prototype: &str) -> Result<usize> {
        self.prototypes
            .get(prototype)
            .copied()
            .ok_or_else(|| Fault::unknown("prototype", prototype, self.prototypes.keys()))
    }

    pub fn any_has(&self, hook: Hook) -> bool {
        self.used_hooks[hook as usize]
    }

    /// Those of the scripts come last.
    pub fn of_script(&self, game: &Game, script: usize) -> &Template {
        &self.all[self.all.len() - game.scripts.len() + script]
    }

    pub fn has_prototype(&self, name: &str) -> bool {
        self.prototypes.contains_key(name)
    }

    pub fn find_prototype(&self, name: &str) -> Option<&Template> {
        self.prototypes.get(name).map(|&index| &self.all[index])
    }

    /// `None` for scenery.
    pub fn for_object(&self, object: &MapObject) -> Result<Option<&Template>> {
        match object.needs_prototype {
            true => self.prototype(&object.class).map(Some).map_err(|fault| object.blame(fault)),
            false => Ok(self.find_prototype(&object.class)),
        }
    }

    pub fn prototype(&self, name: &str) -> Result<&Template> {
        Ok(&self.all[self.index_of(name)?])
    }

    pub fn of_scene<'a>(&'a self, scene: &'a str) -> impl Iterator<Item = &'a Template> {
        self.all
            .iter()
            .filter(move |template| matches!(&template.origin, Origin::Scene(name) if name == scene))
    }

    /// `bases` are the prototypes that it starts from, the nearest first.
    fn add(&mut self, game: &Game, origin: Origin, own: &Blueprint, bases: &[usize]) -> Result<()> {
        let symbols = &game.catalogue.symbols;
        let layers = || bases.iter().rev().map(|base| &game.manifest.prototypes[base - 1]).chain([own]);
        let mut entity = Entity { template: self.all.len() as u32, ..Entity::blank() };
        entity.shared_mut().prototype = own.prototype.as_ref().map(|named| symbols.intern(&named.name));
        let extended = layers().rev().flat_map(|blueprint| &blueprint.extends);
        entity.shared_mut().ancestors = extended.map(|named| symbols.intern(&named.name)).collect();
        layers().for_each(|blueprint| blueprint.keys.apply(entity.shared_mut()));

        let properties: BTreeMap<_, _> = layers().flat_map(|blueprint| &blueprint.properties).collect();
        // How many layers back it was last given.
        let age =
            |property: &Property| layers().rev().position(|layer| layer.properties.contains_key(property));
        let mut in_order = Vec::from_iter(&properties);
        in_order.sort_by_key(|(property, _)| property.setting_order());
        for (property, (value, span)) in in_order {
            let outcome = span.blame(property.set(&mut entity, value, &game.catalogue));
            // One with a sprite of its own need not have the frames of what it starts from.
            let may_fail = property.depends_on(Property::Sprite)
                && age(&Property::Sprite).is_some_and(|sprite| Some(sprite) < age(property));
            if !may_fail {
                outcome?;
            }
        }

        let names: &[Named] =
            layers().rev().find_map(|blueprint| blueprint.keys.behaviours.as_deref()).unwrap_or_default();
        let behaviours: Vec<usize> =
            names.iter().filter_map(|named| game.script_named(symbols.intern(&named.name))).collect();
        for (name, value) in behaviours.iter().flat_map(|&script| &game.scripts[script].fields) {
            entity.fields.set(*name, value.clone());
        }
        for (field, value) in layers().flat_map(|blueprint| &blueprint.keys.fields) {
            let name = symbols.intern(&field.name);
            if name.property().is_some() {
                return field.span.blame(Err(Fault::new(format!(
                    "`{}` is a property, not a field",
                    field.name
                ))
                .help("move it out of `fields`")));
            }
            // TOML has no vectors, and its 2 is as often meant for 2.0.
            let value = match entity.fields.get(name) {
                Some(Value::Vec2(_)) if let Ok(point) = value.point() => point.into(),
                Some(Value::Float(_)) if let Ok(number) = value.number() => number.into(),
                _ => value.clone(),
            };
            entity.fields.set(name, value);
        }

        let hooks: [Rc<[usize]>; _] = std::array::from_fn(|hook| {
            let hook = Hook::ALL[hook];
            let name = symbols.intern(hook.name());
            let parameters = |&function: &usize| game.functions[function].parameters.len();
            let suits = |function: &usize| parameters(function) <= hook.parameters().len();
            let named_in = |&script: &usize| game.forms(script, name).filter(suits).max_by_key(parameters);
            behaviours.iter().filter_map(named_in).map(|function| game.entry(function)).collect()
        });
        self.used_hooks
            .iter_mut()
            .zip(&hooks)
            .for_each(|(is_used, functions)| *is_used |= !functions.is_empty());
        let of_contacts = [Hook::Collision, Hook::CollisionStay, Hook::CollisionEnd];
        self.hear_contacts.push(of_contacts.iter().any(|&hook| !hooks[hook as usize].is_empty()));
        let properties =
            properties.into_iter().map(|(property, (value, _))| (*property, value.clone())).collect();
        self.all.push(Template {
            origin,
            span: own.span.clone(),
            entity,
            properties,
            behaviours,
            children: 0..0,
            has_map_picture: layers().rev().find_map(|blueprint| blueprint.keys.map_picture).unwrap_or(false),
            hooks,
        });
        Ok(())
    }
}

pub(super) fn nested_too_deep() -> Fault {
    Fault::new(format!("`children` nest deeper than the limit of {}", crate::limits::NESTING))
        .help("look for a prototype that is among its own children")
}
