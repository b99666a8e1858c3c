//! Reading and writing `entity.name`, `game.name` and `camera.name`, with all their errors.

use std::rc::Rc;

use super::{Host, Mode};
use crate::assets::Sheet;
use crate::fault::{Fault, Result, fail};
use crate::math::{Rect, vec2};
use crate::script::analysis::Leniency;
use crate::script::standard;
use crate::world::{Camera, CameraPart, Entity, Fields, Property, Symbol, Value};

pub const CAMERA_PROPERTIES: [&str; 5] = ["x", "y", "zoom", "bounds", "run_when_paused"];
pub const CAMERA_PARTS: [(&str, CameraPart); 3] =
    [("x", CameraPart::X), ("y", CameraPart::Y), ("zoom", CameraPart::Zoom)];

pub fn changed_while_drawing() -> Fault {
    Fault::new("a `draw` hook cannot change the world").help("do this in `update`")
}

pub fn no_game_field(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Fault {
    Fault::new(format!("`game` has no field named `{name}`"))
        .help(format!("add {} = 0 under [game] in game.toml", crate::fault::toml_key(name)))
        .suggest(name, known)
}

pub fn changed_twice() -> Fault {
    Fault::new("this method changed its value, which was also changed by its own name meanwhile")
        .help("gather the other changes in an array, and make them after the call")
}

pub fn changed_copy() -> Fault {
    Fault::new("this changes a constant, or a closure's copy of `this`, so the change would be lost")
        .help("keep the value in a variable that is declared with `let`")
}

/// What `this.name` or `this.name()` needs of `this`.
#[derive(Clone, Copy)]
pub enum Wanted {
    Name(Symbol),
    /// For one of the engine's methods.
    Entity,
}

/// What answers for a `this` that lacks it.
#[derive(Clone, Copy)]
pub enum StandIn {
    /// The `this` of the function that a closure stands in.
    Home,
    Running,
}

impl Host {
    pub fn fields(&self, owner: &Value) -> Option<&Fields> {
        match *owner {
            Value::Entity(id) => Some(&self.world.entities.get(id)?.fields),
            Value::Game => Some(&self.world.game),
            _ => None,
        }
    }

    pub fn has(&self, value: &Value, wanted: Wanted) -> bool {
        let Wanted::Name(name) = wanted else { return matches!(value, Value::Entity(_)) };
        let text = || self.game.catalogue.symbols.name(name);
        match value {
            Value::Entity(_) if name.property().is_some() => true,
            Value::Entity(_) | Value::Game => {
                self.fields(value).is_some_and(|fields| fields.get(name).is_some())
            }
            Value::Camera => CAMERA_PROPERTIES.contains(&&*text()),
            Value::Map(dict) => dict.get(&text()).is_some(),
            _ => standard::property(value, text().as_bytes(), &self.game.meter).is_some(),
        }
    }

    /// For a `this` that lacks what is wanted.
    pub fn stand_in(
        &self,
        this: &Value,
        home: Option<&Value>,
        leniency: Leniency,
        wanted: Wanted,
    ) -> Option<StandIn> {
        let least = if matches!(this, Value::Entity(_)) { Leniency::Always } else { Leniency::ForValues };
        match home {
            _ if leniency < least => None,
            Some(home) if self.has(home, wanted) => Some(StandIn::Home),
            _ => self.has(&self.running.entity.into(), wanted).then_some(StandIn::Running),
        }
    }

    /// Refuses to look into an entity that has left, or into `game` before there is a world.
    pub fn check_readable(&self, owner: &Value) -> Result<()> {
        match *owner {
            Value::Entity(id) => self.world.entities.present(id).map(drop),
            _ if self.mode == Mode::Load => Err(only_declares()),
            _ => Ok(()),
        }
    }

    /// If `is_soft`, a field that is not there reads as `()`.
    pub fn read_softly(&self, object: &Value, name: Symbol, is_soft: bool) -> Result<Value> {
        if is_soft && self.fields(object).is_some() && !self.has(object, Wanted::Name(name)) {
            return self.check_readable(object).map(Value::from);
        }
        self.read(object, name)
    }

    /// Refuses a change to the world from a `draw` hook or a top level.
    #[inline]
    pub fn check_may_change(&self) -> Result<()> {
        match self.mode {
            Mode::Play => Ok(()),
            Mode::Draw => Err(changed_while_drawing()),
            Mode::Load => Err(only_declares()),
            Mode::Look => Err(only_looks()),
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
                "zoom" => Ok(world.camera.zoom().into()),
                "run_when_paused" => Ok(world.camera.run_when_paused.into()),
                "bounds" => Ok(world
                    .camera
                    .bounds
                    .map(|area| Value::array([area.min.x, area.min.y, area.size().x, area.size().y]))
                    .into()),
                name => Err(Fault::unknown("camera property", name, CAMERA_PROPERTIES)),
            },
        }
    }

    /// The canvas that assigning `value` would show. Properties know only of those in `game.toml`.
    fn canvas_named_by(&self, name: Symbol, value: &Value) -> Option<Rc<Sheet>> {
        let (Some(Property::Sprite), Value::Str(text)) = (name.property(), value) else { return None };
        self.world.canvases.get(text).map(|canvas| canvas.sheet.clone())
    }

    /// Writes a property or a field of an entity that is yet to be added.
    pub(super) fn set_on(&self, entity: &mut Entity, name: Symbol, value: &Value) -> Result<()> {
        if let Some(canvas) = self.canvas_named_by(name, value) {
            entity.show(Some(canvas));
        }
        entity.set(name, value, &self.game.catalogue)
    }

    pub fn write(&mut self, object: &Value, name: Symbol, value: &Value) -> Result<()> {
        // Scripts assign the same every step, which must not restart an animation.
        // Assigning `frame` stops an animation whatever the frame.
        let stops_animation = name == Property::Frame.into() && matches!(object, Value::Entity(_));
        if !stops_animation && self.read(object, name).is_ok_and(|old| old == *value) {
            return Ok(());
        }
        self.check_may_change()?;
        self.spend(value.check_storable(0)?)?;
        let canvas = self.canvas_named_by(name, value);
        let world = &mut self.world;
        let catalogue = &self.game.catalogue;
        match *object {
            Value::Entity(id) => {
                let index = world.entities.present(id)?;
                if canvas.is_some() {
                    world.entities.in_place(index).show(canvas);
                }
                world.entities.set(index, name, value, catalogue)?;
                if matches!(name.property(), Some(Property::Sprite | Property::Collider)) {
                    world.link_to_canvas(index);
                }
            }
            Value::Game => world.game.set(name, value.clone()),
            _ => match &*catalogue.symbols.name(name) {
                "x" => world.camera.position.x = value.number()?,
                "y" => world.camera.position.y = value.number()?,
                "zoom" => {
                    world.camera.set(CameraPart::Zoom, checked_zoom(value)?, self.game.manifest.screen())
                }
                "run_when_paused" => world.camera.run_when_paused = value.flag()?,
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

pub(super) fn checked_zoom(value: &Value) -> Result<f64> {
    value.number_in(Camera::LEAST_ZOOM, Camera::MOST_ZOOM).map_err(|fault| fault.prefixed("`zoom`"))
}

pub fn only_declares() -> Fault {
    Fault::new("the top level of a script only declares; there is no world yet").help("do this in `init`")
}

pub fn only_looks() -> Fault {
    Fault::new("the debugger only looks, and this would change the game")
        .help("to change it, press F1 in the game's window and use the console there")
}
