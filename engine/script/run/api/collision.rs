use super::entities::tag;
use super::{Arguments, Native, done, natives_list};
use crate::collision::{Body, Hit, Piece};
use crate::fault::Result;
use crate::math::Rect;
use crate::script::Host;
use crate::world::{Entity, TileHit, Value, raycast};

pub const NATIVES: &[Native] = natives_list! {
    Reads "a.overlaps(b)"
    "Whether two entities overlap where they stand now, whatever their `hits`. One with no collider counts as the box around its sprite, text or map; a map, as its solid tiles."
    r#"if this.overlaps(find("ship")) { print("close"); }"#
    |host, given| Ok(against(host, given, |a, b, touching| a.overlaps(b, touching).then_some(()))?.is_some().into());

    Reads "a.contact(b)"
    "The `hit` between two entities where they stand now, as `on_collision` would give it to `a`, or `()`."
    r#"let hit = this.contact(find("ship")); if hit != () { this.x += hit.normal_x * hit.depth; }"#
    |host, given| Ok(against(host, given, Body::hit)?.map(|hit| Value::map(hit_entries(hit, 0.0))).into());

    Reads "a.gap(b)"
    "The space between two entities: 0 when they touch, and negative when they overlap. For two boxes it is the larger of the gaps on the two axes."
    r#"let is_near = this.gap(find("ship")) < 10;"#
    |host, given| host.spend(100).and_then(|()| Ok(given.entity(host, 0)?.body().gap(&given.entity(host, 1)?.body()).into()));

    Reads "a.overlap_rect(b)"
    "Where the boxes around two entities overlap, as `#{ left, top, right, bottom }`, or `()` if they only touch or are apart."
    r#"let shared = this.overlap_rect(find("ship"));"#
    |host, given| {
        let a = given.entity(host, 0)?.body().bounds();
        let b = given.entity(host, 1)?.body().bounds();
        Ok((a.gap(b) < 0.0).then(|| rect_to_value(a.intersection(b))).into())
    };

    Reads "e.bounds()"
    "The upright box around its collider, or else its sprite, text or map, as `#{ left, top, right, bottom }`."
    "if this.bounds().left < 0 { this.vx = 50; }"
    |host, given| Ok(rect_to_value(given.entity(host, 0)?.body().bounds()));

    Reads "entities_at(x, y)"
    "The entities whose colliders hold a point, oldest first."
    "for e in entities_at(mouse_x(), mouse_y()) { e.destroy(); }"
    |host, given| {
        let point = given.point(0)?;
        host.spend(host.world.entities.len())?;
        let holds = |entity: &&Entity| {
            let mut found = entity.shared.map.is_none() && entity.shared.collider.is_some() && entity.body().contains(point);
            entity.solid_tiles(Rect::between(point, point), |tile| found |= Body::from(Piece::Box(tile)).contains(point));
            found
        };
        Ok(Value::array(host.world.entities.iter().filter(|entity| entity.alive && entity.active).filter(holds).map(|entity| entity.id)))
    };

    Reads "raycast(x, y, dx, dy, tag?)"
    "The first collider or solid tile on the line from a point by `dx`, `dy`, as a `hit` with `entity` and `distance` too, or `()`. What the ray starts inside is passed over."
    r#"let hit = raycast(this.x, this.y, 0, 100); if hit != () { print(hit.distance); }"#
    |host, given| {
        let start = given.point(0)?;
        let motion = given.point(2)?;
        let Some(tag) = given.given(4).map_or(Ok(Some(None)), |_| tag(host, given, 4).map(|tag| tag.map(Some)))? else { return done() };
        host.spend(host.world.entities.len())?;
        Ok(raycast(&host.world.entities, start, motion, tag).map(|(entity, impact, tile)| {
            let more = [("entity", entity.id.into()), ("distance", (motion.length() * impact.time).into())];
            Value::map(hit_entries(Hit { depth: 0.0, ..impact.hit }, impact.time).into_iter().chain(tile_entries(entity, tile)).chain(more))
        }).into())
    };

    Changes "set_broad_phase(method)"
    "Chooses `\"grid\"` or `\"quadtree\"` in place of `[collision] broad_phase`. Both give the same events."
    r#"set_broad_phase("quadtree");"#
    |host, given| {
        host.world.broad_phase = Some(given.at(0).broad_phase()?);
        done()
    };

    Draws "broad_phase_report()"
    "What the broad phase last did: `pairs` that were near enough to test, and its `cells`, each `[x, y, width, height]`."
    "draw_text(broad_phase_report().pairs, 4, 4);"
    |host, _| {
        let (pairs, cells) = host.physics.finder.report();
        host.spend(4 * cells.len())?;
        let cell = |cell: Rect| Value::array([cell.min.x, cell.min.y, cell.size().x, cell.size().y]);
        Ok(Value::map([("pairs", pairs.into()), ("cells", Value::array(cells.into_iter().map(cell)))]))
    };
};

/// The first answer that `test` gives for the two entities, or for one and a tile of the other.
fn against<'a, T>(
    host: &'a Host,
    given: Arguments,
    test: impl Fn(&Body<'a>, &Body<'a>, bool) -> Option<T>,
) -> Result<Option<T>> {
    let pair = [given.entity(host, 0)?, given.entity(host, 1)?];
    let touching = host.game.manifest.rules.touching;
    host.spend(20)?;
    let mut bodies = pair.map(Entity::body);
    let Some(map) = pair.iter().position(|entity| entity.shared.map.is_some()) else {
        return Ok(test(&bodies[0], &bodies[1], touching));
    };
    let mut answer = None;
    pair[map].solid_tiles(bodies[1 - map].bounds(), |tile| {
        bodies[map] = Piece::Box(tile).into();
        answer = answer.take().or_else(|| test(&bodies[0], &bodies[1], touching));
    });
    Ok(answer)
}

fn rect_to_value(rect: Rect) -> Value {
    Value::map(
        [("left", rect.min.x), ("top", rect.min.y), ("right", rect.max.x), ("bottom", rect.max.y)]
            .map(|(name, edge)| (name, edge.into())),
    )
}

fn hit_entries(Hit { normal, depth, point, .. }: Hit, time: f64) -> [(&'static str, Value); 6] {
    // Adding zero turns a negative zero into a plain one.
    [
        ("normal_x", normal.x),
        ("normal_y", normal.y),
        ("depth", depth.max(0.0)),
        ("x", point.x),
        ("y", point.y),
        ("time", time),
    ]
    .map(|(name, number)| (name, (number + 0.0).into()))
}

fn tile_entries(map: &Entity, tile: Option<TileHit>) -> impl Iterator<Item = (&'static str, Value)> {
    let entries = tile.map(|tile| {
        let layer =
            map.shared.map.as_ref().and_then(|map| map.layers.get(tile.layer)).map(|layer| layer.name());
        [
            ("tile", i64::from(tile.number).into()),
            ("layer", layer.into()),
            ("column", tile.column.into()),
            ("row", tile.row.into()),
        ]
    });
    entries.into_iter().flatten()
}

/// The `hit` that a collision hook is given. `map` is whichever of the pair may have a map.
pub fn hit_to_value(hit: Hit, time: f64, map: &Entity, tile: Option<TileHit>) -> Value {
    Value::map(hit_entries(hit, time).into_iter().chain(tile_entries(map, tile)))
}
