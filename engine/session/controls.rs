//! Sorts what the user does into the engine's own keys, the inspector's, and the game's.

use super::pads::Pads;
use super::{Capture, Command, Direction, Effect, PadChange, Session, SessionKind, Stale, State, UserInput};
use crate::inspector::{Request, Status, Timings};
use crate::schema::Section;
use crate::script::Profile;
use crate::world::manifest::GameKeys;
use crate::world::{Button, ButtonSet, Event};

/// How the controls physically stand, whatever the game has been told.
#[derive(Default)]
pub struct Controls {
    pub is_unfocused: bool,
    /// Whether the game has had every live event since it last caught up.
    pub is_game_up_to_date: bool,
    held: ButtonSet,
    pads: Pads,
    /// The last events for the pointer, in game pixels, the number of gamepads, and the window.
    pointer: Option<Event>,
    pad_count: Option<Event>,
    fullscreen: Option<Event>,
}

fn is_on_a_pad(button: Button) -> bool {
    button.name().starts_with("pad")
}

/// The keys that switch to an editor.
fn is_modifier(button: Button) -> bool {
    ["alt", "ctrl", "super", "shift", "tab"].iter().any(|modifier| button.name().ends_with(modifier))
}

impl Controls {
    /// The system repeats a key that is held, and releases one that went down elsewhere.
    fn changes_nothing(&self, event: &Event) -> bool {
        match *event {
            Event::Down(button) => self.held.contains(button) && !is_on_a_pad(button),
            Event::Up(button) => !self.held.contains(button) && !is_on_a_pad(button),
            Event::Mouse(..) => self.pointer.as_ref() == Some(event),
            _ => false,
        }
    }

    /// Returns the button that has just gone down, if one has.
    fn note(&mut self, event: &Event) -> Option<Button> {
        match *event {
            Event::Down(button) | Event::Push(button, 50..) if self.held.contains(button) => {}
            Event::Down(button) | Event::Push(button, 50..) => {
                self.held.set(button, true);
                self.is_unfocused &= is_on_a_pad(button);
                return Some(button);
            }
            Event::Up(button) | Event::Push(button, _) => self.held.set(button, false),
            Event::Mouse(..) => self.pointer = Some(event.clone()),
            Event::Pads(_) => self.pad_count = Some(event.clone()),
            Event::Fullscreen(_) => self.fullscreen = Some(event.clone()),
            Event::Blur => {
                self.held = ButtonSet::default();
                self.is_unfocused = true;
            }
            Event::Wheel(_) | Event::Typed(_) | Event::Eval(..) => {}
        }
        None
    }
}

impl Session {
    pub fn receive(&mut self, input: UserInput) {
        match input {
            _ if self.has_ended() => {}
            UserInput::Event(event) => self.receive_event(event),
            UserInput::Pad(device, change) => self.receive_pad(device, change),
            UserInput::Focused => {
                self.controls.is_unfocused = false;
                self.display.invalidate(Stale::Overlay);
            }
            UserInput::Resized(size) => self.display.resize(size),
            UserInput::Uncovered => self.display.invalidate(Stale::Overlay),
        }
    }

    fn receive_pad(&mut self, device: u64, change: PadChange) {
        let dead_zone = match self.game() {
            Some(game) => game.manifest.dead_zone,
            None => GameKeys::defaults().map_or(0.0, |keys| keys.dead_zone),
        };
        for event in self.controls.pads.apply(device, change, dead_zone) {
            self.pass_to_game(event);
        }
    }

    fn receive_event(&mut self, event: Event) {
        if self.inspector.is_open || !matches!(event, Event::Mouse(..)) {
            self.display.invalidate(Stale::Overlay);
        }
        if let Event::Down(button) | Event::Up(button) = event
            && self.is_engine_key(button)
        {
            let is_down = matches!(event, Event::Down(_));
            if self.controls.held.contains(button) != is_down {
                self.controls.held.set(button, is_down);
                self.engine_key(&button.name(), is_down);
            }
            return;
        }
        let view = self.viewport();
        let timeline = self.timeline.as_ref().filter(|_| self.config.kind == SessionKind::Development);
        let status = Status { timeline, is_paused: self.is_halted(), ..Status::default() };
        match (self.inspector.offer(&event, status, view), event) {
            (Some(Some(Request::Seek(step))), _) => self.run_command(Command::Seek(step)),
            (Some(Some(Request::Evaluate(code))), _) => self.run_command(Command::Evaluate(code)),
            (Some(Some(Request::LastChange)), _) => self.run_command(Command::FindLastChange),
            (Some(Some(Request::Select)), _) => self.trace_trail(),
            (Some(None), _) => {}
            (None, Event::Mouse(x, y)) => {
                let [x, y] = view.to_game(x, y);
                self.pass_to_game(Event::Mouse(x, y));
            }
            (None, event) => self.pass_to_game(event),
        }
    }

    fn is_engine_key(&self, button: Button) -> bool {
        match button.name().as_str() {
            "f9" | "f11" | "f12" => {
                matches!(self.config.kind, SessionKind::Development | SessionKind::Exported)
            }
            "f1" | "f2" | "f3" | "f5" | "f6" | "f7" | "f8" | "f10" => {
                self.config.kind == SessionKind::Development
            }
            _ => false,
        }
    }

    fn engine_key(&mut self, key: &str, is_down: bool) {
        match key {
            "f7" | "f8" if !is_down => self.run_command(Command::StopScrubbing),
            _ if !is_down => {}
            "f1" => self.inspector.is_open ^= true,
            "f2" => self.inspector.shows_outlines ^= true,
            "f3" => self.toggle_timings(),
            "f5" => self.run_command(Command::Restart),
            "f6" if self.is_halted() => self.run_command(Command::Resume),
            "f6" => self.run_command(Command::Pause),
            "f7" => self.run_command(Command::StartScrubbing(Direction::Back)),
            "f8" => self.run_command(Command::StartScrubbing(Direction::Forward)),
            "f9" => self.effects.push(Effect::Capture(Capture::Clip)),
            "f10" => self.effects.push(Effect::Capture(Capture::Test)),
            "f11" => {
                let is_on = self.controls.fullscreen == Some(Event::Fullscreen(true));
                self.effects.push(Effect::Fullscreen(!is_on));
            }
            "f12" => self.effects.push(Effect::Capture(Capture::Screenshot)),
            _ => {}
        }
    }

    fn toggle_timings(&mut self) {
        let Some(timeline) = &mut self.timeline else { return };
        let turns_on = self.inspector.timings.is_none();
        let clock = self.config.stopwatch.clone();
        self.inspector.timings = turns_on.then(Timings::default);
        timeline.host.profile =
            turns_on.then(|| Profile { clock, phases: Vec::new(), behaviours: Vec::new() });
    }

    fn pass_to_game(&mut self, event: Event) {
        if self.controls.changes_nothing(&event) {
            return;
        }
        let pressed = self.controls.note(&event);
        if event == Event::Blur && matches!(self.state, State::Scrubbing(_)) {
            self.set_state(State::Paused);
        }
        if let Some(button) = pressed
            && self.takes_press(button)
        {
            return;
        }
        let is_running = self.is_running();
        match &self.timeline {
            Some(timeline) if !timeline.is_in_the_past() && (is_running || event == Event::Blur) => {
                self.pacer.push(event)
            }
            _ => self.controls.is_game_up_to_date = false,
        }
    }

    /// What a press means while the game is not live. Returns true if the game must never hear of it.
    fn takes_press(&mut self, button: Button) -> bool {
        let is_running = self.is_running();
        let is_halted = self.is_halted();
        let Some(timeline) = &mut self.timeline else {
            if button.name() == "escape" {
                self.end();
            }
            return true;
        };
        if is_running {
            if timeline.is_in_the_past() && !is_modifier(button) {
                timeline.take_over();
            }
        } else if is_halted && button.name() == "enter" {
            self.controls.held.set(button, false);
            self.run_command(Command::TakeOver);
            return true;
        } else if timeline.latest.manifest.quit_buttons_with(&timeline.host.world.rebindings).contains(button)
        {
            self.end();
        }
        false
    }

    /// After a pause or a replay, tells the game how the controls now stand.
    pub(super) fn catch_up_with_controls(&mut self) {
        let Some(timeline) = &self.timeline else { return };
        let was_up_to_date = self.controls.is_game_up_to_date;
        self.controls.is_game_up_to_date = !timeline.is_in_the_past();
        if was_up_to_date || timeline.is_in_the_past() {
            return;
        }
        let mut input = timeline.host.world.input.clone();
        input.latch(&self.pacer.pending);
        let believed = input.held();
        let held =
            ButtonSet::from_iter(self.controls.held.iter().filter(|&button| !self.is_engine_key(button)));
        let let_go = believed.iter().filter(|&button| !held.contains(button)).map(Event::Up);
        let pressed = held.iter().filter(|&button| !believed.contains(button)).map(Event::Down);
        let others = [&self.controls.pointer, &self.controls.pad_count, &self.controls.fullscreen]
            .into_iter()
            .flatten()
            .cloned();
        self.pacer.pending.extend(let_go.chain(pressed).chain(others));
    }
}
