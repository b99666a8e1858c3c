//! How much time a step brings: all of it, a share in slow motion, or none in a pause or a freeze.

use super::Entity;

/// Sums of scaled steps are not exact, and a sum that is short by less than this has arrived.
pub const ROUNDING: f64 = 1e-6;

/// Slower than this, a step's motion is lost in the tolerances of collision.
const SLOWEST_MOTION: f64 = 1e-3;

#[derive(Clone)]
pub struct Clock {
    /// Scaled, with pauses and freezes left out.
    pub played_steps: f64,
    /// As a script last set it. It takes hold in the next step.
    pub wanted_scale: f64,
    /// Those that are still to come.
    pub frozen_steps: u64,
    scale: f64,
    is_frozen: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { played_steps: 0.0, wanted_scale: 1.0, frozen_steps: 0, scale: 1.0, is_frozen: false }
    }
}

impl Clock {
    pub fn begin_step(&mut self) {
        self.scale = self.wanted_scale;
        self.is_frozen = self.frozen_steps > 0;
        self.frozen_steps -= u64::from(self.is_frozen);
    }

    pub fn is_frozen(&self) -> bool {
        self.is_frozen
    }

    /// For a new scene.
    pub fn return_to_full_speed(&mut self) {
        *self = Self { played_steps: self.played_steps, ..Self::default() };
    }

    pub(super) fn pace(&self, is_paused: bool) -> Pace {
        let is_stopped = is_paused || self.is_frozen;
        let steps = if is_stopped { 0.0 } else { self.scale };
        let whole = |played: f64| (played + ROUNDING).floor();
        let whole_steps = (whole(self.played_steps + steps) - whole(self.played_steps)) as u32;
        Pace { is_paused, is_stopped, steps, whole_steps }
    }
}

/// The time that this step brings. Whatever is *exempt*, by `run_when_paused`, always gets one whole step.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub is_paused: bool,
    /// By a pause or a freeze.
    pub is_stopped: bool,
    steps: f64,
    whole_steps: u32,
}

impl Pace {
    #[inline(always)]
    pub fn steps(self, is_exempt: bool) -> f64 {
        if is_exempt { 1.0 } else { self.steps }
    }

    #[inline(always)]
    pub fn steps_of(self, entity: &Entity) -> f64 {
        self.steps(entity.shared.run_when_paused)
    }

    /// For what counts only whole steps. Over time they add up to the same.
    pub fn whole_steps_of(self, entity: &Entity) -> u32 {
        if entity.shared.run_when_paused { 1 } else { self.whole_steps }
    }

    /// Whether it makes no difference what is exempt.
    #[inline(always)]
    pub fn is_full_speed(self) -> bool {
        self.steps == 1.0
    }

    /// Whether only what is exempt moves and collides.
    #[inline(always)]
    pub fn is_motionless(self) -> bool {
        self.steps < SLOWEST_MOTION
    }

    /// Whether time keeps it from moving and colliding.
    pub fn holds_still(self, entity: &Entity) -> bool {
        self.is_motionless() && !entity.shared.run_when_paused
    }
}
