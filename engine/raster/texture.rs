//! Pictures in perspective: a floor, or a polygon. Along any row, the place in the picture divided by the depth
//! changes steadily, and so does one over the depth.

use std::ops::Range;

use smallvec::SmallVec;

use super::Image;
use crate::math::{Rect, Vec2, floor, pixel, vec2};

/// A place in a picture over its depth, and then one over its depth.
type Projected = [f64; 3];

fn advanced(start: Projected, step: Projected, times: f64) -> Projected {
    [0, 1, 2].map(|part| start[part] + step[part] * times)
}

/// Keeps rounding from deciding which side of an edge in the picture a pixel is on.
const NUDGE: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub point: Vec2,
    pub source: Vec2,
    /// Above zero.
    pub depth: f64,
}

/// An eye above a picture that lies flat. Angles are in degrees.
#[derive(Clone, Copy, Debug)]
pub struct FloorView {
    /// In the picture's pixels.
    pub position: Vec2,
    pub height: f64,
    pub angle: f64,
    /// Downwards.
    pub pitch: f64,
    /// It turns the picture counter-clockwise.
    pub roll: f64,
    /// From the left edge to the right.
    pub field_of_view: f64,
    /// The row that the eye looks at, if not the middle one.
    pub horizon: Option<f64>,
    pub repeats: bool,
}

#[derive(Clone, Debug)]
pub enum Texture {
    /// At the centre of the pixel (0, 0), and what one to the right and one down add.
    Floor {
        origin: Projected,
        across: Projected,
        down: Projected,
        repeats: bool,
    },
    Polygon {
        vertices: Vec<Vertex>,
        sources: Rect,
    },
}

impl Texture {
    /// As seen on `area` of the target.
    pub fn floor(view: FloorView, area: Rect) -> Self {
        let ahead = Vec2::direction(view.angle);
        let right = vec2(-ahead.y, ahead.x);
        let pitch = Vec2::direction(-view.pitch);
        let half_field = Vec2::direction(-view.field_of_view / 2.0);
        let focus = area.size().x / 2.0 * half_field.x / half_field.y;
        let roll = Vec2::direction(-view.roll);
        let ray = |on_screen: Vec2, forward: f64| {
            let level = on_screen.turned(roll);
            let drop = forward * pitch.y + level.y * pitch.x;
            let along = ahead * (forward * pitch.x - level.y * pitch.y) + right * level.x;
            let place = view.position * drop + along * view.height;
            [place.x, place.y, drop]
        };
        let centre = vec2(area.centre().x, view.horizon.unwrap_or(area.centre().y));
        Self::Floor {
            origin: ray(vec2(0.5, 0.5) - centre, focus),
            across: ray(vec2(1.0, 0.0), 0.0),
            down: ray(vec2(0.0, 1.0), 0.0),
            repeats: view.repeats,
        }
    }

    pub fn polygon(vertices: Vec<Vertex>) -> Self {
        Self::Polygon { sources: Rect::around(vertices.iter().map(|vertex| vertex.source)), vertices }
    }

    /// Fills `row`, which starts at (`left`, `y`), and returns the part that is not all clear.
    pub fn fetch(&self, image: &Image, left: i64, y: i64, row: &mut [u32]) -> Range<usize> {
        match *self {
            Self::Floor { origin, across, down, repeats } => {
                let start = advanced(origin, down, y as f64);
                if across[2] == 0.0 && start[2] <= 0.0 {
                    return 0..0;
                }
                if across[2] != 0.0 || !fetch_level(image, start, across, left, repeats, row) {
                    let texel = |x: usize| {
                        let place = place_of(advanced(start, across, (left + x as i64) as f64))?;
                        let [u, v] = [pixel(place.x), pixel(place.y)];
                        (repeats || image.bounds().contains(u, v)).then(|| repeated(image, u, v))
                    };
                    row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = texel(x).unwrap_or(0));
                }
            }
            Self::Polygon { ref vertices, sources } => {
                row.fill(0);
                let last = (sources.max - Vec2::ONE * NUDGE).max(sources.min);
                for &[(from_x, from), (to_x, to)] in crossings(vertices, y as f64 + 0.5).as_chunks().0 {
                    let step = [0, 1, 2].map(|part| (to[part] - from[part]) / (to_x - from_x));
                    let columns =
                        (-pixel(0.5 - from_x)).max(left)..(-pixel(0.5 - to_x)).min(left + row.len() as i64);
                    for x in columns {
                        let Some(place) = place_of(advanced(from, step, x as f64 + 0.5 - from_x)) else {
                            continue;
                        };
                        let place = place.max(sources.min).min(last);
                        row[(x - left) as usize] = repeated(image, pixel(place.x), pixel(place.y));
                    }
                }
            }
        }
        0..row.len()
    }
}

#[inline(always)]
fn place_of([u, v, nearness]: Projected) -> Option<Vec2> {
    (nearness > 0.0).then(|| vec2(u, v) * (1.0 / nearness) + Vec2::ONE * NUDGE)
}

#[inline(always)]
fn repeated(image: &Image, u: i64, v: i64) -> u32 {
    let wrapped =
        |at: i64, side: usize| if (at as u64) < side as u64 { at } else { at.rem_euclid(side as i64) };
    image.pixel(wrapped(u, image.width()) as usize, wrapped(v, image.height()) as usize)
}

/// For a row that is all at one depth, in fixed point. Returns false if its numbers are too large for that.
fn fetch_level(
    image: &Image,
    start: Projected,
    across: Projected,
    left: i64,
    repeats: bool,
    row: &mut [u32],
) -> bool {
    const ONE: f64 = (1_u64 << 32) as f64;
    let step = vec2(across[0], across[1]) / start[2];
    let Some(start) = place_of(start) else { return false };
    let reach =
        start.x.abs() + start.y.abs() + (step.x.abs() + step.y.abs()) * (left + row.len() as i64) as f64;
    if !(0.0..1e9).contains(&reach) {
        return false;
    }
    let fixed = |value: f64| floor(value * ONE + 0.5) as i64;
    // From column 0, so that a clip cannot change the rounding.
    let mut u = fixed(start.x) + fixed(step.x) * left;
    let mut v = fixed(start.y) + fixed(step.y) * left;
    let [width, height] = image.sides().map(|side| (side as i64) << 32);
    let pixels = image.pixels();
    let stride = image.stride();
    let texel = |u: i64, v: i64| pixels[(v >> 32) as usize * stride + (u >> 32) as usize];
    if repeats {
        let du = fixed(step.x).rem_euclid(width);
        let dv = fixed(step.y).rem_euclid(height);
        u = u.rem_euclid(width);
        v = v.rem_euclid(height);
        for pixel in row {
            *pixel = texel(u, v);
            u = if u >= width - du { u - (width - du) } else { u + du };
            v = if v >= height - dv { v - (height - dv) } else { v + dv };
        }
    } else {
        let [du, dv] = [fixed(step.x), fixed(step.y)];
        for pixel in row {
            *pixel = if (u as u64) < width as u64 && (v as u64) < height as u64 { texel(u, v) } else { 0 };
            u += du;
            v += dv;
        }
    }
    true
}

/// Where each edge crosses the height `y`, from left to right.
fn crossings(vertices: &[Vertex], y: f64) -> SmallVec<[(f64, Projected); 8]> {
    let projected = |vertex: &Vertex| [vertex.source.x, vertex.source.y, 1.0].map(|part| part / vertex.depth);
    let mut found = SmallVec::<[(f64, Projected); 8]>::new();
    for (a, b) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
        if (a.point.y <= y) != (b.point.y <= y) {
            // Two polygons that share an edge must round it alike.
            let (a, b) = if a.point.y < b.point.y { (a, b) } else { (b, a) };
            let share = (y - a.point.y) / (b.point.y - a.point.y);
            let [from, to] = [a, b].map(projected);
            let x = a.point.x + share * (b.point.x - a.point.x);
            found.push((x, [0, 1, 2].map(|part| from[part] + share * (to[part] - from[part]))));
        }
    }
    found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    found
}
