//! All that the engine draws over a game: errors, notices, the timeline, outlines, timings, and the
//! panel with its console. It works in window pixels, so it is legible at any size of game.

mod console;
mod marks;
mod panel;
mod pen;
mod rows;
#[cfg(test)]
mod tests;
mod text_box;
mod time_bar;
mod timings;

use self::console::Console;
use self::panel::Panel;
use self::pen::{DIM, GOOD, PAPER, Pen, TEXT, TROUBLE, WARM};
use self::rows::Role;
use self::time_bar::{Axis, LastChange, Picked, PickedAreas, draw_timeline};
pub use self::timings::Timings;
use crate::debug::{Plot, Stop, Target, literal};
use crate::fault::{Fault, Result};
use crate::math::{PixelRect, Vec2, vec2};
use crate::raster::{DrawList, Presentation, Viewport};
use crate::replay::Timeline;
use crate::script::Host;
use crate::world::{EntityId, Event, Value};

/// What the user has asked of the run.
#[derive(Debug, PartialEq)]
pub enum Request {
    Evaluate(String),
    Seek(u64),
    Select,
    /// To go back to the step that last changed what is picked.
    LastChange,
}

/// What the run is doing, as far as the overlay must show.
#[derive(Clone, Copy, Default)]
pub struct Status<'a> {
    pub timeline: Option<&'a Timeline>,
    pub is_paused: bool,
    /// Where a debugger has stopped.
    pub stopped_at: Option<&'a str>,
    pub is_unfocused: bool,
    /// Each with a line on what happens next.
    pub fault: Option<(&'a Fault, &'a str)>,
    pub findings: &'a [Fault],
}

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    pub shows_outlines: bool,
    pub timings: Option<Timings>,
    pub selected: Option<EntityId>,
    /// Where the selected entity will go: before the last change, and now.
    pub trails: [Vec<Vec2>; 2],
    pub notice: Option<String>,
    /// It shows whenever no notice does.
    pub trouble: Option<String>,
    console: Console,
    panel: Panel,
    picked: Option<Picked>,
    picked_areas: PickedAreas,
    pointer: [i64; 2],
    scrubber: PixelRect,
    is_scrubbing: bool,
    /// What the open panels left of the window, when they were last drawn.
    room: Option<PixelRect>,
    fonts: pen::Fonts,
}

impl Inspector {
    pub fn log(&mut self, code: &str, outcome: &Result<String>) {
        self.console.log(code, outcome);
    }

    /// The entities of the last run have gone, and so has its history.
    pub fn begin_run(&mut self) {
        self.selected = None;
        self.picked = None;
    }

    pub fn room_for_game(&self) -> Option<PixelRect> {
        self.room
    }

    pub fn picked(&self) -> Option<&Target> {
        self.picked.as_ref().map(|picked| &picked.target)
    }

    /// One that is in sight.
    pub fn plot(&self) -> Option<&Plot> {
        self.picked.as_ref().filter(|_| self.is_open)?.plot.as_ref()
    }

    pub fn plot_mut(&mut self) -> Option<&mut Plot> {
        self.picked.as_mut()?.plot.as_mut()
    }

    /// With no stop, there was none.
    pub fn show_last_change(&mut self, stop: Option<&Stop>) {
        let Some(picked) = &mut self.picked else { return };
        let text = stop
            .and_then(Stop::explanation)
            .unwrap_or_else(|| "Nothing changed it before this, as far back as history goes.".into());
        let line = stop
            .and_then(Stop::location)
            .map(|location| format!("{} | {}", location.line, location.source_line.trim()));
        picked.last_change = Some(LastChange { text, source: line });
    }

    fn select(&mut self, entity: Option<EntityId>) -> Request {
        self.selected = entity;
        self.trails = Default::default();
        self.panel.scroll = 0;
        self.panel.has_focus = false;
        Request::Select
    }

    /// Whether it takes the keyboard.
    pub fn is_typing(&self) -> bool {
        self.is_open && (self.console.has_focus || self.panel.has_focus)
    }

    /// Offers it an event, with the pointer in window pixels. `Some` means that it took the event.
    pub fn offer(&mut self, event: &Event, status: Status, view: Viewport) -> Option<Option<Request>> {
        let timeline = status.timeline?;
        let name =
            if let Event::Down(button) | Event::Up(button) = event { button.name() } else { String::new() };
        let [x, y] = self.pointer;
        Some(match (event, name.as_str()) {
            (&Event::Mouse(x, y), _) => {
                self.pointer = [x, y];
                Some(
                    self.is_scrubbing
                        .then(|| Request::Seek(Axis::new(self.scrubber, timeline).step_at(x)))?,
                )
            }
            (Event::Up(_), "mouse_left") if self.is_scrubbing => {
                self.is_scrubbing = false;
                Some(Request::Select)
            }
            (Event::Down(_), "mouse_left")
                if self.is_open || status.is_paused || self.scrubber.contains(x, y) =>
            {
                self.click(timeline, view)
            }
            (&Event::Wheel(notches), _) if self.is_open && self.panel.area.contains(x, y) => {
                self.panel.turn_wheel(x, y, notches).map(Request::Evaluate)
            }
            (&Event::Wheel(notches), _) if self.is_open && self.console.area.contains(x, y) => {
                self.console.scroll_up(3 * notches as isize);
                None
            }
            // At any other time the key is the game's.
            (Event::Down(_), "f4") if self.is_open && self.picked.is_some() => Some(Request::LastChange),
            (Event::Down(_), "tab") if self.is_open => {
                self.console.has_focus ^= true;
                self.panel.has_focus = false;
                None
            }
            (&Event::Typed(c), _) if self.is_typing() => {
                if self.panel.has_focus { &mut self.panel.filter } else { &mut self.console.line }
                    .type_char(c);
                None
            }
            (Event::Down(_), key) if self.is_open && self.panel.has_focus => self.press_in_filter(key),
            (Event::Down(_), key) if self.is_typing() => self.console.press(key).map(Request::Evaluate),
            _ => return None,
        })
    }

    fn press_in_filter(&mut self, key: &str) -> Option<Request> {
        match key {
            "enter" | "numpad_enter" => {
                let first = self
                    .panel
                    .rows
                    .iter()
                    .find_map(|row| if let Role::Entity(id) = row.role { Some(id) } else { None });
                return Some(self.select(first));
            }
            "escape" => {
                self.panel.filter = Default::default();
                self.panel.has_focus = false;
            }
            _ => self.panel.filter.press(key),
        }
        None
    }

    fn click(&mut self, timeline: &Timeline, view: Viewport) -> Option<Request> {
        let [x, y] = self.pointer;
        let is_in = |area: PixelRect| self.is_open && area.contains(x, y);
        if self.scrubber.contains(x, y) || is_in(self.picked_areas.graph) {
            self.is_scrubbing = true;
            return Some(Request::Seek(Axis::new(self.scrubber, timeline).step_at(x)));
        }
        if is_in(self.picked_areas.whole) {
            let closes = is_in(self.picked_areas.close);
            self.picked.take_if(|_| closes);
            return None;
        }
        let is_in_panel = is_in(self.panel.area);
        self.console.has_focus = is_in(self.console.area);
        self.panel.has_focus = false;
        if is_in_panel {
            return self.click_panel(timeline);
        }
        let [x, y] = view.to_game(x, y);
        (!self.console.has_focus)
            .then(|| self.select(pick(&timeline.host, vec2(x as f64, y as f64), self.selected)))
    }

    fn click_panel(&mut self, timeline: &Timeline) -> Option<Request> {
        let [x, y] = self.pointer;
        let host = &timeline.host;
        if y < self.panel.first_top {
            let was_listing = self.selected.is_none_or(|id| host.world.entities.get(id).is_none());
            let request = self.select(None);
            self.panel.has_focus = was_listing;
            return Some(request);
        }
        let row = self.panel.row_at(y)?.clone();
        let is_on_value = x >= self.panel.values_left;
        match (&row.role, &row.value) {
            (&Role::Entity(id), _) => return Some(self.select(Some(id))),
            (_, &Some(Value::Entity(id))) if is_on_value && row.is_open.is_some() => {
                return Some(self.select(Some(id)));
            }
            (Role::More, _) => self.panel.branches.show_more(&row.id),
            (_, Some(value))
                if is_on_value && row.is_writable && !matches!(value, Value::Array(_) | Value::Map(_)) =>
            {
                self.console.propose(&row.id, &literal(host, value))
            }
            _ if row.is_open.is_some() => self.panel.branches.toggle(&row.id),
            _ => {}
        }
        // Opening a branch is browsing, and must not take away a plot.
        let target = row
            .target
            .filter(|target| self.picked() != Some(target) && (row.is_open.is_none() || is_on_value))?;
        let is_number = row.value.is_some_and(|value| value.as_float().is_some());
        let plot = is_number.then(|| Plot::new(target.clone(), timeline));
        self.picked = Some(Picked { name: target.name(host), target, plot, last_change: None });
        None
    }

    /// Adds to `overlay`, which covers the window. While the inspector is open, the game moves aside for it.
    pub fn draw(&mut self, overlay: &mut DrawList, presentation: Presentation, status: Status) {
        let [width, height] = overlay.size();
        let mut free = overlay.view();
        let mut pen = Pen::new(overlay, &self.fonts, width, height);
        self.scrubber = PixelRect::default();
        self.room = None;
        if let Some(timeline) = status.timeline {
            let host = &timeline.host;
            let picked = self.picked.as_ref().filter(|_| self.is_open);
            if status.is_paused || timeline.is_in_the_past() || self.plot().is_some() {
                self.scrubber = draw_timeline(&mut pen, &mut free, timeline, status);
            }
            self.picked_areas = picked
                .map(|picked| picked.draw(&mut pen, &mut free, timeline, self.pointer))
                .unwrap_or_default();
            if self.is_open {
                let target = picked.map(|picked| &picked.target);
                // Beside the panel, a narrow window would leave the console no room for a line.
                let is_narrow = free.width() < 80 * pen.column;
                if is_narrow {
                    self.console.draw(&mut pen, &mut free);
                }
                self.panel.draw(&mut pen, &mut free, host, self.selected, target, self.pointer);
                if !is_narrow {
                    self.console.draw(&mut pen, &mut free);
                }
                self.room = Some(free);
            }
            let view = Presentation { room: self.room, ..presentation }
                .viewport(host.game.manifest.size, [width, height]);
            pen.list.set_clip(Some(view.area.clipped(free)));
            let mut marks = marks::Marks { pen: &mut pen, host, view };
            if self.shows_outlines {
                marks.colliders();
                marks.left_by_scripts();
            }
            if let Some(selected) = self.selected.filter(|_| self.is_open || status.is_paused) {
                marks.selection(selected, if status.is_paused { &self.trails } else { &[] });
            }
            pen.list.set_clip(None);
        }
        if let Some((fault, next)) = status.fault {
            pen.banner(&mut free, &[(&fault.to_string(), TEXT), (next, WARM)], TROUBLE);
        } else if let Some((first, rest)) = status.findings.split_first() {
            let more = if rest.is_empty() {
                String::new()
            } else {
                format!("and {} more, listed in the terminal", rest.len())
            };
            // A cure of many lines would hide the game.
            let mut first = first.clone();
            if let Some((start, _)) = first.help.as_deref().and_then(|help| help.split_once('\n')) {
                first.help = Some(format!("{start} see the terminal"));
            }
            pen.banner(&mut free, &[(&first.to_string(), WARM), (&more, DIM)], PAPER);
        }
        if let Some(timings) = &self.timings {
            timings.draw(&mut pen, &mut free);
        }
        let waiting =
            status.is_unfocused.then_some("paused until this window has focus").filter(|_| !status.is_paused);
        if let Some(notice) = self.notice.as_deref().or(waiting) {
            pen.toast(free, notice, GOOD);
        } else if let Some(trouble) = &self.trouble {
            pen.toast(free, trouble, pen::BAD);
        }
    }
}

/// The smallest thing under a point of the screen; clicking again goes on to the next.
fn pick(host: &Host, point: Vec2, current: Option<EntityId>) -> Option<EntityId> {
    let under = host.world.entities.iter().filter_map(|entity| {
        let visible = entity
            .shared
            .visual_bounds()
            .map(|visible| crate::collision::Piece::placed_box(visible, &entity.transform()).bounds());
        let bounds = visible.filter(|_| entity.visible).unwrap_or_else(|| entity.body().bounds()).grown(2.0);
        let point = if entity.shared.screen { point } else { host.world.camera.to_world(point) };
        bounds
            .meets(crate::math::Rect::between(point, point))
            .then(|| (bounds.size().x * bounds.size().y, entity.id))
    });
    let mut under: Vec<(f64, EntityId)> = under.collect();
    under.sort_by(|a, b| a.0.total_cmp(&b.0));
    let next = under.iter().position(|&(_, id)| Some(id) == current).map_or(0, |at| at + 1);
    under.get(next).map(|&(_, id)| id)
}
