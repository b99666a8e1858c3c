//! The strips along the bottom of the window: the timeline, and over it a number's plot and its last change.

use super::Status;
use super::pen::{COOL, DIM, EDGE, GOOD, PAPER, Pen, SAND, TEXT, WARM, short_number, wrap};
use crate::debug::Plot;
use crate::math::PixelRect;
use crate::raster::Color;
use crate::replay::Timeline;
use crate::world::Event;

/// The steps of history, laid along some pixels.
#[derive(Clone, Copy)]
pub struct Axis {
    area: PixelRect,
    first: u64,
    last: u64,
}

impl Axis {
    pub fn new(area: PixelRect, timeline: &Timeline) -> Self {
        let (first, last) = timeline.reachable_steps().into_inner();
        Self { area, first, last }
    }

    fn x_of(self, step: u64) -> i64 {
        let steps = step.clamp(self.first, self.last) - self.first;
        self.area.left
            + (steps as f64 * self.area.width().max(0) as f64 / (self.last - self.first).max(1) as f64) as i64
    }

    pub fn step_at(self, x: i64) -> u64 {
        let pixels = (x - self.area.left).clamp(0, self.area.width().max(0)) as u128;
        self.first
            + (pixels * u128::from(self.last - self.first)).div_ceil(self.area.width().max(1) as u128) as u64
    }
}

/// Returns the part that can be dragged.
pub fn draw_timeline(pen: &mut Pen, free: &mut PixelRect, timeline: &Timeline, status: Status) -> PixelRect {
    let step = timeline.step();
    let behind = (timeline.reachable_steps().end() - step) as f64 * timeline.latest.manifest.dt();
    let (state, keys) = match (status.is_paused, timeline.is_in_the_past()) {
        _ if status.stopped_at.is_some() => ("STOPPED", "F6 continue  F7 F8 step"),
        (true, true) => ("PAUSED", "F6 play on  Enter take over  F7 F8 step"),
        (true, false) => ("PAUSED", "F6 play  F7 back  F8 forward"),
        (false, true) => ("REPLAYING", "any key takes over  F6 pause"),
        (false, false) => ("PLAYING", "F6 pause  F7 back"),
    };
    let area = pen.strip_below(free, 2);
    let y = area.top + pen.margin;
    let bar = PixelRect {
        left: area.left + pen.margin,
        right: area.right - pen.margin,
        top: area.bottom - pen.line,
        ..area
    };
    let place = status.stopped_at.map_or_else(|| format!("-{behind:.2} s"), |place| format!("at {place}"));
    let used = pen.fitted(bar.left, y, bar.width(), &format!("{state}  step {step}  {place}"), WARM);
    pen.flush_right(bar.left + used + 2 * pen.column, bar.right, y, keys, DIM);

    let axis = Axis::new(bar, timeline);
    let at = axis.x_of(step);
    let track = PixelRect { top: bar.top + pen.line / 4, bottom: bar.bottom - pen.line / 2, ..bar };
    pen.list.fill_rect(track, DIM.faded(0.5));
    pen.list.fill_rect(PixelRect { right: at, ..track }, GOOD);
    for (step, _) in timeline.events().filter(|(_, event)| matches!(event, Event::Down(_))) {
        let left = axis.x_of(step);
        pen.list.fill_rect(PixelRect { left, right: left + 1, ..track }, Color::WHITE.faded(0.6));
    }
    pen.list.fill_rect(
        PixelRect { left: at - 2, right: at + 3, bottom: bar.bottom - pen.line / 4, ..bar },
        Color::WHITE,
    );
    bar
}

/// What the user has clicked in the panel.
pub struct Picked {
    pub target: crate::debug::Target,
    /// As it was called then. Its entity may since have gone.
    pub name: String,
    /// Only a number has one.
    pub plot: Option<Plot>,
    pub last_change: Option<LastChange>,
}

pub struct LastChange {
    pub text: String,
    /// The line of script, if it was one.
    pub source: Option<String>,
}

/// The parts of a [`Picked`]'s strip that can be clicked.
#[derive(Clone, Copy, Default)]
pub struct PickedAreas {
    pub whole: PixelRect,
    pub close: PixelRect,
    pub graph: PixelRect,
}

impl Picked {
    pub fn draw(
        &self,
        pen: &mut Pen,
        free: &mut PixelRect,
        timeline: &Timeline,
        pointer: [i64; 2],
    ) -> PickedAreas {
        let graph_lines = if self.plot.is_some() { (free.height() / pen.line / 6).clamp(2, 6) } else { 0 };
        let columns = (free.width() / pen.column - 2).max(2) as usize;
        let mut lines = Vec::new();
        if let Some(LastChange { text, source }) = &self.last_change {
            lines.extend(wrap(text, columns).into_iter().take(3).map(|line| (line, WARM)));
            lines.extend(source.clone().map(|line| (line, SAND)));
        }
        let whole = pen.strip_below(free, 1 + lines.len() as i64 + graph_lines);
        let left = whole.left + pen.margin;
        let right = whole.right - pen.margin;
        let mut y = whole.top + pen.margin * 2 / 3;

        let close = PixelRect { left: right - 2 * pen.column, bottom: y + pen.line, ..whole };
        pen.text(right - pen.column, y, "x", if close.contains(pointer[0], pointer[1]) { TEXT } else { DIM });
        let host = &timeline.host;
        let value = self.target.read(host).map_or("(not there)".into(), |value| match value {
            crate::world::Value::Float(number) => short_number(number),
            other => crate::debug::summary(host, &other),
        });
        let mut used = pen.fitted(left, y, close.left - left, &self.name, COOL);
        used += pen.fitted(left + used, y, close.left - left - used, &format!(" = {value}"), TEXT);
        let hint = if self.last_change.is_some() { "F4 the change before" } else { "F4 who changed this?" };
        let hint =
            if used + pen.width_of(hint) + 2 * pen.column < close.left - left { hint } else { "F4 who?" };
        pen.flush_right(left + used + pen.column, close.left - pen.column, y, hint, DIM);
        for (line, color) in &lines {
            y += pen.line;
            pen.fitted(left, y, right - left, line, *color);
        }

        let Some(plot) = &self.plot else { return PickedAreas { whole, close, graph: PixelRect::default() } };
        let graph = PixelRect { left, top: y + pen.line + pen.margin / 2, right, bottom: whole.bottom - 2 };
        draw_graph(pen, Axis::new(graph, timeline), plot, timeline.step(), pointer);
        PickedAreas { whole, close, graph }
    }
}

fn draw_graph(pen: &mut Pen, axis: Axis, plot: &Plot, present: u64, pointer: [i64; 2]) {
    let area = axis.area;
    let numbers = || plot.samples.values().flatten().copied();
    let Some((low, high)) = numbers().reduce(f64::min).zip(numbers().reduce(f64::max)) else { return };
    // Halved, so that the span of two huge numbers is still finite.
    let share =
        |number: f64| if high > low { (number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) } else { 0.5 };
    let y_of = |number: f64| area.bottom - 2 - (share(number) * (area.height() - 2) as f64) as i64;
    for y in [area.top, area.bottom - 1] {
        pen.list.fill_rect(PixelRect { top: y, bottom: y + 1, ..area }, EDGE.faded(0.6));
    }

    // A value holds until the next sample. A column of pixels with several shows all that they span.
    let mut spans = vec![None::<[i64; 2]>; area.width().max(0) as usize + 1];
    let mut previous: Option<(i64, i64)> = None;
    for (&step, number) in &plot.samples {
        let x = axis.x_of(step);
        let y = number.map(y_of);
        let held = previous.iter().flat_map(|&(from, y)| (from..=x).map(move |column| (column, y)));
        for (column, y) in held.chain(y.map(|y| (x, y))) {
            let span = spans[(column - area.left) as usize].get_or_insert([y, y]);
            *span = [span[0].min(y), span[1].max(y)];
        }
        previous = y.map(|y| (x, y));
    }
    let now = axis.x_of(present);
    for (x, span) in (area.left..).zip(spans) {
        let Some([top, bottom]) = span else { continue };
        let color = if x > now { COOL.faded(0.55) } else { COOL };
        pen.list.fill_rect(
            PixelRect { left: x, top: bottom, right: x + 1, bottom: area.bottom },
            color.faded(0.18),
        );
        pen.list
            .fill_rect(PixelRect { left: x, top, right: x + 1, bottom: bottom + 1 + pen.column / 7 }, color);
    }
    pen.list.fill_rect(PixelRect { left: now, right: now + 1, ..area }, Color::WHITE);

    let line = pen.line;
    let mut label = |x: i64, y: i64, text: &str, color: Color| {
        let x = x.min(area.right - pen.width_of(text) - 2);
        pen.list.fill_rect(PixelRect::sized(x, y, pen.width_of(text) + 2, pen.line), PAPER.faded(0.75));
        pen.text(x + 1, y, text, color);
    };
    let number = |number: f64| short_number(number).trim_end_matches(".0").to_owned();
    label(area.left, area.top + 1, &number(high), DIM);
    if high > low && area.height() >= 2 * line - 2 {
        label(area.left, area.bottom - line - 1, &number(low), DIM);
    }
    let pointed = plot.samples.range(..=axis.step_at(pointer[0])).next_back();
    if let Some((step, Some(value))) = pointed.filter(|_| area.contains(pointer[0], pointer[1])) {
        label(pointer[0] + line / 2, area.top + 1, &format!("step {step}: {}", number(*value)), TEXT);
    }
}
