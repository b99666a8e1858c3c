//! Where a step's time goes, by phase and by behaviour, and which lines run in Rhai's slow interpreter.

use super::pen::{BAD, DIM, PAPER, Pen, TEXT, WARM};
use crate::math::PixelRect;
use crate::raster::Color;
use crate::script::Host;

#[derive(Default)]
pub struct Timings {
    lines: Vec<(String, Color)>,
    steps: u32,
}

impl Timings {
    /// Call it after each step. Every half second of them it takes the host's totals.
    pub fn count_step(&mut self, host: &mut Host) {
        self.steps += 1;
        let Some(profile) = host.profile.as_mut().filter(|_| self.steps * 2 >= host.game.manifest.fps) else {
            return;
        };
        let line = |name: &str, seconds: f64| {
            (format!("{name:<20.20}{:>8.3}", seconds * 1000.0 / f64::from(self.steps)), TEXT)
        };
        let mut lines =
            vec![(format!("{:<19}ms a step", format!("{} entities", host.world.entities.len())), WARM)];
        lines.extend(profile.phases.drain(..).map(|(phase, seconds)| line(phase, seconds)));
        lines.push(("behaviours".into(), WARM));
        profile.behaviours.sort_by(|a, b| b.1.total_cmp(&a.1));
        lines.extend(
            profile
                .behaviours
                .drain(..)
                .take(8)
                .map(|(name, seconds)| line(&host.game.catalogue.symbols.name(name), seconds)),
        );
        let slow = host.game.slow_lines();
        if !slow.is_empty() {
            lines.push(("not compiled".into(), BAD));
        }
        lines.extend(slow.iter().take(6).map(|(location, reason)| {
            (format!("{}:{} {reason}", location.file.rsplit('/').next().unwrap_or(""), location.line), DIM)
        }));
        self.lines = lines;
        self.steps = 0;
    }

    pub fn draw(&self, pen: &mut Pen, free: &mut PixelRect) {
        let waiting = [("timing the next steps...".into(), DIM)];
        let lines = if self.lines.is_empty() { &waiting[..] } else { &self.lines };
        let width = (lines.iter().map(|(line, _)| line.len() as i64).max().unwrap_or(0) * pen.column)
            .min(free.width() - 2 * pen.margin);
        pen.list.fill_rect(
            PixelRect::sized(
                free.left,
                free.top,
                width + 2 * pen.margin,
                lines.len() as i64 * pen.line + 2 * pen.margin,
            ),
            PAPER,
        );
        for ((line, color), row) in lines.iter().zip(0..) {
            pen.fitted(free.left + pen.margin, free.top + pen.margin + row * pen.line, width, line, *color);
        }
    }
}
