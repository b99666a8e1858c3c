//! The tiles that lie along a path. The cost follows the path, whatever the size of the map.

use smallvec::SmallVec;

use crate::assets::TileMap;
use crate::collision::{Body, Hit, Impact, Piece, SKIN};
use crate::limits;
use crate::math::{PixelRect, Rect, Vec2, vec2};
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

/// Which tiles of a layer count, beside any that have a wanted tag of their own.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    /// The layer is named.
    All,
    /// It is reached through a tag of the whole map.
    Solid,
    None,
}

/// The layers that matter to someone.
#[derive(Default)]
pub(super) struct Layers {
    layers: SmallVec<[(usize, Counted); 8]>,
    /// Each is a layer and a tile's number.
    tagged: SmallVec<[(usize, u32); 4]>,
}

impl Layers {
    fn named(map: &Entity, whole_map: bool, is_wanted: impl Fn(Symbol) -> bool) -> Self {
        let mut wanted = Self::default();
        for (index, tags) in map.shared.tags_by_layer.as_deref().unwrap_or_default().iter().enumerate() {
            let before = wanted.tagged.len();
            for &(_, number) in tags.of_tiles.iter().filter(|&&(tag, _)| is_wanted(tag)) {
                wanted.tagged.push((index, number));
            }
            if tags.whole.iter().copied().any(&is_wanted) {
                wanted.layers.push((index, Counted::All));
            } else if whole_map {
                wanted.layers.push((index, Counted::Solid));
            } else if wanted.tagged.len() > before {
                wanted.layers.push((index, Counted::None));
            }
        }
        wanted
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

/// Visits each tile that `area` could touch while moving by `motion`, up to the limit, once for each of its pieces.
pub(super) fn along(
    entity: &Entity,
    layers: &Layers,
    area: Rect,
    motion: Vec2,
    visit: &mut dyn FnMut(TileHit, &Piece),
) {
    let Some(map) = &entity.shared.map else { return };
    let transform = entity.map_transform();
    if transform.is_plain() {
        return along_unturned(entity, map, transform.position, layers, area, motion, visit);
    }
    // Scaled to nothing, it shows nothing.
    if transform.scale.x * transform.scale.y != 0.0 {
        let area = Rect::around(area.grown(4.0 * SKIN).corners().map(|corner| transform.undo(corner)));
        let place = &mut |tile, piece: &Piece| visit(tile, &piece.placed(&transform));
        along_unturned(entity, map, Vec2::ZERO, layers, area, transform.undo_vector(motion), place);
    }
}

/// The same, for a map whose corner is at `corner`.
fn along_unturned(
    entity: &Entity,
    map: &TileMap,
    corner: Vec2,
    layers: &Layers,
    area: Rect,
    motion: Vec2,
    visit: &mut dyn FnMut(TileHit, &Piece),
) {
    let mut met = 0;
    for &(index, counted) in &layers.layers {
        let layer = &map.layers[index];
        if layer.cells().is_empty() {
            objects_along(map, index, corner, area.swept(motion), visit);
            continue;
        }
        let tiles = map.tiles_of(layer);
        // Tiles come in runs.
        let mut last = (0, None);
        let origin = corner + layer.offset;
        let area = area.moved(-origin).grown(4.0 * SKIN + map.shape_overhang);
        let reach = layer.cells_in(area.swept(motion)).clipped(map.cells_of(layer));
        for row in reach.top..reach.bottom {
            // Only the stretch of the motion that is level with this row can touch its tiles.
            let level = if motion.y == 0.0 {
                reach
            } else {
                let top = row as f64 * layer.cell_size.y - area.max.y;
                let bottom = (row + 1) as f64 * layer.cell_size.y - area.min.y;
                let [from, to] = [top, bottom].map(|edge| (edge / motion.y).clamp(0.0, 1.0));
                layer.cells_in(area.moved(motion * from).union(area.moved(motion * to)))
            };
            for column in level.left.max(reach.left)..level.right.min(reach.right) {
                let id = entity.shared.tile(map, index, column, row);
                let number = id.number();
                if number != 0 && number != last.0 {
                    last = (number, tiles.get(&number));
                }
                let Some(tile) = last.1.filter(|_| number != 0) else { continue };
                let is_one_way = tile.is_one_way_in(layer);
                let is_solid = tile.is_solid_in(layer, entity.shared.solid);
                let counts = counted == Counted::All || (is_solid && counted == Counted::Solid);
                if !counts && !layers.tagged.contains(&(index, number)) {
                    continue;
                }
                let hit = TileHit { layer: index, column, row, number, is_solid, is_one_way };
                let corner = origin + vec2(column as f64, row as f64).scaled(layer.cell_size);
                match tile.shape(id) {
                    None => visit(hit, &Piece::Box(Rect::sized(corner, layer.cell_size))),
                    Some(shape) => shape.iter().for_each(|piece| visit(hit, &piece.moved(corner))),
                }
                met += 1;
                if met == limits::TILES_MET {
                    return;
                }
            }
        }
    }
}

/// The objects of a layer that `game.toml` has made solid count as its tiles.
fn objects_along(
    map: &TileMap,
    index: usize,
    corner: Vec2,
    area: Rect,
    visit: &mut dyn FnMut(TileHit, &Piece),
) {
    let layer = &map.layers[index];
    let Some(objects) = &layer.solid_objects else { return };
    objects.near(area.moved(-corner).grown(4.0 * SKIN), &mut |piece, number| {
        let middle = piece.bounds().centre();
        let PixelRect { left: column, top: row, .. } = layer.cells_in(Rect::between(middle, middle));
        let hit = TileHit { layer: index, column, row, number, is_solid: true, is_one_way: layer.one_way };
        visit(hit, &piece.moved(corner));
    });
}

impl Entity {
    /// Calls `visit` with the pieces of each solid tile that touches `area`.
    pub fn solid_tiles(&self, area: Rect, mut visit: impl FnMut(&Piece)) {
        along(self, &Layers::named(self, true, |_| false), area, Vec2::ZERO, &mut |_, piece| visit(piece));
    }

    /// Whether its collider, or a solid tile of its map, holds the point.
    pub fn holds(&self, point: Vec2) -> bool {
        if self.shared.map.is_none() {
            return self.body().contains(point);
        }
        let mut found = false;
        self.solid_tiles(Rect::between(point, point), |piece| {
            found |= Body::from(piece.clone()).contains(point)
        });
        found
    }

    /// Where a ray first comes into its collider or a tile. With a tag, the tiles that have it count; without,
    /// the solid ones. A floor at the height of `feet` goes on under a wall, so that looking ahead for a ledge
    /// does not find one there.
    pub fn raycast(
        &self,
        start: Vec2,
        motion: Vec2,
        tag: Option<Symbol>,
        feet: Option<f64>,
    ) -> Option<(Impact, Option<TileHit>)> {
        if self.shared.map.is_none() {
            return self.body().raycast(start, motion).map(|impact| (impact, None));
        }
        let whole_map = tag.is_none_or(|tag| self.shared.own_tags().any(|own| own == tag));
        let layers = Layers::named(self, whole_map, |name| Some(name) == tag);
        let is_underfoot = |hit: Hit| {
            hit.normal.y == -1.0 && feet.is_some_and(|feet| (hit.point.y - feet).abs() < 4.0 * SKIN)
        };
        let mut first = None;
        along(self, &layers, Rect::between(start, start), motion, &mut |tile, piece| {
            if let Some(impact) = Body::from(piece.clone()).raycast(start, motion)
                && (!tile.is_one_way || impact.hit.normal.y < 0.0)
                && first.is_none_or(|(first, _)| impact.precedes(&first))
                && (is_underfoot(impact.hit) || !self.is_seam(&layers, tile, piece, impact.hit))
            {
                first = Some((impact, Some(tile)));
            }
        });
        first
    }

    /// Whether another tile covers the face of `piece` where it is hit.
    fn is_seam(&self, layers: &Layers, struck: TileHit, piece: &Piece, hit: Hit) -> bool {
        const STEP: f64 = 1e-3;
        // At the end of a face the tile next to it is near too, so look a little along the face.
        let corners = piece.corners();
        let middle = corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / corners.len() as f64;
        let outside =
            Piece::point(hit.point + hit.normal * STEP + (middle - hit.point).normalized() * (STEP / 4.0));
        let mut is_covered = false;
        along(self, layers, outside.bounds(), Vec2::ZERO, &mut |tile, other| {
            // A body can stand in a one-way tile, or in water, and its feet must still find the ground.
            let can_cover = !tile.is_one_way && (tile.is_solid || !struck.is_solid);
            is_covered |= can_cover && outside.touches(other, SKIN).is_some();
        });
        is_covered
    }
}
