//! All that the engine draws over a game: errors, notices, the timeline, outlines, timings, and the
//! panel with its console. It works in window pixels, so it is legible at any size of game.

mod console;
mod marks;
mod panel;
mod pen;
mod timings;

use self::console::Console;
use self::panel::{Panel, Row};
use self::pen::{DIM, GOOD, PAPER, Pen, TEXT, TROUBLE, WARM};
pub use self::timings::Timings;
use crate::fault::Fault;
use crate::math::{PixelRect, Vec2, vec2};
use crate::raster::{Color, DrawList, Viewport};
use crate::replay::Timeline;
use crate::script::Host;
use crate::world::{EntityId, Event};

/// What the user has asked of the run.
#[derive(Debug, PartialEq)]
pub enum Request {
    Evaluate(String),
    Seek(u64),
    Select,
}

/// What the run is doing, as far as the overlay must show.
#[derive(Clone, Copy, Default)]
pub struct Status<'a> {
    pub timeline: Option<&'a Timeline>,
    pub is_paused: bool,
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
    pointer: [i64; 2],
    scrubber: PixelRect,
    is_scrubbing: bool,
    fonts: pen::Fonts,
}

impl Inspector {
    pub fn log(&mut self, line: String, is_fault: bool) {
        self.console.log(line, is_fault);
    }

    fn select(&mut self, entity: Option<EntityId>) -> Request {
        self.selected = entity;
        self.trails = Default::default();
        self.panel.scroll = 0;
        Request::Select
    }

    /// Whether it takes the keyboard.
    pub fn is_typing(&self) -> bool {
        self.is_open && self.console.has_focus
    }

    /// Offers it an event, with the pointer in window pixels. `Some` means that it took the event.
    pub fn offer(&mut self, event: &Event, status: Status, view: Viewport) -> Option<Option<Request>> {
        let timeline = status.timeline?;
        let has_pointer = self.is_open || status.is_paused;
        let name =
            if let Event::Down(button) | Event::Up(button) = event { button.name() } else { String::new() };
        let [x, y] = self.pointer;
        let scrub = |bar: PixelRect, x: i64| {
            let (first, last) = timeline.reachable_steps().into_inner();
            Request::Seek(
                first
                    + ((x - bar.left).clamp(0, bar.width()) as u64 * (last - first))
                        .div_ceil(bar.width().max(1) as u64),
            )
        };
        Some(match (event, name.as_str()) {
            (&Event::Mouse(x, y), _) => {
                self.pointer = [x, y];
                Some(self.is_scrubbing.then(|| scrub(self.scrubber, x))?)
            }
            (Event::Up(_), "mouse_left") if self.is_scrubbing => {
                self.is_scrubbing = false;
                Some(Request::Select)
            }
            (Event::Down(_), "mouse_left") if self.scrubber.contains(x, y) => {
                self.is_scrubbing = true;
                Some(scrub(self.scrubber, x))
            }
            (Event::Down(_), "mouse_left") if self.is_open && self.console.area.contains(x, y) => {
                self.console.has_focus = true;
                None
            }
            (Event::Down(_), "mouse_left") if self.is_open && self.panel.area.contains(x, y) => {
                match self.panel.row_at(y) {
                    Some(&Row { entity: entity @ Some(_), .. }) => Some(self.select(entity)),
                    row => {
                        if let Some(row) = row {
                            self.console.propose(&row.path, &row.value);
                        }
                        None
                    }
                }
            }
            (Event::Down(_), "mouse_left") if has_pointer => {
                let [x, y] = view.to_game(x, y);
                Some(self.select(pick(&timeline.host, vec2(x as f64, y as f64), self.selected)))
            }
            (&Event::Wheel(notches), _) if self.is_open && self.panel.area.contains(x, y) => {
                self.panel.turn_wheel(x, y, notches).map(Request::Evaluate)
            }
            (Event::Down(_), "tab") if self.is_open => {
                self.console.has_focus ^= true;
                None
            }
            (&Event::Typed(c), _) if self.is_typing() => {
                self.console.type_char(c);
                None
            }
            (Event::Down(_), key) if self.is_typing() => self.console.press(key).map(Request::Evaluate),
            _ => return None,
        })
    }

    /// Adds to `overlay`, which covers a window that shows the game in `view`.
    pub fn draw(&mut self, overlay: &mut DrawList, view: Viewport, status: Status) {
        let [width, height] = overlay.size();
        let mut free = overlay.view();
        let mut pen = Pen::new(overlay, &self.fonts, width, height);
        self.scrubber = PixelRect::default();
        if let Some(timeline) = status.timeline {
            let host = &timeline.host;
            let mut marks = marks::Marks { list: pen.list, host, view };
            if self.shows_outlines {
                marks.colliders();
            }
            if let Some(selected) = self.selected.filter(|_| self.is_open || status.is_paused) {
                marks.selection(selected, if status.is_paused { &self.trails } else { &[] });
            }
            if status.is_paused || timeline.is_in_the_past() {
                self.scrubber = draw_timeline(&mut pen, &mut free, timeline, status.is_paused);
            }
            if self.is_open {
                self.console.draw(&mut pen, &mut free);
                self.panel.draw(&mut pen, &mut free, host, self.selected, self.pointer);
            }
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

/// Returns the part that can be dragged.
fn draw_timeline(pen: &mut Pen, free: &mut PixelRect, timeline: &Timeline, is_paused: bool) -> PixelRect {
    let (first, last) = timeline.reachable_steps().into_inner();
    let step = timeline.step();
    let behind = (last - step) as f64 * timeline.latest.manifest.dt();
    let (state, keys) = match (is_paused, timeline.is_in_the_past()) {
        (true, true) => ("PAUSED", "F6 play on  Enter take over  F7 F8 step"),
        (true, false) => ("PAUSED", "F6 play  F7 back  F8 forward"),
        (false, _) => ("REPLAYING", "any key takes over  F6 pause"),
    };
    let area = pen.strip_below(free, 2);
    let text_top = area.top + pen.margin;
    let bar = PixelRect {
        left: area.left + pen.margin,
        right: area.right - pen.margin,
        top: area.bottom - pen.line,
        ..area
    };
    let used =
        pen.text(area.left + pen.margin, text_top, &format!("{state}  step {step}  -{behind:.2} s   "), WARM);
    pen.text(area.left + pen.margin + used, text_top, keys, DIM);

    let at =
        |step: u64| bar.left + ((step - first) * bar.width().max(0) as u64 / (last - first).max(1)) as i64;
    let track = PixelRect { top: bar.top + pen.line / 4, bottom: bar.bottom - pen.line / 2, ..bar };
    pen.list.fill_rect(track, DIM.faded(0.5));
    pen.list.fill_rect(PixelRect { right: at(step), ..track }, GOOD);
    for (step, _) in timeline.events().filter(|(_, event)| matches!(event, Event::Down(_))) {
        pen.list
            .fill_rect(PixelRect { left: at(step), right: at(step) + 1, ..track }, Color::WHITE.faded(0.6));
    }
    pen.list.fill_rect(
        PixelRect { left: at(step) - 2, right: at(step) + 3, bottom: bar.bottom - pen.line / 4, ..bar },
        Color::WHITE,
    );
    bar
}
