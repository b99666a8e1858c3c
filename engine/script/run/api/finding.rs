//! Looking for entities. What a search costs a script must not depend on whether it was looked up or scanned for.

use super::entities::tag;
use super::hits::ray_hit_to_value;
use super::{Arguments, Native, done, natives_list};
use crate::fault::Result;
use crate::script::Host;
use crate::world::{EntityId, Value};

const SEARCH_COST: usize = 20;

pub const NATIVES: &[Native] = natives_list! {
    Reads "find(tag)"
    "The oldest living entity with the tag, or `()`."
    r#"let ship = find("ship"); if ship != () { this.x = ship.x; }"#
    |host, given| Ok(tag(host, given, 0)?.and_then(|tag| host.world.entities.tagged(tag).next()).into());

    Reads "find_all(tag)"
    "Every living entity with the tag, oldest first."
    r#"for shot in find_all("shot") { shot.destroy(); }"#
    |host, given| {
        let Some(tag) = tag(host, given, 0)? else { return listed(host, &[]) };
        let count = host.world.entities.count_tagged(tag);
        host.spend(count / 2)?;
        Ok(Value::array(host.world.entities.tagged(tag)))
    };

    Reads "count(tag)"
    "How many living entities have the tag."
    r#"if count("shot") < 3 { create("shot", this.x, this.y); }"#
    |host, given| Ok(tag(host, given, 0)?.map_or(0, |tag| host.world.entities.count_tagged(tag)).into());

    Reads "nearest(tag, x, y)"
    "The living entity with the tag whose pivot is nearest to a point, or `()`. Of equals it is the oldest, and it can be the one that asks."
    r#"let target = nearest("ship", this.x, this.y);"#
    |host, given| {
        let point = given.point(1)?;
        host.spend(SEARCH_COST)?;
        Ok(tag(host, given, 0)?.and_then(|tag| host.world.entities.nearest(tag, point)).into())
    };

    Reads "within(tag, x, y, radius)"
    "The living entities with the tag whose pivots are no farther than `radius` from a point, nearest first."
    r#"for shot in within("shot", this.x, this.y, 40) { shot.destroy(); }"#
    |host, given| {
        let point = given.point(1)?;
        let radius = given.at(3).number_in(0.0, f64::MAX)?;
        let found = tag(host, given, 0)?.map(|tag| host.world.entities.within(tag, point, radius));
        listed(host, &found.unwrap_or_default())
    };

    Reads "entities_at(x, y)"
    "The entities whose colliders hold a point, oldest first."
    "for e in entities_at(mouse_x(), mouse_y()) { e.destroy(); }"
    |host, given| {
        let found = host.world.entities.holding(given.point(0)?);
        listed(host, &found)
    };

    Reads "raycast(x, y, dx, dy, tag?)"
    "The first collider or solid tile on the line from a point by `dx`, `dy`, as a `hit` with `entity` and `distance` too, or `()`. What the ray starts inside is passed over; a surface that it starts on is hit at distance 0."
    r#"let hit = raycast(this.x, this.y, 0, 100); if hit != () { print(hit.distance); }"#
    raycast;
};

pub(super) fn listed(host: &Host, found: &[EntityId]) -> Result<Value> {
    host.spend(SEARCH_COST + found.len())?;
    Ok(Value::array(found.iter().copied()))
}

fn raycast(host: &mut Host, given: Arguments) -> Result<Value> {
    let start = given.point(0)?;
    let motion = given.point(2)?;
    let tag = match given.given(4).map(|_| tag(host, given, 4)).transpose()? {
        Some(None) => return done(),
        tag => tag.flatten(),
    };
    host.spend(SEARCH_COST)?;
    let Some(hit) = host.world.entities.raycast(start, motion, tag, host.running.entity) else {
        return done();
    };
    let entity = &host.world.entities[hit.index];
    Ok(ray_hit_to_value(&host.game, hit.impact, entity, hit.tile, motion.length()))
}
