//! What an entity has under way: timers, waits, tweens, a journey and attachments. All are plain data that name their
//! functions, so they survive reload and rewind.

use std::f64::consts::PI;

use smallvec::SmallVec;

use super::attachment::Attachment;
use super::{Catalogue, Entity, EntityId, ROUNDING, Symbol, Value};
use crate::fault::{Result, fail};
use crate::limits;
use crate::math::{Vec2, lerp};
use crate::raster::Palette;

#[derive(Clone, Default)]
pub struct Tasks {
    pub timers: Vec<Timer>,
    pub tweens: Vec<Tween>,
    pub travel: Option<Travel>,
    pub attachment: Option<Box<Attachment>>,
    /// What is attached to it, oldest first.
    pub children: Vec<EntityId>,
    /// While it is crushed: the solids that it is inside, each with the way that it pushed.
    pub crushers: Vec<(EntityId, Vec2)>,
}

impl Tasks {
    pub fn check_room(&self) -> Result<()> {
        if self.timers.len() + self.tweens.len() >= limits::TASKS_AN_ENTITY {
            fail!(
                "this entity has more timers, waits and tweens than the limit of {}",
                limits::TASKS_AN_ENTITY
            );
        }
        Ok(())
    }

    pub fn waits(&self) -> impl Iterator<Item = (&Timer, &Wait)> {
        self.timers.iter().filter_map(|timer| match &timer.task {
            Task::Resume(wait) => Some((timer, wait)),
            Task::Call(_) => None,
        })
    }

    /// The arguments of its timers and the locals of its waits.
    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.timers.iter().flat_map(|timer| {
            let (argument, frames) = match &timer.task {
                Task::Call(call) => (Some(&call.argument), &[][..]),
                Task::Resume(wait) => (None, &wait.frames[..]),
            };
            argument.into_iter().chain(frames.iter().map(|frame| &frame.locals))
        })
    }

    pub(super) fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let mut before = earlier.into_iter().flat_map(Self::values);
        size_of::<Self>()
            + self.values().map(|value| value.heap_bytes(before.next())).sum::<usize>()
            + size_of_val(&*self.timers)
            + 4 * size_of_val(&*self.tweens)
            + self.attachment.as_deref().map_or(0, size_of_val)
            + size_of_val(&*self.children)
    }
}

#[derive(Clone)]
pub struct Timer {
    pub steps_left: f64,
    /// It does not count down in the step that set it.
    pub set_in_step: u64,
    pub task: Task,
}

impl Timer {
    #[inline]
    pub fn count_down(&mut self, steps: f64) {
        let is_unscaled = matches!(self.task, Task::Resume(Wait { is_one_step: true, .. }));
        self.steps_left -= if is_unscaled { 1.0 } else { steps };
    }

    #[inline]
    pub fn is_due(&self) -> bool {
        self.steps_left < ROUNDING
    }
}

#[derive(Clone)]
pub enum Task {
    Call(Call),
    Resume(Wait),
}

#[derive(Clone)]
pub struct Call {
    pub function: Symbol,
    /// The script that set it, whose function of that name comes first.
    pub script: Symbol,
    pub argument: Value,
    pub interval: Option<u64>,
}

/// A function that has stopped at a `wait`, with the helpers that it was in.
#[derive(Clone)]
pub struct Wait {
    /// The innermost first.
    pub frames: SmallVec<[WaitFrame; 1]>,
    /// Whether it is for the next step, whatever the time scale.
    pub is_one_step: bool,
}

#[derive(Clone)]
pub struct WaitFrame {
    /// The number of the call that it stopped at, in the running version of the game.
    pub site: u32,
    /// Whether a local that could not be kept, and that nothing will use, was replaced by `()`.
    pub has_dropped_locals: bool,
    /// An array, or `()` for none.
    pub locals: Value,
}

impl WaitFrame {
    #[inline]
    pub fn at(site: u32) -> Self {
        Self { site, has_dropped_locals: false, locals: Value::Unit }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    pub target: Vec2,
    pub speed: f64,
}

pub type Easing = fn(f64) -> f64;

pub const EASINGS: [(&str, Easing); 7] = [
    ("linear", |t| t),
    ("in", |t| t * t),
    ("out", |t| t * (2.0 - t)),
    ("in_out", |t| t * t * (3.0 - 2.0 * t)),
    ("back", |t| 1.0 + (t - 1.0) * (t - 1.0) * (2.7 * (t - 1.0) + 1.7)),
    ("elastic", |t| 1.0 - libm::exp2(-10.0 * t) * libm::cos(6.5 * PI * t)),
    ("bounce", |t| 1.0 - (1.0 - t) * (1.0 - t) * libm::cos(3.5 * PI * t * t.sqrt()).abs()),
];

#[derive(Clone)]
pub struct Tween {
    /// Each property or field, with its first and last value.
    pub tracks: Vec<(Symbol, Value, Value)>,
    pub steps: f64,
    pub steps_done: f64,
    pub easing: Easing,
    /// The function to call at the end, and the script that named it.
    pub done: Option<(Symbol, Symbol)>,
}

impl Tween {
    /// Numbers, vectors and colours can be blended.
    pub fn blend(from: &Value, to: &Value, amount: f64, palette: &Palette) -> Result<Value> {
        Ok(match from {
            Value::Vec2(from) => (*from + (to.point()? - *from) * amount).into(),
            Value::Str(_) => from.color(palette)?.mixed(to.color(palette)?, amount).into(),
            _ => lerp(from.number()?, to.number()?, amount).into(),
        })
    }
}

impl Entity {
    /// Gives each tween that ends to `ended`.
    pub(super) fn advance_tweens(
        &mut self,
        steps: f64,
        catalogue: &Catalogue,
        mut ended: impl FnMut(&Tween),
    ) {
        let mut tweens = std::mem::take(&mut self.tasks_mut().tweens);
        tweens.retain_mut(|tween| {
            tween.steps_done += steps;
            let is_over = tween.steps_done > tween.steps - ROUNDING;
            let amount = (tween.easing)(tween.steps_done / tween.steps);
            for (name, from, to) in &tween.tracks {
                let value = if is_over {
                    Ok(to.clone())
                } else {
                    Tween::blend(from, to, amount, &catalogue.assets.palette)
                };
                // Both ends were checked at the start. An overshoot past what is allowed is skipped.
                let _ = value.and_then(|value| self.set(*name, &value, catalogue));
            }
            if is_over {
                ended(tween);
            }
            !is_over
        });
        self.tasks_mut().tweens = tweens;
    }
}
