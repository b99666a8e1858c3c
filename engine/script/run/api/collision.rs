use super::hits::hit_to_value;
use super::{Arguments, Native, done, natives_list};
use crate::collision::{Body, Slopes};
use crate::fault::Result;
use crate::math::Rect;
use crate::script::Host;
use crate::world::{Entity, Value};

pub const NATIVES: &[Native] = natives_list! {
    Reads "a.overlaps(b)"
    "Whether two entities overlap where they stand now, whatever their `hits`. One with no collider counts as the box around its sprite, text or map; a map, as its solid tiles."
    r#"if this.overlaps(find("ship")) { print("close"); }"#
    |host, given| Ok(against(host, given, |a, b, touching| a.overlaps(b, touching).then_some(()))?.is_some().into());

    Reads "a.contact(b)"
    "The `hit` between two entities where they stand now, as `on_collision` would give it to `a`, or `()`."
    r#"let hit = this.contact(find("ship")); if hit != () { this.x += hit.normal_x * hit.depth; }"#
    |host, given| Ok(against(host, given, Body::hit)?.map(|hit| hit_to_value(&host.game, hit, 0.0, None)).into());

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

    Changes "e.set_max_slope(degrees)"
    "Makes it a walker: on slopes up to so steep it stands still, walks up and stays down on the floor. `()` lets it slide again."
    "this.set_max_slope(50);"
    |host, given| {
        let degrees = given.at(1).some().map(|degrees| degrees.number_in(0.0, Slopes::STEEPEST)).transpose()?;
        if given.entity(host, 0)?.shared.max_slope != degrees {
            given.entity_mut(host, 0)?.shared_mut().max_slope = degrees;
        }
        done()
    };

    Reads "e.max_slope()"
    "What `set_max_slope` or the key `max_slope` gave it, or `()`."
    "let is_walker = this.max_slope() != ();"
    |host, given| Ok(given.entity(host, 0)?.shared.max_slope.into());

    Changes "e.drop_through()"
    "If it stands on one-way tiles alone, lets it fall through them and gives true."
    r#"if triggered("down") { this.drop_through(); }"#
    |host, given| Ok(given.entity_mut(host, 0)?.drop_through().into());

    Changes "set_broad_phase(method)"
    "Chooses `\"grid\"` or `\"quadtree\"` in place of `[collision] broad_phase`. Both give the same events."
    r#"set_broad_phase("quadtree");"#
    |host, given| {
        host.world.broad_phase = Some(given.at(0).broad_phase()?);
        done()
    };

    OnlyInDraw "broad_phase_report()"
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
        bodies[map] = tile.clone().into();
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
