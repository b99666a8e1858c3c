//! Reading and writing `entity.name`, `game.name` and `camera.name`, with all their errors.

use super::{Host, Mode};
use crate::fault::{Fault, Result, fail};
use crate::math::{Rect, vec2};
use crate::world::{Property, Symbol, Value};

pub const CAMERA_PROPERTIES: [&str; 3] = ["x", "y", "bounds"];

pub fn changed_while_drawing() -> Fault {
    Fault::new("a `draw` hook cannot change the world").help("do this in `update`")
}

pub fn no_game_field(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
    Fault::new(format!("`game` has no field named `{name}`"))
        .help(format!("add {} = 0 under [game] in game.toml", crate::fault::toml_key(name)))
        .suggest(name, known)
}

impl Host {
    /// Refuses a change to the world from a `draw` hook or a top level.
    #[inline]
    pub fn check_may_change(&self) -> Result<()> {
        match self.mode {
            Mode::Play => Ok(()),
            Mode::Draw => Err(changed_while_drawing()),
            Mode::Load => Err(only_declares()),
        }
    }

    pub fn read(&self, object: &Value, name: Symbol) -> Result<Value> {
        let world = &self.world;
        let symbols = &self.game.catalogue.symbols;
        match *object {
            Value::Entity(id) if name == Property::Alive.into() => Ok(world.entities.is_alive(id).into()),
            Value::Entity(id) => world.entities[world.entities.present(id)?].get(name, symbols),
            _ if self.mode == Mode::Load => Err(only_declares()),
            Value::Game => world
                .game
                .get(name)
                .cloned()
                .ok_or_else(|| no_game_field(&symbols.name(name), world.game.names(symbols))),
            _ => match &*symbols.name(name) {
                "x" => Ok(world.camera.position.x.into()),
                "y" => Ok(world.camera.position.y.into()),
                "bounds" => Ok(world
                    .camera
                    .bounds
                    .map(|area| Value::array([area.min.x, area.min.y, area.size().x, area.size().y]))
                    .into()),
                name => Err(Fault::unknown("camera property", name, CAMERA_PROPERTIES)),
            },
        }
    }

    pub fn write(&mut self, object: &Value, name: Symbol, value: &Value) -> Result<()> {
        // Rhai writes a property back after any method on it, even `len`, so no change must be no write.
        // Assigning `frame` stops an animation whatever the frame.
        let stops_animation = name == Property::Frame.into() && matches!(object, Value::Entity(_));
        if !stops_animation && self.read(object, name).is_ok_and(|old| old == *value) {
            return Ok(());
        }
        self.check_may_change()?;
        self.spend(value.check_storable(0)?)?;
        let world = &mut self.world;
        let catalogue = &self.game.catalogue;
        match *object {
            Value::Entity(id) => {
                let index = world.entities.present(id)?;
                return world.entities[index].set(name, value, catalogue);
            }
            Value::Game => world.game.set(name, value.clone()),
            _ => match &*catalogue.symbols.name(name) {
                "x" => world.camera.position.x = value.number()?,
                "y" => world.camera.position.y = value.number()?,
                "bounds" => {
                    world.camera.bounds = match value {
                        Value::Unit => None,
                        Value::Entity(id) => {
                            Some(world.entities[world.entities.present(*id)?].body().bounds())
                        }
                        Value::Array(list) if let [x, y, width, height] = &list.0[..] => Some(Rect::sized(
                            vec2(x.number()?, y.number()?),
                            vec2(width.number()?, height.number()?),
                        )),
                        _ => fail!(
                            "`bounds`: expected [x, y, width, height], a map's entity or (), found {}",
                            value.describe()
                        ),
                    };
                }
                name => return Err(Fault::unknown("camera property", name, CAMERA_PROPERTIES)),
            },
        }
        Ok(())
    }
}

pub fn only_declares() -> Fault {
    Fault::new("the top level of a script only declares; there is no world yet").help("do this in `init`")
}
