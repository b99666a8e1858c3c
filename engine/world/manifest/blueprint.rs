//! What `game.toml` says of an entity: a prototype, or an entry of a scene.

use std::collections::BTreeMap;

use crate::collision::Slopes;
use crate::fault::{Fault, Result};
use crate::raster::{Blend, Color, Recolor};
use crate::schema::forms::{blend, color, flag, name, number, recolor, state, value_type};
use crate::schema::{Form, Item, Key, KeyType, Named, Section, Span, section};
use crate::value::Value;
use crate::world::{Property, SharedProperties};

section! {
    /// The keys of an entity that are not properties.
    #[derive(Clone, Default)]
    pub struct EntityKeys {
        /// Its scripts, by name, in the order they run.
        behaviours: Option<Vec<Named>> = name("behaviour").one_or_more().optional();
        /// Starting values, in place of those that its behaviours declare.
        fields: Vec<(Named, Value)> = state().by_name();
        /// Makes it a walker: on slopes up to so many degrees it stands still, walks up and stays down on the floor.
        max_slope: Option<f64> = number(0.0, Slopes::STEEPEST).optional();
        /// How it [meets](drawing.md#blending) what is under it.
        blend: Option<Blend> = blend().optional();
        /// Colours to [swap](drawing.md#swapping-colours).
        recolor: Option<Option<Recolor>> = recolor().optional();
        /// Whether it is [sorted](drawing.md#order) by its `y` within its layer.
        y_sort: Option<bool> = flag().optional();
        /// The colour of a line round its text.
        outline: Option<Color> = color().optional();
        /// The colour of its text's shadow.
        shadow: Option<Color> = color().optional();
        /// Whether one that a map [places](maps.md#objects) shows its object's own tile, at the object's size, in place of a `sprite`.
        map_picture: Option<bool> = flag().optional();
        /// Entities that are created with it and attached to it, each written as in a scene, or as a prototype's name. Their `x` and `y` are from its pivot.
        children: Option<Vec<Blueprint>> = children().optional();
    }
}

impl EntityKeys {
    /// Sets those of an entity's shared properties that it gives.
    pub fn apply(&self, shared: &mut SharedProperties) {
        shared.max_slope = self.max_slope.or(shared.max_slope);
        shared.style.blend = self.blend.unwrap_or(shared.style.blend);
        shared.style.recolor = self.recolor.clone().unwrap_or(shared.style.recolor.take());
        shared.y_sort = self.y_sort.or(shared.y_sort);
        shared.layout.outline = self.outline.or(shared.layout.outline);
        shared.layout.shadow = self.shadow.or(shared.layout.shadow);
    }
}

impl SharedProperties {
    /// All that [`EntityKeys::apply`] can set.
    pub fn keyed(&self) -> impl PartialEq {
        (&self.ancestors, self.max_slope, &self.style, self.y_sort, self.layout.outline, self.layout.shadow)
    }

    /// Takes the keys that a reload has changed from `was` to `now`, where it still holds the old value.
    pub fn merge_keys(&mut self, was: &Self, now: &Self) {
        fn merge<T: Clone + Default + PartialEq>(held: &mut T, was: &T, now: &T) {
            // A behaviour may have given it a value of its own, which a new key still replaces.
            if was != now && (*was == T::default() || held == was) {
                *held = now.clone();
            }
        }
        self.ancestors.clone_from(&now.ancestors);
        merge(&mut self.max_slope, &was.max_slope, &now.max_slope);
        merge(&mut self.style.blend, &was.style.blend, &now.style.blend);
        merge(&mut self.style.recolor, &was.style.recolor, &now.style.recolor);
        merge(&mut self.y_sort, &was.y_sort, &now.y_sort);
        merge(&mut self.layout.outline, &was.layout.outline, &now.layout.outline);
        merge(&mut self.layout.shadow, &was.layout.shadow, &now.layout.shadow);
    }
}

section! {
    pub struct SceneEntryKeys {
        /// The prototype to start from. The entry's other keys replace its own.
        prototype: Option<Named> = name("prototype").optional();
    }
}

section! {
    pub struct PrototypeKeys {
        /// A prototype to start from, whose name becomes a tag. `fields` merge by name, and other keys replace.
        extends: Option<Named> = name("prototype").optional();
    }
}

#[derive(Clone, Default)]
pub struct Blueprint {
    pub span: Span,
    /// The prototype that it is, or that it starts from.
    pub prototype: Option<Named>,
    pub extends: Option<Named>,
    pub properties: BTreeMap<Property, (Value, Span)>,
    pub keys: EntityKeys,
}

fn entity_keys() -> Vec<Key> {
    EntityKeys::keys().into_iter().chain(Property::writable().map(Property::key)).collect()
}

pub fn prototype() -> Form<Blueprint> {
    let keys = || [PrototypeKeys::keys(), entity_keys()].concat();
    let names = Vec::from_iter(keys().iter().map(|key| key.name));
    Form::new(KeyType::Table(keys), move |table| {
        let entries = entries(table, &names)?;
        let extends = PrototypeKeys::from_entries(table, &entries)?.extends;
        Ok(Blueprint { extends, ..read(table, &entries, Some(Named::key(table)))? })
    })
}

pub fn scene_entry() -> Form<Blueprint> {
    let keys = || [SceneEntryKeys::keys(), entity_keys()].concat();
    let names = Vec::from_iter(keys().iter().map(|key| key.name));
    Form::new(KeyType::Table(keys), move |table| {
        let entries = entries(table, &names)?;
        read(table, &entries, SceneEntryKeys::from_entries(table, &entries)?.prototype)
    })
}

/// Its keys are not described to tools, as they would nest without end.
fn children() -> Form<Vec<Blueprint>> {
    let child = |item: &Item| match name("prototype").read(item) {
        Ok(prototype) => {
            Ok(Blueprint { span: item.span.clone(), prototype: Some(prototype), ..Blueprint::default() })
        }
        Err(_) => scene_entry().read(item),
    };
    let takes = value_type(&["array"], "a list", Some("prototype"));
    Form::new(takes, move |item| item.items()?.iter().map(child).collect())
}

/// A key that is not among `names` was probably meant as a field.
fn entries<'a>(table: &Item<'a>, names: &[&str]) -> Result<Vec<Item<'a>>> {
    let stray = table.entries()?.into_iter().map(|entry| entry.key).find(|key| !names.contains(key));
    table.entries_among(&[names]).map_err(|fault: Fault| match stray.unwrap_or("") {
        "extends" => fault.help("an entry names its `prototype`; only a prototype extends another"),
        "width" | "height" => {
            fault.help("a size comes from the sprite, `scale_x` and `scale_y`, or the collider")
        }
        name if let Some(help) = Property::instead_of(name) => fault.help(help),
        name => fault.help_or(&format!(
            "a value of your own goes under `fields`, as in fields = {{ {} = 1 }}",
            crate::fault::toml_key(name)
        )),
    })
}

fn read(table: &Item, entries: &[Item], prototype: Option<Named>) -> Result<Blueprint> {
    let mut properties = BTreeMap::new();
    for entry in entries {
        if let Some(property) = Property::writable().find(|property| property.name() == entry.key) {
            properties.insert(property, (entry.value()?, entry.span.clone()));
        }
    }
    let keys = EntityKeys::from_entries(table, entries)?;
    Ok(Blueprint { span: table.key_span.clone(), prototype, extends: None, properties, keys })
}
