//! Seeded random play, and the shortening of a run that ended in a fault.

use std::rc::Rc;

use crate::fault::Fault;
use crate::math::Rng;
use crate::replay::Recording;
use crate::script::{Argument, Game};
use crate::world::{Button, ButtonSet, Event};

pub struct Monkey {
    rng: Rng,
    /// Those that the game names, less those that would quit it.
    buttons: Vec<Button>,
    held: ButtonSet,
    screen: [i64; 2],
}

impl Monkey {
    pub fn new(game: &Game, seed: u64) -> Self {
        let bindings = &game.manifest.bindings;
        let mut names: Vec<String> =
            ["left", "right", "up", "down", "space", "enter", "mouse_left"].map(String::from).into();
        for (_, mention, _) in (0..game.scripts.len()).flat_map(|script| game.outline(script).mentions) {
            names.extend(
                mention.key_arguments().into_iter().flatten().filter_map(Argument::text).map(String::from),
            );
        }
        let named: ButtonSet = names
            .iter()
            .filter_map(|name| bindings.get(name).ok())
            .chain([bindings.bound()])
            .flat_map(ButtonSet::iter)
            .collect();
        let is_wanted = |button: &Button| {
            !game.manifest.quit_buttons.contains(*button)
                && !["pad3", "pad4"].iter().any(|pad| button.name().starts_with(pad))
        };
        let screen = game.manifest.size.map(|side| side as i64);
        Self {
            rng: Rng::stream(seed, 1),
            buttons: named.iter().filter(is_wanted).collect(),
            held: ButtonSet::default(),
            screen,
        }
    }

    /// The events of one step.
    pub fn events(&mut self) -> Vec<Event> {
        let rng = &mut self.rng;
        let mut events = Vec::new();
        for button in self.held.iter().filter(|_| rng.fraction() < 0.06) {
            self.held.set(button, false);
            events.push(Event::Up(button));
        }
        match rng.int(0, 999) {
            0..200 if !self.buttons.is_empty() => {
                let button = *rng.pick(&self.buttons);
                self.held.set(button, true);
                events.push(Event::Down(button));
            }
            200..300 => {
                events.push(Event::Mouse(rng.int(-8, self.screen[0] + 8), rng.int(-8, self.screen[1] + 8)))
            }
            300..305 => events.push(Event::Typed(*rng.pick(&['a', 'Z', ' ', '7', 'é', '星']))),
            305..310 => events.push(Event::Wheel(rng.int(-2, 2))),
            310 => events.push(Event::Blur),
            _ => {}
        }
        events
    }
}

/// Drops ever smaller stretches of time, and then of events, for as long as the same fault comes.
pub fn shorten(
    game: &Rc<Game>,
    recording: &Recording,
    fault: &Fault,
    report: impl Fn(&Recording),
) -> Recording {
    const STEPS_TO_SPEND: u64 = 2_000_000;
    let mut best = recording.clone();
    let mut spent = 0;
    let mut attempt = |best: &mut Recording, events: Vec<(u64, Event)>| {
        let mut shorter = Recording::new(&best.start());
        events.into_iter().for_each(|(step, event)| shorter.push(step, event));
        shorter.steps = best.steps;
        spent += best.length() + 100;
        let Some(Err((step, found))) = (spent < STEPS_TO_SPEND).then(|| shorter.play(game)) else {
            return false;
        };
        let is_same = found.location == fault.location;
        if is_same {
            shorter.truncate(step + 1, 0);
            shorter.steps = Some(step + 1);
            *best = shorter;
            report(best);
        }
        is_same
    };
    let halvings = |length: u64| {
        std::iter::successors(Some(length), |width| Some(width / 2)).take_while(|&width| width > 0)
    };
    for width in halvings(recording.length()).filter(|&width| width >= recording.length() / 16) {
        let mut from = 0;
        while from + width <= best.length() {
            let before = best.length();
            let kept = best.events().filter(|(step, _)| !(from..from + width).contains(step));
            let events = kept
                .map(|(step, event)| (if step < from { step } else { step - width }, event.clone()))
                .collect();
            from += if attempt(&mut best, events) && best.length() < before { 0 } else { width };
        }
    }
    for width in halvings(best.events().count() as u64).map(|width| width as usize) {
        let mut from = 0;
        while from < best.events().count() {
            let kept = best.events().enumerate().filter(|(index, _)| !(from..from + width).contains(index));
            let events = kept.map(|(_, (step, event))| (step, event.clone())).collect();
            from += if attempt(&mut best, events) { 0 } else { width };
        }
    }
    best
}
