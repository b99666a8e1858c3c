//! Shapes as runs of pixels. Only the rows inside the clip are visited, so size costs nothing.

use std::ops::Range;

use smallvec::SmallVec;

use crate::math::{PixelRect, Vec2, pixel, vec2};

/// How much of a round shape is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    Filled,
    /// So many pixels wide, inwards.
    Width(f64),
}

/// The directions from one to another, counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    pub from: Vec2,
    pub to: Vec2,
    pub is_over_half: bool,
}

impl Sector {
    fn holds(&self, way: Vec2) -> bool {
        // With y down, a counter-clockwise turn has a negative cross product.
        let is_past_start = self.from.cross(way) <= 1e-9;
        let is_before_end = way.cross(self.to) <= 1e-9;
        if self.is_over_half {
            is_past_start || is_before_end
        } else {
            is_past_start && is_before_end && way.dot(self.from + self.to) >= -1e-9
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Both ends are drawn, unless `open`: then the last is left for the next line of an outline.
    Line {
        from: [i64; 2],
        to: [i64; 2],
        open: bool,
    },
    Ellipse {
        centre: [i64; 2],
        radii: Vec2,
        outline: Outline,
        sector: Option<Box<Sector>>,
    },
    /// Indexes the draw list's points. A pixel is filled when its centre is inside.
    Polygon(Range<usize>),
    /// All within `reach` of the lines from each of those points to the next.
    Stroke {
        points: Range<usize>,
        reach: f64,
    },
}

/// Takes a row and its columns, which it must still clip sideways.
type Span<'a> = &'a mut dyn FnMut(i64, Range<i64>);

impl Shape {
    /// Gives `span` each pixel once.
    #[inline(always)]
    pub fn spans(&self, points: &[Vec2], clip: PixelRect, mut span: impl FnMut(i64, Range<i64>)) {
        match *self {
            Self::Line { from, to, open } => line(from, to, open, clip, |x, y| span(y, x..x + 1)),
            Self::Ellipse { centre, radii, outline, sector: None } => {
                ellipse(centre, radii, outline, clip, span)
            }
            Self::Ellipse { centre, radii, outline, sector: Some(ref sector) } => {
                arc(centre, radii, outline, sector, clip, &mut span)
            }
            Self::Polygon(ref corners) => {
                for row in clip.top..clip.bottom {
                    for [left, right] in crossings(&points[corners.clone()], row as f64 + 0.5).as_chunks().0 {
                        span(row, *left..*right);
                    }
                }
            }
            Self::Stroke { points: ref path, reach } => stroke(&points[path.clone()], reach, clip, &mut span),
        }
    }
}

#[inline(always)]
fn ellipse(
    [x, y]: [i64; 2],
    radii: Vec2,
    outline: Outline,
    clip: PixelRect,
    mut span: impl FnMut(i64, Range<i64>),
) {
    for row in clip.top..clip.bottom {
        let Some(outer) = half_width(radii, row - y) else { continue };
        let inner = match outline {
            Outline::Filled => None,
            Outline::Width(width) => {
                // The thinnest outline is every pixel of the disc that has a neighbour outside it.
                let thinnest = half_width(radii, (row - y).abs() + 1).map(|next| next.min(outer - 1));
                let hole = radii - Vec2::ONE * width;
                match width {
                    ..=1.0 => thinnest,
                    _ if hole.x.min(hole.y) < 0.0 => None,
                    _ => thinnest.min(half_width(hole, row - y)),
                }
            }
        };
        match inner.filter(|&inner| inner >= 0) {
            None => span(row, x - outer..x + outer + 1),
            Some(inner) => {
                span(row, x - outer..x - inner);
                span(row, x + inner + 1..x + outer + 1);
            }
        }
    }
}

/// Each radius counts as half a pixel more, so that the ends are not lone dots.
fn half_width(radii: Vec2, rows_from_centre: i64) -> Option<i64> {
    let rise = rows_from_centre as f64;
    let [across, down] = [radii.x, radii.y].map(|radius| radius * (radius + 1.0));
    let squared = down - rise * rise;
    (squared >= 0.0).then(|| match radii.y {
        _ if radii.x == radii.y => pixel(squared.sqrt()),
        0.0 => pixel(across.sqrt()),
        _ => pixel((across * squared / down).sqrt()),
    })
}

#[inline(never)]
fn arc(centre: [i64; 2], radii: Vec2, outline: Outline, sector: &Sector, clip: PixelRect, span: Span) {
    ellipse(centre, radii, outline, clip, |row, columns| {
        let holds = |x: &i64| sector.holds(vec2((x - centre[0]) as f64, (row - centre[1]) as f64));
        let end = columns.end.min(clip.right);
        let mut next = columns.start.max(clip.left);
        while let Some(first) = (next..end).find(holds) {
            next = (first..end).find(|x| !holds(x)).unwrap_or(end);
            span(row, first..next);
        }
    });
}

#[inline(never)]
fn stroke(path: &[Vec2], reach: f64, clip: PixelRect, span: Span) {
    for row in clip.top..clip.bottom {
        let legs = path.windows(2).filter_map(|leg| columns_near(leg[0], leg[1], reach, row as f64));
        let mut runs: SmallVec<[[i64; 2]; 8]> = legs.collect();
        runs.sort_unstable();
        let mut done = i64::MIN;
        for [left, right] in runs {
            span(row, left.max(done)..right);
            done = done.max(right);
        }
    }
}

/// The columns at height `y` that are within `reach` of a line: of its round ends, or between its two sides.
fn columns_near(a: Vec2, b: Vec2, reach: f64, y: f64) -> Option<[i64; 2]> {
    let chord = |end: Vec2| {
        let half = (reach * reach - (y - end.y) * (y - end.y)).sqrt();
        (half >= 0.0).then_some([end.x - half, end.x + half])
    };
    let side = |offset: Vec2| {
        let share = (y - a.y - offset.y) / (b.y - a.y);
        (0.0..=1.0).contains(&share).then_some([a.x + offset.x + share * (b.x - a.x); 2])
    };
    let offset = (b - a).normalized().perpendicular() * reach;
    let parts = [chord(a), chord(b), side(offset), side(-offset)].into_iter().flatten();
    let [left, right] = parts.reduce(|all, part| [all[0].min(part[0]), all[1].max(part[1])])?;
    Some([-pixel(-left), pixel(right) + 1])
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
