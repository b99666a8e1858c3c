//! The scenes that call the renderer and the collision code directly, as the step does.

use std::sync::Arc;

use serde_json::{Map, Value as Json};

use super::{BenchFlags, Lehmer, measure, rounded, time};
use crate::collision::{Body, BroadPhase, Mask, Method, Piece, PlacedMask};
use crate::fault::Result;
use crate::math::{Rect, Transform, Vec2, vec2};
use crate::raster::{Color, DrawList, Frame, Image, Painter};

pub fn palette(index: usize, alpha: i64) -> Color {
    let index = index as u8;
    Color::from_rgba([16 * index, 64 + 8 * index, 255 - 12 * index, alpha.clamp(0, 255) as u8])
}

/// From the middle of a square, doubled and squared.
fn distance(side: usize, x: usize, y: usize) -> i64 {
    [x, y].map(|at| (2 * at as i64 + 1 - side as i64).pow(2)).iter().sum()
}

pub fn disc_color(side: usize, x: usize, y: usize) -> Color {
    palette(1 + (x + 2 * y) % 15, 255 * i64::from(distance(side, x, y) <= (side * side) as i64))
}

pub fn disc(side: usize) -> Arc<Image> {
    Arc::new(Image::from_fn(side, side, |x, y| disc_color(side, x, y)))
}

pub fn soft_disc() -> Arc<Image> {
    Arc::new(Image::from_fn(32, 32, |x, y| palette(1 + (x + 2 * y) % 15, (1024 - distance(32, x, y)) / 3)))
}

pub fn frame_checksum(frame: &Frame) -> u64 {
    frame.pixels.iter().map(|&pixel| u64::from(pixel & 0xff_ffff)).sum()
}

fn drawing(flags: &BenchFlags, record: impl Fn(&mut DrawList)) -> Result<Json> {
    let mut list = DrawList::default();
    let mut painter = Painter::default();
    let paint = |frame: &mut Frame| {
        list.begin(800, 480, Some(palette(0, 255)));
        record(&mut list);
        painter.paint(&list, frame);
        Ok(())
    };
    measure(flags, Frame::default(), paint, frame_checksum)
}

pub fn clear(flags: &BenchFlags) -> Result<Json> {
    drawing(flags, |_| {})
}

pub fn blit(flags: &BenchFlags, image: Arc<Image>) -> Result<Json> {
    let mut rng = Lehmer::new();
    let centres = Vec::from_iter((0..10_000).map(|_| vec2(rng.below(800), rng.below(480))));
    drawing(flags, |list| {
        for &centre in &centres {
            list.sprite(&image, Vec2::ONE * 16.0, Transform::at(centre), Color::WHITE);
        }
    })
}

pub fn blit_rotated(flags: &BenchFlags) -> Result<Json> {
    let mut rng = Lehmer::new();
    let image = disc(32);
    let sprite = |_| (vec2(rng.below(800), rng.below(480)), rng.below(360), 16.0 + 2.0 * rng.below(25));
    let sprites = Vec::from_iter((0..2000).map(sprite));
    drawing(flags, |list| {
        for &(position, clockwise, size) in &sprites {
            let scale = Vec2::ONE * (size / 32.0);
            let turn = Vec2::direction(-clockwise);
            list.sprite(&image, Vec2::ONE * 16.0, Transform { position, scale, turn }, Color::WHITE);
        }
    })
}

/// 640×360 to 1920×1080. The checksum counts the pixels.
pub fn upscale(flags: &BenchFlags) -> Result<Json> {
    let picture = Frame { width: 640, height: 360, pixels: (0..640 * 360).collect() };
    let mut overlay = DrawList::default();
    let mut painter = Painter::default();
    overlay.begin(1920, 1080, None);
    let frame = |shown: &mut u64| {
        *shown = 0;
        painter.present(&picture, Default::default(), &overlay, |_, strip| {
            *shown += std::hint::black_box(strip).len() as u64
        });
        Ok(())
    };
    measure(flags, 0, frame, |&shown| shown)
}

/// The corner and the velocity of each box of `collide`.
pub fn wanderers() -> Vec<[Vec2; 2]> {
    let mut rng = Lehmer::new();
    let mut next = |width, height| vec2(rng.below(width), rng.below(height));
    (0..10_000).map(|_| [next(3993, 2393), next(7, 7) - Vec2::ONE * 3.0]).collect()
}

pub fn collide(flags: &BenchFlags) -> Result<Json> {
    let mut movers = wanderers();
    let mut boxes = Vec::new();
    let mut broad = BroadPhase::default();
    let wander = |at: &mut f64, speed: &mut f64, end: f64| {
        if (0.0..=end).contains(&(*at + *speed)) { *at += *speed } else { *speed = -*speed }
    };
    let frame = |pairs: &mut Vec<[u32; 2]>| {
        boxes.clear();
        boxes.extend(movers.iter_mut().map(|[corner, velocity]| {
            wander(&mut corner.x, &mut velocity.x, 3992.0);
            wander(&mut corner.y, &mut velocity.y, 2392.0);
            Rect::sized(*corner, Vec2::ONE * 8.0)
        }));
        broad.build(Method::default(), &boxes);
        pairs.clear();
        broad.pairs(pairs);
        let body = |index: u32| Body::from(Piece::Box(boxes[index as usize]));
        pairs.retain(|&[a, b]| body(a).overlaps(&body(b), false));
        Ok(())
    };
    measure(flags, Vec::new(), frame, |pairs| pairs.len() as u64)
}

pub fn mask(flags: &BenchFlags) -> Result<Json> {
    let ring = || Mask::from_fn(64, 64, |x, y| (48 * 48 + 1..=64 * 64).contains(&distance(64, x, y)));
    let mut rng = Lehmer::new();
    let first = ring();
    let second = ring();
    let offsets = Vec::from_iter((0..100_000).map(|_| vec2(rng.below(127) - 63.0, rng.below(127) - 63.0)));
    let placed = |mask, corner| Body::Mask(PlacedMask::new(mask, Vec2::ZERO, Transform::at(corner)));
    let frame = |hits: &mut usize| {
        let still = placed(&first, Vec2::ZERO);
        *hits = offsets.iter().filter(|&&offset| still.overlaps(&placed(&second, offset), false)).count();
        Ok(())
    };
    measure(flags, 0, frame, |&hits| hits as u64)
}

/// Both methods on 10,000 and on 100,000 boxes, at one density, in three kinds of crowd.
pub fn broad_phase(flags: &BenchFlags) -> Result<Json> {
    let mut figures = Map::new();
    for (crowd, count) in
        ["even", "mixed", "corner"].into_iter().flat_map(|crowd| [(crowd, 10), (crowd, 100)])
    {
        let mut rng = Lehmer::new();
        let side = (f64::from(count) * 1e6).sqrt() as u64;
        let boxes = Vec::from_iter((0..1000 * count).map(|index| {
            let (room, size) = match crowd {
                "mixed" if index % 1000 == 0 => (side, 1000.0),
                "corner" if index % 100 == 0 => (1_000_000_000, 8.0),
                _ => (side, 8.0),
            };
            Rect::sized(vec2(rng.below(room), rng.below(room)), Vec2::ONE * size)
        }));
        for (name, method) in [("grid", Method::Grid), ("quadtree", Method::Quadtree)] {
            let mut broad = BroadPhase::default();
            let mut pairs = Vec::new();
            let times = time(flags.seconds, || {
                pairs.clear();
                broad.build(method, &boxes);
                broad.pairs(&mut pairs);
                Ok(())
            })?;
            figures.insert(format!("{crowd}_{count}k_{name}_ms"), rounded(times[0]).into());
        }
    }
    Ok(figures.into())
}
