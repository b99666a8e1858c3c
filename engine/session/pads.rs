//! Gamepads, from any driver, as events: which pad is which, and the sticks' dead zone.

use crate::math::{Vec2, vec2};
use crate::world::{Button, Event, PADS};

/// What a driver reports of one device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadChange {
    Connected,
    Disconnected,
    /// A button or trigger by its name, from 0 to 1.
    Control(&'static str, f64),
    /// The axis, 0 across or 1 down, of `stick`, `aim` or `dpad`, from -1 to 1.
    Axis(&'static str, usize, f64),
}

#[derive(Default)]
struct Pad {
    device: u64,
    sticks: Vec<(&'static str, Vec2)>,
    pushed: Vec<(Button, u8)>,
}

/// A pad keeps its number while it is connected, and a new one takes the lowest that is free.
#[derive(Default)]
pub struct Pads([Option<Pad>; PADS as usize]);

impl Pads {
    pub fn apply(&mut self, device: u64, change: PadChange, dead_zone: f64) -> Vec<Event> {
        let known = self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.device == device));
        let Some(slot) = known
            .or_else(|| self.0.iter().position(Option::is_none).filter(|_| change == PadChange::Connected))
        else {
            return Vec::new();
        };
        let pad = self.0[slot].get_or_insert_with(|| Pad { device, ..Pad::default() });
        let amounts: Vec<(String, f64)> = match change {
            PadChange::Control(name, amount) => vec![(name.into(), amount)],
            PadChange::Axis(name, axis, value) => {
                let old = pad
                    .sticks
                    .extract_if(.., |stick| stick.0 == name)
                    .next()
                    .map_or(Vec2::ZERO, |stick| stick.1);
                let stick = if axis == 0 { vec2(value, old.y) } else { vec2(old.x, value) };
                pad.sticks.push((name, stick));
                // The dead zone is round, and what lies beyond it is stretched to start from nothing.
                let reach = ((stick.length() - dead_zone) / (1.0 - dead_zone)).max(0.0);
                let stick = if name == "dpad" { stick } else { stick.normalized() * reach };
                [("left", -stick.x), ("right", stick.x), ("up", -stick.y), ("down", stick.y)]
                    .map(|(way, amount)| (format!("{name}_{way}"), amount))
                    .into()
            }
            PadChange::Connected | PadChange::Disconnected => {
                let let_go = self.0[slot]
                    .take_if(|_| change == PadChange::Disconnected)
                    .into_iter()
                    .flat_map(|pad| pad.pushed);
                let mut events: Vec<Event> = let_go.map(|(button, _)| Event::Up(button)).collect();
                events.push(Event::Pads(self.0.iter().flatten().count() as u8));
                return events;
            }
        };
        let changed = amounts.into_iter().filter_map(|(name, amount)| {
            let button = Button::of_pad(slot as u8, &name)?;
            let percent = (amount.clamp(0.0, 1.0) * 100.0).round() as u8;
            let old =
                pad.pushed.extract_if(.., |pushed| pushed.0 == button).next().map_or(0, |pushed| pushed.1);
            if percent > 0 {
                pad.pushed.push((button, percent));
            }
            (percent != old).then_some(match percent {
                0 => Event::Up(button),
                100 => Event::Down(button),
                _ => Event::Push(button, percent),
            })
        });
        changed.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::PadChange::*;
    use super::*;

    fn button(pad: u8, name: &str) -> Button {
        Button::of_pad(pad, name).unwrap()
    }

    #[test]
    fn a_stick_starts_from_nothing_at_the_edge_of_its_dead_zone() {
        let mut pads = Pads::default();
        pads.apply(7, Connected, 0.2);
        assert_eq!(pads.apply(7, Axis("stick", 0, -0.19), 0.2), []);
        assert_eq!(pads.apply(7, Axis("stick", 0, -0.6), 0.2), [Event::Push(button(0, "stick_left"), 50)]);
        assert_eq!(
            pads.apply(7, Axis("stick", 0, 1.0), 0.2),
            [Event::Up(button(0, "stick_left")), Event::Down(button(0, "stick_right"))]
        );
    }

    #[test]
    fn unplugging_lets_go_and_frees_the_number_while_others_keep_theirs() {
        let mut pads = Pads::default();
        assert_eq!(
            [10, 11].map(|device| pads.apply(device, Connected, 0.2)),
            [[Event::Pads(1)], [Event::Pads(2)]]
        );
        pads.apply(10, Control("a", 1.0), 0.2);
        assert_eq!(pads.apply(10, Disconnected, 0.2), [Event::Up(button(0, "a")), Event::Pads(1)]);
        pads.apply(12, Connected, 0.2);
        assert_eq!(
            [11, 12].map(|device| pads.apply(device, Control("b", 1.0), 0.2)),
            [[Event::Down(button(1, "b"))], [Event::Down(button(0, "b"))]]
        );
    }
}
