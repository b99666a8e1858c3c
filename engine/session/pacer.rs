//! Turns frames of any length into steps of one length, and hands each event to exactly one step.

use crate::world::Event;

/// A machine that falls further behind than this plays in slow motion.
const MOST_SECONDS_OWED: f64 = 0.1;

#[derive(Default)]
pub struct Pacer {
    seconds_owed: f64,
    pub pending: Vec<Event>,
}

impl Pacer {
    pub fn pass(&mut self, seconds: f64, dt: f64) {
        self.seconds_owed = (self.seconds_owed + seconds).min(MOST_SECONDS_OWED.max(2.0 * dt));
    }

    /// Whether a step is due, which is then no longer owed.
    pub fn take_step(&mut self, dt: f64) -> bool {
        let is_due = self.wait(dt) < 1e-9;
        if is_due {
            self.seconds_owed -= dt;
        }
        is_due
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.pending)
    }

    /// The seconds until the next step.
    pub fn wait(&self, dt: f64) -> f64 {
        (dt - self.seconds_owed).max(0.0)
    }

    pub fn push(&mut self, event: Event) {
        // Only the pointer's last place in a step can be seen.
        self.pending.pop_if(|last| matches!((&*last, &event), (Event::Mouse(..), Event::Mouse(..))));
        self.pending.push(event);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Button, ButtonSet, Input};

    const DT: f64 = 1.0 / 60.0;

    #[test]
    fn ten_seconds_are_600_steps_at_any_frame_rate() {
        for rate in [48, 60, 144] {
            let mut pacer = Pacer::default();
            let mut steps = 0_i32;
            for _ in 0..10 * rate {
                pacer.pass(1.0 / f64::from(rate), DT);
                steps += std::iter::from_fn(|| pacer.take_step(DT).then_some(())).count() as i32;
            }
            assert!((steps - 600).abs() <= 1, "{steps} steps at {rate} Hz");
        }
    }

    #[test]
    fn a_press_triggers_in_one_step_whether_its_frame_runs_three_or_none() {
        let mut pacer = Pacer::default();
        let mut input = Input::default();
        let [a, b] = ["a", "b"].map(|name| Button::key(name).unwrap());
        let mut frame = |press: Option<Button>, steps: f64| {
            if let Some(button) = press {
                pacer.push(Event::Down(button));
            }
            pacer.pass(steps * DT, DT);
            let mut triggers = |events: &[Event]| {
                input.latch(events);
                [a, b].map(|button| u8::from(input.triggered(&ButtonSet::from_iter([button]))))
            };
            Vec::from_iter(std::iter::from_fn(|| pacer.take_step(DT).then(|| triggers(&pacer.take_events()))))
        };
        assert_eq!(frame(Some(a), 3.1), [[1, 0], [0, 0], [0, 0]]);
        assert!(frame(Some(b), 0.3).is_empty());
        assert_eq!(frame(None, 2.0), [[0, 1], [0, 0]]);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let mut pacer = Pacer::default();
        pacer.pass(5.0, DT);
        assert_eq!(std::iter::from_fn(|| pacer.take_step(DT).then_some(())).count(), 6);
    }
}
