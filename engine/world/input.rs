//! Input as a step sees it. Events go in, in the order they happened, and each edge shows in exactly one step.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Button, ButtonSet};
use crate::math::{Vec2, vec2};

const MOST_WAITING: usize = 32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Down(Button),
    Up(Button),
    /// How far a stick or trigger is pushed, in percent. From 50 it counts as down.
    Push(Button, u8),
    Mouse(i64, i64),
    Wheel(i64),
    Typed(char),
    /// How many gamepads are connected.
    Pads(u8),
    /// The window lost focus.
    Blur,
    /// Rhai from the inspector, run before the step, with the entity of that serial as `this`.
    Eval(u64, String),
    /// The window has begun or ceased to fill the screen.
    Fullscreen(bool),
}

#[derive(Clone)]
pub struct Input {
    down: ButtonSet,
    went_down: ButtonSet,
    went_up: ButtonSet,
    pushed_percent: [u8; Button::COUNT],
    steps_held: [u32; Button::COUNT],
    /// Events for buttons that had already changed in their step.
    waiting: SmallVec<[(Button, u8); 16]>,
    pub mouse: Vec2,
    pub wheel: i64,
    pub typed: SmallVec<[char; 8]>,
    pub pads: u8,
    /// The last to go down in this step.
    pub last_button: Option<Button>,
    pub is_fullscreen: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            down: ButtonSet::default(),
            went_down: ButtonSet::default(),
            went_up: ButtonSet::default(),
            pushed_percent: [0; _],
            steps_held: [0; _],
            waiting: SmallVec::new(),
            mouse: Vec2::ZERO,
            wheel: 0,
            typed: SmallVec::new(),
            pads: 0,
            last_button: None,
            is_fullscreen: false,
        }
    }
}

impl Input {
    /// Starts a step.
    pub fn latch(&mut self, events: &[Event]) {
        self.went_down = ButtonSet::default();
        self.went_up = ButtonSet::default();
        self.wheel = 0;
        self.last_button = None;
        self.typed.clear();
        for button in self.down.iter() {
            self.steps_held[button.index()] = self.steps_held[button.index()].saturating_add(1);
        }
        for (button, percent) in std::mem::take(&mut self.waiting) {
            self.push(button, percent);
        }
        self.apply(events);
    }

    fn apply(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Down(button) => self.push(button, 100),
                Event::Up(button) => self.push(button, 0),
                Event::Push(button, percent) => self.push(button, percent),
                Event::Mouse(x, y) => self.mouse = vec2(x as f64, y as f64),
                Event::Wheel(notches) => self.wheel = self.wheel.saturating_add(notches),
                Event::Typed(c) => self.typed.push(c),
                Event::Pads(count) => self.pads = count,
                Event::Fullscreen(is_on) => self.is_fullscreen = is_on,
                Event::Blur => {
                    let Self { mouse, pads, is_fullscreen, .. } = *self;
                    *self = Self { mouse, pads, is_fullscreen, ..Self::default() };
                }
                Event::Eval(..) => {}
            }
        }
    }

    fn push(&mut self, button: Button, percent: u8) {
        let is_down = percent >= 50;
        let was_down = self.down.contains(button);
        let has_changed = self.went_down.contains(button) || self.went_up.contains(button);
        if has_changed && (is_down != was_down || self.waiting.iter().any(|&(waiting, _)| waiting == button))
        {
            // Taps that come faster than steps can show them would fall ever further behind.
            if self.waiting.iter().filter(|&&(waiting, _)| waiting == button).count() >= MOST_WAITING {
                self.waiting.retain(|&mut (waiting, _)| waiting != button);
            }
            return self.waiting.push((button, percent));
        }
        self.pushed_percent[button.index()] = percent;
        if is_down != was_down {
            self.down.set(button, is_down);
            self.steps_held[button.index()] = 0;
            self.last_button = is_down.then_some(button).or(self.last_button);
            (if is_down { &mut self.went_down } else { &mut self.went_up }).set(button, true);
        }
    }

    /// The buttons that are down, or will be once the waiting events have had their steps.
    pub fn held(&self) -> ButtonSet {
        let mut held = self.down;
        self.waiting.iter().for_each(|&(button, percent)| held.set(button, percent >= 50));
        held
    }

    pub fn pressed(&self, buttons: &ButtonSet) -> bool {
        self.down.meets(buttons)
    }

    pub fn triggered(&self, buttons: &ButtonSet) -> bool {
        self.went_down.meets(buttons)
    }

    pub fn released(&self, buttons: &ButtonSet) -> bool {
        self.went_up.meets(buttons) && !self.pressed(buttons)
    }

    /// When it goes down, after `delay` steps, and then every `interval`.
    pub fn repeated(&self, buttons: &ButtonSet, delay: u32, interval: u32) -> bool {
        let mut held = buttons
            .iter()
            .filter(|&button| self.down.contains(button))
            .map(|button| self.steps_held[button.index()]);
        held.any(|steps| steps == 0 || (steps >= delay && (steps - delay).is_multiple_of(interval)))
    }

    /// From 0 to 1.
    pub fn strength(&self, buttons: &ButtonSet) -> f64 {
        f64::from(buttons.iter().map(|button| self.pushed_percent[button.index()]).max().unwrap_or(0)) / 100.0
    }
}

/// Input as those that a freeze stops see it. To them the freeze and the step after it are one long step.
#[derive(Clone)]
pub struct LateInput {
    pub input: Input,
    /// Whether that long step is still going on.
    is_gathering: bool,
}

impl LateInput {
    /// However often a button is pressed, that is one press.
    fn gather(&mut self, event: &Event) {
        let input = &mut self.input;
        if let Event::Down(button) | Event::Push(button, 50..) = *event {
            let press =
                input.waiting.iter().position(|&(waiting, percent)| waiting == button && percent >= 50);
            if let Some(kept) = press.map(|press| press + 1).or(input.went_down.contains(button).then_some(0))
            {
                let later = SmallVec::<[_; 16]>::from_iter(input.waiting.drain(kept..));
                input.waiting.extend(later.into_iter().filter(|&(waiting, _)| waiting != button));
            }
        }
        input.apply(std::slice::from_ref(event));
    }

    /// `prompt` is the input that has no delay, before it has had these events.
    pub(super) fn latch(late: &mut Option<Box<Self>>, prompt: &Input, is_frozen: bool, events: &[Event]) {
        late.take_if(|late| !late.is_gathering && late.input.waiting == prompt.waiting);
        if is_frozen && late.is_none() {
            *late = Some(Box::new(Self { input: prompt.clone(), is_gathering: false }));
        }
        if let Some(late) = late {
            match std::mem::replace(&mut late.is_gathering, is_frozen) {
                true => events.iter().for_each(|event| late.gather(event)),
                false => late.input.latch(events),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each step: `T` triggered, `P` only pressed, `R` released, `.` nothing.
    fn story(steps: &[&[Event]]) -> String {
        let mut input = Input::default();
        let set = ButtonSet::from_iter([space()]);
        let mark = |events: &&[Event]| {
            input.latch(events);
            match (input.triggered(&set), input.pressed(&set), input.released(&set)) {
                (true, true, false) => 'T',
                (false, true, false) => 'P',
                (false, false, true) => 'R',
                (false, false, false) => '.',
                _ => '?',
            }
        };
        steps.iter().map(mark).collect()
    }

    fn space() -> Button {
        Button::key("space").unwrap()
    }

    #[test]
    fn taps_shorter_than_a_step_are_each_seen() {
        let down = Event::Down(space());
        let up = Event::Up(space());
        assert_eq!(story(&[&[down.clone(), up.clone(), down, up], &[], &[], &[], &[]]), "TRTR.");
    }

    #[test]
    fn a_key_that_the_system_repeats_for_300_steps_triggers_once() {
        assert_eq!(story(&[&[Event::Down(space())][..]; 300]), format!("T{}", "P".repeat(299)));
    }

    #[test]
    fn losing_focus_lets_go_without_a_release() {
        assert_eq!(story(&[&[Event::Down(space())], &[Event::Blur], &[], &[Event::Up(space())]]), "T...");
    }

    #[test]
    fn repeats_come_after_a_delay_and_then_evenly() {
        let mut input = Input::default();
        let set = ButtonSet::from_iter([space()]);
        let repeats = (0..35).filter(|_| {
            input.latch(&[Event::Down(space())]);
            input.repeated(&set, 18, 6)
        });
        assert_eq!(Vec::from_iter(repeats), [0, 18, 24, 30]);
    }
}
