//! Shapes as runs of pixels. Only the rows inside the clip are visited, so size costs nothing.

use std::ops::Range;

use smallvec::SmallVec;

use crate::math::{PixelRect, Vec2, pixel};

#[derive(Clone, Debug)]
pub enum Shape {
    /// Both ends are drawn, unless `open`: then the last is left for the next line of an outline.
    Line {
        from: [i64; 2],
        to: [i64; 2],
        open: bool,
    },
    Circle {
        centre: [i64; 2],
        radius: f64,
        filled: bool,
    },
    /// Indexes the draw list's points. A pixel is filled when its centre is inside.
    Polygon(Range<usize>),
}

impl Shape {
    /// Calls `span` with each row and its columns, which it must still clip sideways.
    #[inline(always)]
    pub fn spans(&self, points: &[Vec2], clip: PixelRect, mut span: impl FnMut(i64, Range<i64>)) {
        match *self {
            Self::Line { from, to, open } => line(from, to, open, clip, |x, y| span(y, x..x + 1)),
            Self::Circle { centre: [x, y], radius, filled } => {
                for row in clip.top..clip.bottom {
                    let Some(outer) = half_width(radius, row - y) else { continue };
                    // The outline is every pixel of the disc that has a neighbour outside it.
                    let inner = half_width(radius, (row - y).abs() + 1).map(|next| next.min(outer - 1));
                    match inner.filter(|&inner| !filled && inner >= 0) {
                        None => span(row, x - outer..x + outer + 1),
                        Some(inner) => {
                            span(row, x - outer..x - inner);
                            span(row, x + inner + 1..x + outer + 1);
                        }
                    }
                }
            }
            Self::Polygon(ref corners) => {
                for row in clip.top..clip.bottom {
                    for [left, right] in crossings(&points[corners.clone()], row as f64 + 0.5).as_chunks().0 {
                        span(row, *left..*right);
                    }
                }
            }
        }
    }
}

fn half_width(radius: f64, rows_from_centre: i64) -> Option<i64> {
    let rise = rows_from_centre as f64;
    let squared = radius * (radius + 1.0) - rise * rise;
    (squared >= 0.0).then(|| pixel(squared.sqrt()))
}

/// The first column to the right of each edge that crosses height `y`, in order.
fn crossings(corners: &[Vec2], y: f64) -> SmallVec<[i64; 16]> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut columns: SmallVec<[i64; 16]> = edges
        .filter(|(a, b)| (a.y <= y) != (b.y <= y))
        .map(|(a, b)| -pixel(0.5 - (a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))))
        .collect();
    columns.sort_unstable();
    columns
}

#[inline(always)]
fn line(from: [i64; 2], to: [i64; 2], open: bool, clip: PixelRect, mut plot: impl FnMut(i64, i64)) {
    let along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
    let across = 1 - along;
    // Walking from the lower end makes a line the same in both directions.
    let (low, high) = if from[along] <= to[along] { (from, to) } else { (to, from) };
    let length = i128::from((high[along] - low[along]).max(1));
    let rise = i128::from(high[across] - low[across]);
    let visible = [clip.left..clip.right, clip.top..clip.bottom];
    for major in low[along].max(visible[along].start)..(high[along] + 1).min(visible[along].end) {
        let risen = (2 * rise * i128::from(major - low[along]) + length).div_euclid(2 * length);
        let minor = low[across] + risen as i64;
        if visible[across].contains(&minor) && !(open && major == to[along]) {
            if along == 0 { plot(major, minor) } else { plot(minor, major) }
        }
    }
}
