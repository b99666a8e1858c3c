//! Sorts what the user does into the engine's own keys, the inspector's, and the game's.

use std::rc::Rc;
use std::time::Instant;

use super::{Clip, GameSource, Message, Order, Session};
use crate::inspector::{Request, Status, Timings};
use crate::platform::desktop::capture;
use crate::script::Profile;
use crate::world::{Button, ButtonSet, Event};

/// How long F7 or F8 is held before it runs on by itself.
const SCRUB_DELAY: f64 = 0.25;
const TRAIL_SECONDS: usize = 10;

#[derive(Default)]
pub struct Controls {
    /// The way that time is being scrubbed, for how many seconds, and the part of a step that is owed.
    scrub: Option<(i64, f64, f64)>,
    /// The pointer in game pixels, and the gamepads that are connected.
    pointer: Option<Event>,
    pads: Option<Event>,
    /// Whether the game has had every live event since the last time it was brought up to date.
    is_told: bool,
}

impl Controls {
    pub fn is_scrubbing(&self) -> bool {
        self.scrub.is_some()
    }

    pub fn stop_scrubbing(&mut self) {
        self.scrub = None;
    }

    pub fn forget_told(&mut self) {
        self.is_told = false;
    }
}

impl Session<'_> {
    /// An exported game keeps only the keys that a player would want.
    pub(super) fn has_tools(&self) -> bool {
        !matches!(self.source, GameSource::Attached(_))
    }

    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Input(event) => self.input(event),
            Message::Focused => (self.is_unfocused, self.needs_showing) = (false, true),
            Message::Resized(size) => (self.window_size, self.needs_showing) = (Some(size), true),
            Message::Pad(device, change) => {
                let dead_zone =
                    self.timeline.as_ref().map_or(0.2, |timeline| timeline.latest.manifest.dead_zone);
                self.pads
                    .apply(device, change, dead_zone)
                    .into_iter()
                    .for_each(|event| self.pass_to_game(event));
            }
            Message::FilesChanged => self.load(),
            Message::Uncovered => self.needs_showing = true,
            Message::Shown(overlay) => self.overlay = Some(overlay),
            Message::Closed => self.is_over = true,
        }
    }

    fn input(&mut self, event: Event) {
        self.needs_showing |= self.inspector.is_open || !matches!(event, Event::Mouse(..));
        if let Event::Down(button) | Event::Up(button) = event
            && self.is_engine_key(button)
        {
            let is_down = matches!(event, Event::Down(_));
            if self.held.contains(button) != is_down {
                self.held.set(button, is_down);
                self.engine_key(&button.name(), is_down);
            }
            return;
        }
        let status = Status {
            timeline: self.timeline.as_ref(),
            is_paused: self.is_paused || self.run_fault.is_some(),
            ..Status::default()
        };
        let view = self.view();
        match (self.inspector.offer(&event, status, view), event) {
            (Some(request), _) => request.into_iter().for_each(|request| self.grant(request)),
            (None, Event::Mouse(x, y)) => {
                let [x, y] = view.to_game(x, y);
                if self.controls.pointer != Some(Event::Mouse(x, y)) {
                    self.pass_to_game(Event::Mouse(x, y));
                }
            }
            (None, event) => self.pass_to_game(event),
        }
    }

    fn is_engine_key(&self, button: Button) -> bool {
        match button.name().as_str() {
            "f9" | "f11" | "f12" => true,
            "f1" | "f2" | "f3" | "f5" | "f6" | "f7" | "f8" | "f10" => self.has_tools(),
            _ => false,
        }
    }

    fn engine_key(&mut self, key: &str, is_down: bool) {
        let timeline = self.timeline.as_mut();
        let inspector = &mut self.inspector;
        match (key, timeline) {
            ("f7" | "f8", _) if !is_down => {
                self.controls.stop_scrubbing();
                self.trace_trail(false);
            }
            _ if !is_down => {}
            ("f1", _) => inspector.is_open ^= true,
            ("f2", _) => inspector.shows_outlines ^= true,
            ("f3", Some(timeline)) => {
                inspector.timings = inspector.timings.is_none().then(Timings::default);
                let started = Instant::now();
                let clock = Rc::new(move || started.elapsed().as_secs_f64());
                timeline.host.profile = inspector.timings.is_some().then(|| Profile {
                    clock,
                    phases: Vec::new(),
                    behaviours: Vec::new(),
                });
            }
            ("f5", _) => self.restart(),
            ("f6", _) => self.is_paused = self.run_fault.take().is_none() && !self.is_paused,
            ("f7" | "f8", _) => {
                let way = if key == "f7" { -1 } else { 1 };
                self.controls.scrub = Some((way, 0.0, 0.0));
                self.move_in_time(way);
            }
            ("f9", Some(timeline)) if self.clip.is_none() => {
                let outcome = Clip::start(timeline).map(|clip| self.clip = Some(clip));
                self.announce(outcome.map(|()| "saving the last ten seconds...".into()));
            }
            ("f10", Some(timeline)) => {
                let outcome = capture::keep_as_test(timeline, self.source.folder());
                self.announce(outcome);
            }
            ("f11", _) => drop(self.orders.send(Order::ToggleFullscreen)),
            ("f12", Some(timeline)) => {
                let outcome = capture::screenshot(&timeline.latest, &self.picture);
                self.announce(outcome);
            }
            _ => {}
        }
        self.refresh_look();
    }

    fn pass_to_game(&mut self, event: Event) {
        let mut pressed = None;
        match event {
            // The system repeats a key that is held.
            Event::Down(button) if self.held.contains(button) && !button.name().starts_with("pad") => return,
            Event::Up(button) if !self.held.contains(button) && !button.name().starts_with("pad") => return,
            Event::Down(button) | Event::Push(button, 50..) => {
                pressed = Some(button).filter(|_| !self.held.contains(button));
                self.held.set(button, true);
            }
            Event::Up(button) | Event::Push(button, _) => self.held.set(button, false),
            Event::Mouse(..) => self.controls.pointer = Some(event.clone()),
            Event::Pads(_) => self.controls.pads = Some(event.clone()),
            Event::Blur => {
                self.held = ButtonSet::default();
                self.is_unfocused = true;
                self.controls.scrub = None;
            }
            _ => {}
        }
        let name = pressed.map(Button::name).unwrap_or_default();
        self.is_unfocused &= pressed.is_none() || name.starts_with("pad");
        let is_playing = self.is_playing();
        let Some(timeline) = &mut self.timeline else { return self.is_over |= name == "escape" };

        // The keys that switch to an editor must not take over.
        let is_modifier =
            ["alt", "ctrl", "super", "shift", "tab"].iter().any(|modifier| name.ends_with(modifier));
        if is_playing && timeline.is_in_the_past() && pressed.is_some() && !is_modifier {
            timeline.take_over();
        } else if !is_playing && name == "enter" && (self.is_paused || self.run_fault.is_some()) {
            timeline.take_over();
            // The game never hears of this press.
            pressed.into_iter().for_each(|enter| self.held.set(enter, false));
            self.is_paused = false;
            self.run_fault = None;
            self.controls.is_told = false;
            return self.refresh_look();
        }
        self.is_over |= !is_playing
            && pressed.is_some_and(|button| timeline.latest.manifest.quit_buttons.contains(button));
        if !timeline.is_in_the_past() && (is_playing || event == Event::Blur) {
            self.pacer.push(event);
        } else {
            self.controls.is_told = false;
        }
    }

    /// After a pause or a replay, tells the game how the controls now stand.
    pub(super) fn catch_up_with_controls(&mut self) {
        let Some(timeline) = &self.timeline else { return };
        if timeline.is_in_the_past() {
            self.controls.is_told = false;
        } else if !std::mem::replace(&mut self.controls.is_told, true) {
            let mut believed = timeline.host.world.input.clone();
            believed.latch(&self.pacer.pending);
            let believed = believed.held();
            let held = ButtonSet::from_iter(self.held.iter().filter(|&button| !self.is_engine_key(button)));
            let let_go = believed.iter().filter(|&button| !held.contains(button)).map(Event::Up);
            let pressed = held.iter().filter(|&button| !believed.contains(button)).map(Event::Down);
            let others = [&self.controls.pointer, &self.controls.pads].into_iter().flatten().cloned();
            self.pacer.pending.extend(let_go.chain(pressed).chain(others));
        }
    }

    fn grant(&mut self, request: Request) {
        let Some(timeline) = &mut self.timeline else { return };
        match request {
            Request::Seek(step) => self.seek(step),
            Request::Select => self.trace_trail(false),
            Request::Evaluate(code) => {
                match timeline.evaluate(self.inspector.selected.map_or(0, |id| id.serial()), &code) {
                    Ok(result) => self
                        .inspector
                        .log(if result == "()" { code } else { format!("{code}  ->  {result}") }, false),
                    Err(fault) => self
                        .inspector
                        .log(format!("{}  {}", fault.message, fault.help.as_deref().unwrap_or("")), true),
                }
                self.send_out();
                self.needs_drawing = true;
                self.needs_painting = true;
                self.trace_trail(true);
            }
        }
    }

    fn seek(&mut self, step: u64) {
        let outcome = self.timeline.as_mut().map_or(Ok(()), |timeline| timeline.seek(step));
        self.is_paused = true;
        self.run_fault = None;
        self.controls.is_told = false;
        self.needs_drawing = true;
        self.needs_painting = true;
        self.pacer.pending.clear();
        outcome.err().into_iter().for_each(|fault| self.stop_on(fault));
    }

    fn move_in_time(&mut self, steps: i64) {
        let Some(timeline) = &mut self.timeline else { return };
        if steps < 0 || timeline.is_in_the_past() {
            let target = timeline.step().saturating_add_signed(steps);
            return self.seek(target);
        }
        // At the present, going forward makes a new step with whatever is held.
        self.is_paused = true;
        self.run_fault = None;
        self.catch_up_with_controls();
        let events = std::mem::take(&mut self.pacer.pending);
        self.timeline
            .as_mut()
            .map(|timeline| timeline.advance(&events))
            .into_iter()
            .for_each(|outcome| self.after_step(outcome));
    }

    /// Scrubbing starts at the game's own speed, and gets faster the longer it goes on.
    pub(super) fn scrub(&mut self, elapsed: f64) {
        let (Some((way, held_for, owed)), Some(timeline)) = (&mut self.controls.scrub, &self.timeline) else {
            return;
        };
        let elapsed = if *held_for == 0.0 { 1e-6 } else { elapsed.min(0.1) };
        *held_for += elapsed;
        if *held_for > SCRUB_DELAY {
            *owed += elapsed * f64::from(timeline.latest.manifest.fps) * (1.0 + *held_for).min(8.0);
        }
        let steps = *way * *owed as i64;
        *owed = owed.fract();
        if steps != 0 {
            self.move_in_time(steps);
        }
    }

    /// Works out where the selected entity will go. After a change, the old trail is kept beside it.
    pub(super) fn trace_trail(&mut self, is_after_change: bool) {
        let started = Instant::now();
        let mut trail = Vec::new();
        if let (Some(timeline), Some(id), true) = (&self.timeline, self.inspector.selected, self.is_paused)
            && let Ok(mut future) = timeline.future()
        {
            let longest = TRAIL_SECONDS * timeline.latest.manifest.fps as usize;
            while let Some(entity) = future.host.world.entities.get(id) {
                trail.push(entity.position);
                if trail.len() > longest || started.elapsed().as_millis() > 100 || !future.advance() {
                    break;
                }
            }
        }
        let before = std::mem::replace(&mut self.inspector.trails[1], trail);
        self.inspector.trails[0] = if is_after_change { before } else { Vec::new() };
        self.needs_showing = true;
    }
}
