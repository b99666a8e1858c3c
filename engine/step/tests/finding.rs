//! Searches, against trying every entity.

use super::holds;
use crate::math::{Rng, vec2};
use crate::step::tests::{project, started};

/// Each entity changes something, and then checks a search. They are enough to make the engine build its trees.
const MEDDLER: &str = r#"
    fn update(dt) {
        let other = choose(game.all);
        if other.alive { meddle(other); }
        let x = if rand() < 0.5 { this.x } else { rand(-20, 220) };
        let y = this.y;
        let tag = choose(["mob", "red"]);
        let living = game.all.filter(|e| e.alive);
        let tagged = living.filter(|e| e.has_tag(tag));
        let distance = |e| (e.x - x) ** 2 + (e.y - y) ** 2;
        let near = tagged.filter(|e| distance.call(e) <= 900);
        near.sort(|a, b| distance.call(a) - distance.call(b));
        let closest = tagged.reduce(|best, e| if best == () || distance.call(e) < distance.call(best) { e } else { best });
        let boxes = living.filter(|e| e.active && e.collider != ()).map(|e| #{ e: e, box: e.bounds() });
        let in_column = boxes.filter(|b| b.box.left <= x && x < b.box.right);
        let holding = in_column.filter(|b| b.box.top <= y && y < b.box.bottom).map(|b| b.e);
        let below = in_column.filter(|b| b.box.top > y && b.box.top < y + 60 && b.e.has_tag(tag));
        let struck = below.reduce(|best, b| if best == () || b.box.top < best.box.top { b } else { best });
        let found = [find(tag), count(tag), find_all(tag), nearest(tag, x, y), within(tag, x, y, 30), entities_at(x, y), raycast(x, y, 0, 60, tag)?.entity];
        let expected = [tagged.get(0), tagged.len(), tagged, closest, near, holding, struck?.e];
        if found != expected { throw `found ${found}, expected ${expected}`; }
        game.found += near.len() + holding.len() + below.len();
    }

    fn meddle(e) {
        switch rand_int(0, 11) {
            0 => e.destroy(),
            1 => game.all.push(create("mob", rand(0, 200), rand(0, 200))),
            2 => e.tags = choose([[], ["red"], ["red", "mob"]]),
            3 => { e.x = rand(0, 200); e.y = rand(0, 200); }
            4 => e.scale_x = rand(0.5, 4),
            5 => e.active = rand() < 0.8,
            6 => e.collider = choose([(), #{ box: [9, rand(4, 30)] }, #{ box: [20, 5] }]),
            7 => if e.attached() == [] && e != this { e.attach_to(this); },
            8 => e.vx = rand(-99, 99),
            _ => e.x += rand(-3, 3),
        }
    }"#;

#[test]
fn searches_find_what_trying_every_entity_finds_whatever_changes_between_them() {
    let manifest = "game = { all = [], found = 0 }
        prototype.mob = { collider = { box = [12, 12] }, behaviours = ['main'] }
        scene.play.entities = []";
    let body = r#"for i in 0..90 { game.all.push(create("mob", rand(0, 200), rand(0, 200), #{ tags: choose([[], ["red"]]) })); }
        step(4); assert(game.found > 1000);"#;
    holds(manifest, &[("main", MEDDLER)], body);
}

#[test]
fn nearest_is_right_while_thousands_are_moved_added_and_removed() {
    let manifest = "prototype.mob = {}\nscene.play.entities = [{ prototype = 'mob' }]";
    let mut host = started(&project(&[("game.toml", manifest)]), true).unwrap();
    let tag = host.game.catalogue.symbols.intern("mob");
    let entities = &mut host.world.entities;
    let mut rng = Rng::new(1);
    for turn in 0..6000 {
        let mut point = || vec2(rng.int(-300, 300) as f64, rng.int(-300, 300) as f64);
        let [place, asked] = [point(), point()];
        let index = rng.int(0, entities.len() as i64 - 1) as usize;
        match rng.int(0, 5) {
            0 if index > 0 => entities.destroy(index),
            1 => entities.in_place(index).position = place,
            2 => entities.in_place(index).position += place / 100.0,
            _ => _ = entities.add(crate::world::Entity { position: place, ..entities[0].clone() }).unwrap(),
        }
        entities.note_change(index);
        let living = entities.iter().filter(|entity| entity.alive);
        let distance =
            |entity: &&crate::world::Entity| (entity.position - asked).dot(entity.position - asked);
        let expected = living.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|entity| entity.id);
        assert_eq!(entities.nearest(tag, asked), expected, "turn {turn}");
    }
}

const CAVE: &str = r#"prototype.body = { response = "slide", hits = ["level", "slab"], vy = 600, behaviours = ["main"] }
    prototype.slab = { collider = { box = [40, 8] }, solid = true }
    scene.play.entities = [{ map = "level", tags = ["level"] }]
    [map.level]
    sprite = "player.png"
    rows = ["xxx...x", "xxx.-.x", "xxxxxxx", "xxxxxxx"]
    legend = { x = { frame = 0, solid = true }, "-" = { frame = 0, one_way = true } }"#;

const LOOKER: &[(&str, &str)] =
    &[("main", "fn look(ray) { raycast(this.x + ray[0], this.y + ray[1], ray[2], ray[3]) }")];

#[test]
fn a_ray_from_the_feet_hits_the_floor_at_distance_0() {
    let body = r#"let slab = create("slab", 200, 36); let level = find("level");
        for collider in [#{ box: [8, 8] }, #{ circle: 4 }, #{ polygon: [[0, -4], [4, 4], [-4, 4]] }] {
            for x in [56, 64, 72, 200] {
                let body = create("body", x, 22, #{ collider: collider }); step();
                for way in [-3, 0, 3] {
                    let hit = raycast(x, body.bounds().bottom, way, 4);
                    assert_eq([hit.entity, hit.distance, hit.normal_y, hit.y], [if x == 200 { slab } else { level }, 0, -1, 32]);
                }
                body.destroy(); assert_eq(raycast(x, 32, 0, -4), ());
            }
        }
        assert_eq([raycast(48, 16, -4, 0).distance, raycast(96, 8, 4, 0).distance, raycast(64, 64, 0, -4).distance], [0, 0, 0]);"#;
    holds(CAVE, LOOKER, body);
}

#[test]
fn a_ray_that_starts_in_a_block_of_tiles_meets_only_what_lies_beyond_it() {
    let body = r#"for start in [[8, 8], [16, 16], [24, 16], [16, 40]] {
            for degrees in 0..24 {
                let way = direction(15 * degrees) * 25; assert_eq(raycast(start[0], start[1], way.x, way.y), ());
            }
        }
        assert_eq([raycast(8, 8, 200, 0).x, raycast(8, 16, 200, 0).x, raycast(104, 8, -200, 0).x], [96, 96, 48]);
        assert_eq([raycast(56, 32, 200, 0).x, raycast(88, 32, -200, 0).x], [96, 48]);"#;
    holds(CAVE, LOOKER, body);
}

#[test]
fn an_entity_sees_its_own_floor_under_a_wall_and_not_its_own_edge() {
    let body = r#"let body = create("body", 52, 22, #{ collider: #{ box: [8, 8] } }); step();
        assert_eq([body.send("look", [-5, 0, 0, 50]).y, raycast(47, 28, 0, 50)], [32, ()]);
        assert_eq([body.send("look", [0, 4, 0, -9]), raycast(52, 32, 0, -9).entity], [(), body]);"#;
    holds(CAVE, LOOKER, body);
}
