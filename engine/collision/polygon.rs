//! Turns an outline, in either winding, into the convex parts that the separating axis test needs.

use super::piece::{Piece, edges};
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::math::{Rect, Vec2};

#[derive(Debug, PartialEq)]
pub struct Polygon {
    /// As it was given.
    pub outline: Vec<Vec2>,
    /// Each clockwise on screen.
    pub parts: Vec<Vec<Vec2>>,
    /// Whether it is only the line through its outline's points.
    pub is_line: bool,
}

impl Polygon {
    pub fn new(outline: Vec<Vec2>) -> Result<Self> {
        if outline.len() > limits::POLYGON_CORNERS {
            fail!("the polygon has {} corners; the limit is {}", outline.len(), limits::POLYGON_CORNERS);
        }
        let mut ring = outline.clone();
        ring.dedup();
        while let Some(flat) = (0..ring.len()).find(|&index| ring.len() > 2 && turn_at(&ring, index) == 0.0) {
            ring.remove(flat);
        }
        if ring.len() < 3 {
            fail!("a polygon needs three corners that are not in line");
        }
        refuse_crossings(&ring)?;
        if edges(&ring).map(|(a, b)| a.cross(b)).sum::<f64>() < 0.0 {
            ring.reverse();
        }
        let parts = if is_convex(&ring) { vec![ring] } else { merged(triangles(ring)) };
        Ok(Self { outline, parts, is_line: false })
    }

    pub fn line(outline: Vec<Vec2>) -> Self {
        let parts = outline.windows(2).filter(|ends| ends[0] != ends[1]).map(Vec::from).collect();
        Self { outline, parts, is_line: true }
    }

    /// Its parts, as boxes where they are.
    pub fn pieces(&self) -> Vec<Piece> {
        let piece = |part: &Vec<Vec2>| match Rect::around(part.iter().copied()) {
            bounds if part.len() == 4 && bounds.corners().iter().all(|corner| part.contains(corner)) => {
                Piece::Box(bounds)
            }
            _ => Piece::Convex(part.iter().copied().collect()),
        };
        self.parts.iter().map(piece).collect()
    }
}

/// Positive when `c` lies clockwise, on screen, of the line from `a` to `b`.
fn side(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b - a).cross(c - a)
}

fn around(ring: &[Vec2], index: usize) -> [Vec2; 3] {
    [ring.len() - 1, 0, 1].map(|offset| ring[(index + offset) % ring.len()])
}

fn turn_at(ring: &[Vec2], index: usize) -> f64 {
    let [before, corner, after] = around(ring, index);
    side(before, corner, after)
}

fn is_convex(ring: &[Vec2]) -> bool {
    (0..ring.len()).all(|index| turn_at(ring, index) >= 0.0)
}

fn refuse_crossings(ring: &[Vec2]) -> Result<()> {
    for (index, (a, b)) in edges(ring).enumerate() {
        let not_adjacent = edges(ring).take(ring.len() - usize::from(index == 0)).skip(index + 2);
        for (c, d) in not_adjacent {
            let straddle = side(a, b, c) * side(a, b, d) <= 0.0 && side(c, d, a) * side(c, d, b) <= 0.0;
            if straddle && Rect::between(a, b).meets(Rect::between(c, d)) {
                let [a, b, c, d] = [a, b, c, d].map(|corner| format!("({}, {})", corner.x, corner.y));
                let message = format!("the polygon crosses itself: edge {a} to {b} meets edge {c} to {d}");
                return Err(Fault::new(message).help("list the corners in order around the outline"));
            }
        }
    }
    Ok(())
}

/// Ear clipping.
fn triangles(mut ring: Vec<Vec2>) -> Vec<Vec<Vec2>> {
    let mut triangles = Vec::new();
    while ring.len() >= 3 {
        let is_ear = |&index: &usize| {
            let ear = around(&ring, index);
            let holds =
                |&point: &Vec2| !ear.contains(&point) && edges(&ear).all(|(a, b)| side(a, b, point) >= 0.0);
            turn_at(&ring, index) > 0.0 && !ring.iter().any(holds)
        };
        // Rounding can leave a sliver with no ear; dropping a corner of it loses no area.
        let ear = (0..ring.len()).find(is_ear);
        if let Some(ear) = ear {
            triangles.push(around(&ring, ear).to_vec());
        }
        ring.remove(ear.unwrap_or(0));
    }
    triangles
}

/// Joins neighbours for as long as the result stays convex, since fewer parts mean fewer tests.
fn merged(triangles: Vec<Vec<Vec2>>) -> Vec<Vec<Vec2>> {
    let mut parts: Vec<Vec<Vec2>> = Vec::new();
    for mut part in triangles {
        while let Some((index, joined)) =
            parts.iter().enumerate().find_map(|(index, other)| Some((index, join(&part, other)?)))
        {
            parts.swap_remove(index);
            part = joined;
        }
        parts.push(part);
    }
    parts
}

fn join(a: &[Vec2], b: &[Vec2]) -> Option<Vec<Vec2>> {
    let (in_a, in_b) = edges(a)
        .enumerate()
        .find_map(|(in_a, (from, to))| Some((in_a, edges(b).position(|edge| edge == (to, from))?)))?;
    let rest = |ring: &[Vec2], shared: usize| {
        Vec::from_iter(ring.iter().cycle().skip(shared + 1).take(ring.len() - 1).copied())
    };
    Some([rest(a, in_a), rest(b, in_b)].concat()).filter(|ring| is_convex(ring))
}
