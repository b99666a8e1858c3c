//! The properties that every entity has. `game.toml`, scripts, tweens and the inspector all go
//! through [`Property::get`] and [`Property::set`].

mod list;
mod values;

pub use list::Property;

use super::{Catalogue, Entity, Symbols, Value, to_json};
use crate::fault::{Fault, Result};
use crate::schema::Key;
use crate::schema::forms::value_type;

struct Declaration {
    name: &'static str,
    doc: &'static str,
    types: &'static [&'static str],
    names: Option<&'static str>,
    after: &'static [Property],
    is_writable: bool,
    instead: Option<&'static str>,
}

impl Property {
    fn declaration(self) -> &'static Declaration {
        &Self::DECLARATIONS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.declaration().name
    }

    pub fn doc(self) -> &'static str {
        self.declaration().doc.trim()
    }

    /// Its value on an entity that has been given none, where that is a plain one.
    pub fn first_value(self) -> Option<String> {
        match self.get(&Entity::blank(), &Symbols::default()) {
            Value::Unit | Value::Vec2(_) => None,
            value => Some(to_json(&value).to_string()),
        }
    }

    /// All that the manual says of it, for an editor to show.
    pub fn summary(self) -> String {
        match self.first_value() {
            _ if !self.is_writable() => format!("{} Read-only.", self.doc()),
            Some(value) => format!("{} At first `{value}`.", self.doc()),
            None => self.doc().into(),
        }
    }

    /// What its strings name: see [`crate::schema::ValueType::names`].
    pub fn names(self) -> Option<&'static str> {
        self.declaration().names
    }

    pub fn is_writable(self) -> bool {
        self.declaration().is_writable
    }

    pub fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|property| property.is_writable())
    }

    /// Whether setting `other` undoes what this was set to.
    pub fn depends_on(self, other: Self) -> bool {
        self.declaration().after.contains(&other)
    }

    /// Several that are set together must be sorted by this, which puts each after those it depends on.
    pub fn setting_order(self) -> usize {
        self.declaration().after.iter().map(|earlier| earlier.setting_order() + 1).max().unwrap_or(0)
    }

    /// As a key of `game.toml`.
    pub fn key(self) -> Key {
        let takes = value_type(self.declaration().types, "", self.names());
        Key { name: self.name(), doc: self.doc(), takes, default: None, is_required: false }
    }

    /// A refused value changes nothing.
    pub fn set(self, entity: &mut Entity, value: &Value, catalogue: &Catalogue) -> Result<()> {
        self.write(entity, value, catalogue).map_err(|fault| {
            if fault.location.is_some() { fault } else { fault.prefixed(format!("`{}`", self.name())) }
        })
    }

    fn read_only(self) -> Fault {
        let mut fault = Fault::new("this property is read-only");
        fault.help = self.declaration().instead.map(String::from);
        fault
    }

    /// What to write for a property that other engines have and this one does not.
    pub fn instead_of(name: &str) -> Option<&'static str> {
        Some(match name {
            "scale" => "the properties are `scale_x` and `scale_y`",
            "rotation" => "the property is `angle`",
            "opacity" => "the property is `alpha`",
            "position" => "the properties are `x` and `y`",
            "velocity" => "the properties are `vx` and `vy`",
            "z" | "z_index" => "the property is `layer`",
            "image" | "texture" => "the property is `sprite`",
            "blend" => "it is a key of game.toml; in a script, call `this.set_blend(blend)`",
            "recolor" => "it is a key of game.toml; in a script, call `this.set_recolor(pairs)`",
            "y_sort" => "it is a key of game.toml; in a script, call `this.set_y_sort(true)`",
            "outline" => "it is a key of game.toml; in a script, call `this.set_outline(color)`",
            "shadow" => "it is a key of game.toml; in a script, call `this.set_shadow(color)`",
            "max_slope" => "it is a key of game.toml; in a script, call `this.set_max_slope(degrees)`",
            "destroy" => "it is a function: write `this.destroy()`",
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::tests::{scripted, started};

    #[test]
    fn properties_that_are_set_together_give_one_result_from_any_order() {
        let manifest = "sprite.strip = { rows = ['....'], frame_size = [1, 1], animations.go.frames = [2, 3] }\nscene.play = {}";
        let game = started(&scripted(manifest, &[]), true).unwrap().game;
        let mut settings = vec![
            (Property::Animation, Value::from("go")),
            (Property::Frame, Value::Int(1)),
            (Property::Sprite, "strip".into()),
            (Property::Text, "hi".into()),
            (Property::FontSize, Value::Int(20)),
        ];
        let mut rng = crate::math::Rng::new(1);
        for _ in 0..50 {
            settings.sort_by_cached_key(|_| rng.next());
            let mut in_order = settings.clone();
            in_order.sort_by_key(|(property, _)| property.setting_order());
            let mut entity = Entity::blank();
            for (property, value) in &in_order {
                property.set(&mut entity, value, &game.catalogue).unwrap();
            }
            assert_eq!(
                (entity.frame, entity.animation, entity.shared.font_choice.size),
                (2, Some(0), Some(20))
            );
        }
    }
}
