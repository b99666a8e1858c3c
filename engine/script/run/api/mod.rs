//! The functions that scripts can call. Each is declared once, with its doc text and an example,
//! and the two ways of running code, the manual, `check` and the editor all use that declaration.

mod camera;
mod canvases;
mod collision;
mod debugging;
mod drawing;
mod effects;
mod entities;
mod finding;
mod game;
mod hits;
mod input;
mod looks;
mod maths;
mod music;
mod objects;
mod pictures;
mod registered;
mod sound;
mod text;
mod tiles;
mod time;
mod waiting;

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

pub use entities::not_loaded;
pub use hits::{HitLayouts, hit_to_value};
pub(super) use waiting::INTRINSICS;

use super::access::{only_declares, only_looks};
use super::deliveries::Deliveries;
use super::pens::not_drawing;
use super::{Host, Mode};
use crate::fault::{Fault, Result};
use crate::math::{Vec2, vec2};
use crate::raster::{Color, Palette};
use crate::script::code::Signature;
use crate::world::{Dict, Entity, Text, Value};

/// When a function may be called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// Anywhere, a script's top level included.
    Pure,
    Reads,
    /// Not in `draw`.
    Changes,
    /// Only in `draw`.
    OnlyInDraw,
    /// In `draw`, or on a canvas.
    Draws,
}

#[derive(Clone)]
pub struct Native {
    /// `e.` marks a method. A parameter that ends in `?` may be left off. One with a name that
    /// `NameKind` knows, such as `sprite` or `tag`, is checked and completed as such.
    pub signature: &'static str,
    pub access: Access,
    /// The keys that its `options` may have.
    pub options: &'static [&'static str],
    pub doc: &'static str,
    pub example: &'static str,
    pub body: Body,
}

type Closure = dyn Fn(&mut Host, Arguments) -> Result<Value> + Send + Sync;

#[derive(Clone)]
pub enum Body {
    BuiltIn(fn(&mut Host, Arguments) -> Result<Value>),
    /// It ends by running functions of scripts, and says which.
    RunsScripts(fn(&mut Host, Arguments) -> Result<Deliveries>),
    /// From the Rust program that the engine is part of.
    Registered(Arc<Closure>),
}

/// Declares a list of [`Native`]s.
macro_rules! natives_list {
    (@body , $run:expr) => { $crate::script::api::Body::BuiltIn($run) };
    (@body $body:ident, $run:expr) => { $crate::script::api::Body::$body($run) };
    ($($access:ident $signature:literal $([$($option:ident),*])? $doc:literal $example:literal
        $(as $body:ident)? $run:expr;)*) => {
        &[$($crate::script::api::Native {
            signature: $signature,
            access: $crate::script::api::Access::$access,
            options: &[$($(stringify!($option)),*)?],
            doc: $doc,
            example: $example,
            body: $crate::script::api::natives_list!(@body $($body)?, $run),
        }),*]
    };
}
pub(crate) use natives_list;

pub const TOPICS: [(&str, &[Native]); 19] = [
    ("Entities", entities::NATIVES),
    ("Finding", finding::NATIVES),
    ("Input", input::NATIVES),
    ("Sound", sound::NATIVES),
    ("Drawing", drawing::NATIVES),
    ("Pictures", pictures::NATIVES),
    ("Text", text::NATIVES),
    ("Canvases and styles", canvases::NATIVES),
    ("Looks", looks::NATIVES),
    ("Tiles", tiles::NATIVES),
    ("Maps", objects::NATIVES),
    ("Timers and effects", effects::NATIVES),
    ("Waiting", waiting::NATIVES),
    ("Time", time::NATIVES),
    ("Camera", camera::NATIVES),
    ("Collision", collision::NATIVES),
    ("Game", game::NATIVES),
    ("Maths", maths::NATIVES),
    ("Debugging", debugging::NATIVES),
];

/// The engine's own, that every script can call.
pub fn natives<'a>() -> impl DoubleEndedIterator<Item = &'a Native> + Clone {
    TOPICS.iter().flat_map(|(_, natives)| *natives)
}

impl Native {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().and_then(|head| head.rsplit('.').next()).unwrap_or("")
    }

    /// A method's receiver comes first.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let (head, list) = self.signature.split_once('(').unwrap_or_default();
        let receiver = head.split_once('.').map(|(receiver, _)| receiver);
        receiver
            .into_iter()
            .chain(list.trim_end_matches(')').split(',').map(str::trim).filter(|name| !name.is_empty()))
    }

    pub fn is_registered(&self) -> bool {
        matches!(self.body, Body::Registered(_))
    }

    /// Whether its receiver is an entity.
    pub fn is_of_entities(&self) -> bool {
        ["e.", "a.", "m."].iter().any(|receiver| self.signature.starts_with(receiver))
    }

    pub(super) fn for_compiler(&self) -> Signature {
        // Those for tests step the game.
        let is_the_engines = self.is_registered()
            || natives().chain(INTRINSICS).any(|native| native.signature == self.signature);
        let is_far_reaching =
            !is_the_engines || matches!(self.body, Body::RunsScripts(_)) || self.name() == "tween";
        Signature { name: self.name(), arity: self.arity(), is_far_reaching }
    }

    pub fn arity(&self) -> RangeInclusive<usize> {
        self.parameters().filter(|name| !name.ends_with('?')).count()..=self.parameters().count()
    }

    #[inline]
    pub fn call(&self, host: &mut Host, values: &[Value]) -> Result<Value> {
        self.checked(host, values, |host, arguments| match &self.body {
            Body::BuiltIn(run) => run(host, arguments),
            Body::RunsScripts(begin) => begin(host, arguments)?.run(host).map(Option::unwrap_or_default),
            Body::Registered(run) => run(host, arguments),
        })
    }

    /// For one that runs scripts: does all but that.
    pub(super) fn begin(&self, host: &mut Host, values: &[Value]) -> Option<Result<Deliveries>> {
        let Body::RunsScripts(begin) = self.body else { return None };
        Some(self.checked(host, values, begin))
    }

    #[inline(always)]
    fn checked<T>(
        &self,
        host: &mut Host,
        values: &[Value],
        run: impl FnOnce(&mut Host, Arguments) -> Result<T>,
    ) -> Result<T> {
        let allowed = match (self.access, host.mode) {
            (Access::Changes, _) => host.check_may_change(),
            (Access::Reads, Mode::Load) => Err(only_declares()),
            (Access::Draws | Access::OnlyInDraw, Mode::Look) => Err(only_looks()),
            (Access::Draws, Mode::Load) => Err(not_drawing()),
            (Access::OnlyInDraw, Mode::Load | Mode::Play) => {
                Err(Fault::new("this works only while drawing").help("call it from `fn draw()`"))
            }
            _ => Ok(()),
        };
        if matches!(self.access, Access::Reads | Access::Changes) && host.easels.target().is_some() {
            host.update_painted_colliders();
        }
        let arguments = Arguments { values, options: self.options };
        let result = allowed.and_then(|()| host.spend(4)).and_then(|()| run(host, arguments));
        result.map_err(|fault| match self.name() {
            _ if fault.location.is_some() || !fault.stack.is_empty() => fault,
            "$wait" | "$wait_a_step" => fault.prefixed("`wait`"),
            name if name.starts_with('$') => fault,
            name => fault.prefixed(format!("`{name}`")),
        })
    }
}

/// One that was left off reads as `()`.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    values: &'a [Value],
    options: &'static [&'static str],
}

impl<'a> Arguments<'a> {
    pub fn at(self, index: usize) -> &'a Value {
        self.values.get(index).unwrap_or(&Value::Unit)
    }

    pub fn given(self, index: usize) -> Option<&'a Value> {
        self.values.get(index)
    }

    pub fn number(self, index: usize) -> Result<f64> {
        self.at(index).number()
    }

    pub fn text(self, index: usize) -> Result<&'a Text> {
        self.at(index).text()
    }

    #[inline(always)]
    pub fn color(self, host: &Host, index: usize) -> Result<Color> {
        self.at(index).color(host.palette())
    }

    /// The numbers at `index` and the one after it.
    pub fn point(self, index: usize) -> Result<Vec2> {
        Ok(vec2(self.number(index)?, self.number(index + 1)?))
    }

    /// Where an entity is in the world's list.
    pub fn index(self, host: &Host, index: usize) -> Result<usize> {
        host.world.entities.present(self.at(index).entity()?)
    }

    pub fn entity(self, host: &Host, index: usize) -> Result<&Entity> {
        Ok(&host.world.entities[self.index(host, index)?])
    }

    /// Not for moving it, or changing its shape or its tags.
    pub fn entity_mut(self, host: &mut Host, index: usize) -> Result<&mut Entity> {
        let index = self.index(host, index)?;
        Ok(host.world.entities.in_place(index))
    }

    pub fn options(self, index: usize) -> Result<Options<'a>> {
        let mut options = Options { given: SmallVec::new() };
        for (key, value) in
            self.given(index).map(Value::entries).transpose()?.into_iter().flat_map(Dict::iter)
        {
            let name = self.options.iter().find(|name| name.as_bytes() == key.as_bytes());
            options.given.push((name.ok_or_else(|| Fault::unknown("option", key, self.options))?, value));
        }
        Ok(options)
    }
}

/// A map of options, each of which the function has.
pub struct Options<'a> {
    given: SmallVec<[(&'static str, &'a Value); 6]>,
}

impl<'a> Options<'a> {
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    #[inline]
    pub fn get<T>(&self, name: &str, default: T, convert: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        let given = self.given.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        given.map_or(Ok(default), convert).map_err(|fault| fault.prefixed(format!("`{name}`")))
    }

    /// `None` if it is left out, or is `()`.
    pub fn color(&self, name: &str, palette: &Palette) -> Result<Option<Color>> {
        self.get(name, None, |color| color.some().map(|color| color.color(palette)).transpose())
    }

    pub fn number_in(&self, name: &str, default: f64, low: f64, high: f64) -> Result<f64> {
        self.get(name, default, |value| value.number_in(low, high))
    }
}

/// For a function with nothing to return.
pub fn done() -> Result<Value> {
    Ok(Value::Unit)
}
