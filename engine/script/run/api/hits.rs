//! The `hit` maps that scripts are given. Their keys are laid out once, since a game can be given thousands a step.

use std::rc::Rc;

use crate::collision::{Hit, Impact};
use crate::script::Game;
use crate::value::Layout;
use crate::world::{Dict, Entity, TileHit, Value};

const KEYS: [&str; 6] = ["normal_x", "normal_y", "depth", "x", "y", "time"];
const TILE_KEYS: [&str; 4] = ["tile", "layer", "column", "row"];
const RAY_KEYS: [&str; 2] = ["entity", "distance"];

/// By whether it is a ray's, and then by whether it is on a tile.
pub struct HitLayouts([[Rc<Layout>; 2]; 2]);

impl Default for HitLayouts {
    fn default() -> Self {
        let layout = |tile: &[&str], ray: &[&str]| {
            Layout::new([&KEYS, tile, ray].concat().into_iter().map(Into::into))
        };
        Self([&[][..], &RAY_KEYS].map(|ray| [&[][..], &TILE_KEYS].map(|tile| layout(tile, ray))))
    }
}

#[inline(always)]
fn to_value(
    game: &Game,
    hit: Hit,
    time: f64,
    tile: Option<(&Entity, TileHit)>,
    ray: Option<[Value; 2]>,
) -> Value {
    let mut dict =
        Dict::laid_out(&game.hit_layouts.0[usize::from(ray.is_some())][usize::from(tile.is_some())]);
    let values = Dict::unshared(&mut dict).values_mut();
    let Hit { normal, depth, point, .. } = hit;
    // Adding zero turns a negative zero into a plain one.
    values.extend(
        [normal.x, normal.y, depth.max(0.0), point.x, point.y, time].map(|number| Value::Float(number + 0.0)),
    );
    if let Some((map, tile)) = tile {
        let layer =
            map.shared.map.as_ref().and_then(|map| map.layers.get(tile.layer)).map(|layer| layer.name());
        values.extend([i64::from(tile.number).into(), layer.into(), tile.column.into(), tile.row.into()]);
    }
    if let Some(ray) = ray {
        values.extend(ray);
    }
    Value::Map(dict)
}

/// `tile` comes with its map's entity.
pub fn hit_to_value(game: &Game, hit: Hit, time: f64, tile: Option<(&Entity, TileHit)>) -> Value {
    to_value(game, hit, time, tile, None)
}

pub(super) fn ray_hit_to_value(
    game: &Game,
    impact: Impact,
    entity: &Entity,
    tile: Option<TileHit>,
    length: f64,
) -> Value {
    let ray = [entity.id.into(), (length * impact.time).into()];
    to_value(game, Hit { depth: 0.0, ..impact.hit }, impact.time, tile.map(|tile| (entity, tile)), Some(ray))
}
