//! The questions that scripts ask of all entities. Each gives the same answer in whatever order it meets them.

use smallvec::SmallVec;

use super::Part;
use crate::collision::{Impact, Probe};
use crate::math::{Rect, Vec2};
use crate::world::{Entities, Entity, EntityId, Symbol, TileHit};

pub type Found = SmallVec<[EntityId; 16]>;

/// The entities that pass a test, among those whose boxes meet an area.
struct InArea<'a> {
    list: &'a [Entity],
    area: Rect,
    passes: &'a dyn Fn(&Entity) -> bool,
    found: Found,
}

impl Probe for InArea<'_> {
    #[inline]
    fn distance(&self, rect: Rect) -> f64 {
        f64::from(!rect.meets(self.area))
    }

    fn limit(&self) -> f64 {
        0.0
    }

    fn visit(&mut self, item: u32, _: f64) {
        let entity = &self.list[item as usize];
        if (self.passes)(entity) {
            self.found.push(entity.id);
        }
    }
}

/// Distances are squared.
struct Around<'a> {
    list: &'a [Entity],
    point: Vec2,
    limit: f64,
    wants_all: bool,
    found: SmallVec<[(f64, u32, EntityId); 16]>,
}

impl Probe for Around<'_> {
    #[inline]
    fn distance(&self, rect: Rect) -> f64 {
        let way = (rect.min - self.point).max(self.point - rect.max).max(Vec2::ZERO);
        way.dot(way)
    }

    fn limit(&self) -> f64 {
        self.limit
    }

    #[inline]
    fn visit(&mut self, item: u32, distance: f64) {
        if !self.wants_all {
            if self.found.first().is_some_and(|&(nearest, oldest, _)| (nearest, oldest) < (distance, item)) {
                return;
            }
            self.found.clear();
            self.limit = distance;
        }
        // In a large world the entity is not in the cache. Read now, it arrives while the search goes on.
        self.found.push((distance, item, self.list[item as usize].id));
    }
}

pub struct RayHit {
    pub index: usize,
    pub impact: Impact,
    pub tile: Option<TileHit>,
}

/// Distances are parts of the ray's length.
struct Ray<'a> {
    list: &'a [Entity],
    start: Vec2,
    motion: Vec2,
    tag: Option<Symbol>,
    caster: Option<EntityId>,
    /// The height of the floor that the caster stands on.
    feet: Option<f64>,
    limit: f64,
    hits: SmallVec<[RayHit; 2]>,
}

impl Probe for Ray<'_> {
    #[inline]
    fn distance(&self, rect: Rect) -> f64 {
        let span = |start: f64, motion: f64, low: f64, high: f64| match motion {
            0.0 if low <= start && start <= high => [0.0, 1.0],
            0.0 => [2.0, 1.0],
            ..0.0 => [(high - start) / motion, (low - start) / motion],
            _ => [(low - start) / motion, (high - start) / motion],
        };
        let x = span(self.start.x, self.motion.x, rect.min.x, rect.max.x);
        let y = span(self.start.y, self.motion.y, rect.min.y, rect.max.y);
        let enters = x[0].max(y[0]).max(0.0);
        if enters <= x[1].min(y[1]) { enters } else { f64::INFINITY }
    }

    fn limit(&self) -> f64 {
        self.limit
    }

    fn visit(&mut self, item: u32, _: f64) {
        let entity = &self.list[item as usize];
        let Some((impact, tile)) = entity.raycast(self.start, self.motion, self.tag, self.feet) else {
            return;
        };
        // A pivot is often on its entity's own edge.
        if impact.time > 0.0 || Some(entity.id) != self.caster {
            self.limit = self.limit.min(impact.time + 1e-9);
            self.hits.push(RayHit { index: item as usize, impact, tile });
        }
    }
}

impl Entities {
    /// The living ones with the tag, oldest first.
    pub fn tagged(&mut self, tag: Symbol) -> impl Iterator<Item = EntityId> {
        self.lookup.tags.of(tag, &self.list).indexes().map(|index| self.list[index].id)
    }

    pub fn count_tagged(&mut self, tag: Symbol) -> usize {
        self.lookup.tags.of(tag, &self.list).count
    }

    /// Those whose colliders or solid tiles hold the point, oldest first.
    pub fn holding(&mut self, point: Vec2) -> Found {
        self.in_area(Part::Shape, Rect::between(point, point), &|entity| entity.holds(point))
    }

    /// Those that pass, among the ones with their pivots in the area, oldest first.
    pub fn standing_in(&mut self, area: Rect, passes: &dyn Fn(&Entity) -> bool) -> Found {
        self.in_area(Part::Pivot, area, passes)
    }

    fn in_area(&mut self, part: Part, area: Rect, passes: &dyn Fn(&Entity) -> bool) -> Found {
        let search = self.search(part, None);
        let mut probe = InArea { list: search.list, area, passes, found: Found::new() };
        search.run(&mut probe);
        probe.found.sort_unstable();
        probe.found
    }

    /// By pivot. Of equals, the oldest.
    pub fn nearest(&mut self, tag: Symbol, point: Vec2) -> Option<EntityId> {
        self.around(tag, point, f64::INFINITY, false).first().copied()
    }

    /// By pivot, nearest first and then oldest.
    pub fn within(&mut self, tag: Symbol, point: Vec2, radius: f64) -> Found {
        self.around(tag, point, radius * radius, true)
    }

    fn around(&mut self, tag: Symbol, point: Vec2, limit: f64, wants_all: bool) -> Found {
        let search = self.search(Part::Pivot, Some(tag));
        let mut probe = Around { list: search.list, point, limit, wants_all, found: SmallVec::new() };
        search.run(&mut probe);
        probe.found.sort_unstable_by_key(|&(distance, index, _)| (distance.to_bits(), index));
        probe.found.iter().map(|&(.., id)| id).collect()
    }

    /// The first collider or tile on a ray. With a tag, only what has it; without, only solid tiles.
    pub fn raycast(
        &mut self,
        start: Vec2,
        motion: Vec2,
        tag: Option<Symbol>,
        caster: Option<EntityId>,
    ) -> Option<RayHit> {
        let standing = caster.and_then(|id| self.get(id)).filter(|caster| caster.on_floor);
        let feet = standing.map(|caster| caster.reach().max.y);
        let search = self.search(Part::Shape, tag);
        let mut probe =
            Ray { list: search.list, start, motion, tag, caster, feet, limit: 1.0, hits: SmallVec::new() };
        search.run(&mut probe);
        let limit = probe.limit;
        let rank = |hit: &RayHit| (hit.impact.hit.is_corner, hit.index);
        let earliest = probe.hits.iter().map(|hit| hit.impact).min_by(|a, b| a.time.total_cmp(&b.time))?;
        let is_first = |hit: &RayHit| hit.impact.time <= limit && hit.impact.coincides(&earliest);
        probe.hits.into_iter().filter(is_first).min_by_key(rank)
    }
}
