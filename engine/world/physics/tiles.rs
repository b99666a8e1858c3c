//! The tiles that lie along a path. The cost follows the path, whatever the size of the map.

use smallvec::SmallVec;

use crate::collision::{Body, Impact, Piece, SKIN};
use crate::limits;
use crate::math::{Rect, Vec2, vec2};
use crate::world::{Entity, Symbol};

#[derive(Clone, Copy, Debug)]
pub struct TileHit {
    pub layer: usize,
    pub column: i64,
    pub row: i64,
    pub number: u32,
    /// True of one-way tiles too.
    pub is_solid: bool,
    pub is_one_way: bool,
}

/// The layers that matter to someone. In a layer that is named every tile counts; in one that is
/// reached through a tag of the whole map, only the solid ones do.
pub(super) struct Layers(SmallVec<[(usize, bool); 8]>);

impl Layers {
    fn named(map: &Entity, whole_map: bool, is_wanted: impl Fn(Symbol) -> bool) -> Self {
        let mut layers = SmallVec::new();
        for (index, tags) in map.shared.tags_by_layer.as_deref().unwrap_or_default().iter().enumerate() {
            let is_named = tags.iter().copied().any(&is_wanted);
            if is_named || whole_map {
                layers.push((index, is_named));
            }
        }
        Self(layers)
    }

    pub fn met_by(entity: &Entity, map: &Entity) -> Self {
        let hits = &entity.shared.hits;
        Self::named(map, map.shared.own_tags().any(|tag| hits.contains(&tag)), |tag| hits.contains(&tag))
    }

    /// Also the solid tiles of a map that itself lists `entity` in its `hits`.
    pub fn between(entity: &Entity, map: &Entity) -> Self {
        let hits = &entity.shared.hits;
        let whole_map = map.shared.own_tags().any(|tag| hits.contains(&tag))
            || map.shared.hits.iter().any(|&tag| entity.shared.has_tag(tag));
        Self::named(map, whole_map, |tag| hits.contains(&tag))
    }
}

/// All that an entity's collider, or its map's layers, could touch.
pub(super) fn bounds(entity: &Entity) -> Rect {
    match (&entity.shared.map, entity.shared.visual_bounds()) {
        (Some(map), Some(visible)) => map
            .layers
            .iter()
            .fold(visible, |all, layer| all.union(visible.moved(layer.offset)))
            .moved(entity.position),
        _ => entity.body().bounds(),
    }
}

/// Visits each tile, with its square, that `area` could touch while moving by `motion`, up to the limit.
pub(super) fn along(
    entity: &Entity,
    layers: &Layers,
    area: Rect,
    motion: Vec2,
    mut visit: impl FnMut(TileHit, Rect),
) {
    let Some(map) = &entity.shared.map else { return };
    let mut met = 0;
    for &(index, is_named) in &layers.0 {
        let layer = &map.layers[index];
        let origin = entity.position - entity.shared.pivot() + layer.offset;
        let area = area.moved(-origin).grown(4.0 * SKIN);
        let reach = map.cells_in(area.swept(motion)).clipped(map.cells);
        for row in reach.top..reach.bottom {
            // Only the stretch of the motion that is level with this row can touch its tiles.
            let top = row as f64 * map.cell_size.y - area.max.y;
            let bottom = (row + 1) as f64 * map.cell_size.y - area.min.y;
            let [from, to] = if motion.y == 0.0 {
                [0.0, 1.0]
            } else {
                [top, bottom].map(|edge| (edge / motion.y).clamp(0.0, 1.0))
            };
            let level = map.cells_in(area.moved(motion * from).union(area.moved(motion * to)));
            for column in level.left.max(reach.left)..level.right.min(reach.right) {
                let number = entity.shared.tile(map, index, column, row).number();
                let Some(tile) = map.tiles.get(&number).filter(|_| number != 0) else { continue };
                let is_one_way = tile.one_way || (layer.one_way && !tile.solid);
                let is_solid = is_one_way || tile.solid || layer.solid || entity.shared.solid;
                if is_solid || is_named {
                    let square = Rect::sized(
                        origin + vec2(column as f64, row as f64).scaled(map.cell_size),
                        map.cell_size,
                    );
                    visit(TileHit { layer: index, column, row, number, is_solid, is_one_way }, square);
                    met += 1;
                    if met == limits::TILES_MET {
                        return;
                    }
                }
            }
        }
    }
}

impl Entity {
    /// Calls `visit` with the square of each solid tile that touches `area`.
    pub fn solid_tiles(&self, area: Rect, mut visit: impl FnMut(Rect)) {
        along(self, &Layers::named(self, true, |_| false), area, Vec2::ZERO, |_, square| visit(square));
    }
}

/// The first collider or tile on a ray. With a tag, only what has it; without, only solid tiles.
pub fn raycast(
    entities: &[Entity],
    start: Vec2,
    motion: Vec2,
    tag: Option<Symbol>,
) -> Option<(&Entity, Impact, Option<TileHit>)> {
    let mut first = None;
    let mut met = None;
    for entity in entities
        .iter()
        .filter(|entity| entity.alive && entity.active && tag.is_none_or(|tag| entity.shared.has_tag(tag)))
    {
        let mut test = |body: Body, tile: Option<TileHit>| {
            let impact = body
                .raycast(start, motion)
                .filter(|impact| !tile.is_some_and(|tile| tile.is_one_way) || impact.hit.normal.y < 0.0);
            if impact.is_some_and(|impact| impact.keep_earliest(&mut first)) {
                met = Some((entity, tile));
            }
        };
        if entity.shared.map.is_some() {
            let whole_map = tag.is_none_or(|tag| entity.shared.own_tags().any(|own| own == tag));
            let layers = Layers::named(entity, whole_map, |name| Some(name) == tag);
            along(entity, &layers, Rect::between(start, start), motion, |tile, square| {
                test(Piece::Box(square).into(), Some(tile))
            });
        } else if entity.shared.collider.is_some() {
            test(entity.body(), None);
        }
    }
    met.zip(first).map(|((entity, tile), impact)| (entity, impact, tile))
}
