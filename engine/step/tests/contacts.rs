//! Collision as a game sees it.

use super::{holds, project, started};
use crate::math::{Rng, vec2};
use crate::raster::{Color, Frame, Painter};
use crate::step;
use crate::world::{Property, Value};

const ARENA: &str = r##"game.log = ""
    prototype.mover = { collider = { box = [16, 16] }, hits = ["wall", "target"], behaviours = ["main"] }
    prototype.target = { collider = { box = [32, 32] }, behaviours = ["main"] }
    prototype.wall = { collider = { box = [16, 16] }, solid = true }
    scene.play.entities = []"##;

const REPORTER: &[(&str, &str)] = &[(
    "main",
    r#"fn on_collision(other, hit) { this.hit = hit; game.log += `+${this.prototype} `; }
    fn on_collision_stay(other) { if this.prototype == "mover" { game.log += "= "; } }
    fn on_collision_end(other) { game.log += `-${this.prototype} `; }"#,
)];

fn in_arena(body: &str) {
    for method in ["grid", "quadtree"] {
        holds(&format!("collision.broad_phase = '{method}'\n{ARENA}"), REPORTER, body);
    }
}

#[test]
fn a_contact_begins_stays_and_ends_once_and_both_sides_hear() {
    in_arena(
        r#"create("mover", -25, 0, #{ vx: 1200 }); create("target", 0, 0); step(5);
        assert_eq(game.log, "+mover +target = = -mover -target ");"#,
    );
}

#[test]
fn a_contact_ends_when_the_other_is_destroyed() {
    in_arena(
        r#"create("mover", 0, 0); let target = create("target", 0, 0); step(); game.log = "";
        target.destroy(); step(2); assert_eq(game.log, "-mover ");"#,
    );
}

#[test]
fn a_pair_that_no_hits_names_is_not_told() {
    in_arena(
        r#"create("target", 0, 0); create("target", 0, 0); create("mover", 99, 0); create("mover", 99, 0); step(); assert_eq(game.log, "");"#,
    );
}

#[test]
fn one_shot_over_two_condors_kills_one_and_both_of_that_pair_are_told() {
    let script =
        r#"fn on_collision(other) { game.log += this.prototype + " "; this.destroy(); other.destroy(); }"#;
    let body = r#"let old = create("target", -5, 0); let young = create("target", 5, 0); create("mover", 0, 0); step();
        assert_eq([old.alive, young.alive, game.log], [false, true, "target mover "]);"#;
    holds(ARENA, &[("main", script)], body);
}

#[test]
fn a_box_that_leaves_a_shared_corner_has_no_hit() {
    in_arena(
        r#"let box = create("mover", 8, 40, #{ vx: -240, vy: -240, response: "slide" });
        create("target", 32, 16, #{ solid: true }); step();
        assert_eq([game.log, box.bounds().left, box.bounds().top], ["", -4, 28]);"#,
    );
}

#[test]
fn two_fast_things_meet_at_their_time_of_impact() {
    in_arena(
        r#"let mover = create("mover", -1024, 0, #{ vx: 180000 }); let target = create("target", 0, 0, #{ vx: -60000 }); step();
        assert_eq([mover.hit.time, mover.hit.normal_x, target.hit.normal_x, mover.hit.x], [0.25, -1, 1, -266]);"#,
    );
}

#[test]
fn each_response_does_its_own_thing_at_a_floor() {
    for (response, expected) in
        [("slide", "[4, -16, 240, 0]"), ("bounce", "[4, -20, 240, -480]"), ("stop", "[2, -16, 0, 0]")]
    {
        in_arena(&format!(
            r#"let e = create("mover", 0, -20, #{{ vx: 240, vy: 480, response: "{response}" }});
            create("wall", -6, 0); create("wall", 10, 0); step();
            assert_eq([e.x, e.y, e.vx, e.vy], {expected}); assert(e.on_floor && !e.on_wall && !e.on_ceiling);"#
        ));
    }
}

#[test]
fn a_box_slides_along_a_floor_of_many_boxes_without_catching() {
    in_arena(
        r#"for x in 0..30 { create("wall", 16 * x, 16); }
        let e = create("mover", 0, 0, #{ vx: 111, response: "slide" });
        for turn in 0..200 { e.vy += 30; step(); assert(e.on_floor && !e.on_wall); }
        assert_eq([e.x, e.y, e.vx], [370, 0, 111]);"#,
    );
}

#[test]
fn a_concave_polygon_stops_at_the_surface_at_a_wild_speed() {
    in_arena(
        r#"let notched = #{ polygon: [[-4, -4], [4, -4], [0, 0], [4, 4], [-4, 4]] };
        let e = create("mover", 0, 0, #{ collider: notched, vx: 1e12, response: "stop" });
        create("wall", 40, 0, #{ collider: notched }); step(); assert_near(e.x, 32, 0.01);"#,
    );
}

#[test]
fn a_fast_solid_cannot_push_something_through_a_distant_wall_unnoticed() {
    in_arena(
        r#"let e = create("mover", 20, 0, #{ response: "slide" });
        create("wall", 0, 0, #{ vx: 60 * 484 }); create("wall", 516, 0);
        step(); assert_eq(e.x, 500); assert_eq(game.log, "+mover = +mover = ");"#,
    );
}

#[test]
fn moving_solids_push_and_carry() {
    in_arena(
        r#"let rider = create("mover", 0, -16, #{ response: "slide" }); let pushed = create("mover", 20, 1, #{ response: "slide" });
        create("wall", 0, 0, #{ vx: 60 }); step(10);
        assert_eq([rider.x, rider.y, pushed.x, pushed.on_wall], [10, -16, 26, true]);"#,
    );
}

#[test]
fn queries_give_the_worked_figures() {
    in_arena(
        r#"let boxed = |l, t, r, b| create("wall", (l + r) / 2.0, (t + b) / 2.0, #{ collider: #{ box: [r - l, b - t] } });
        let a = boxed.call(1, 1, 3, 3); let b = boxed.call(2, 2, 4, 4);
        assert_eq([a.gap(b), a.overlap_rect(b), a.overlaps(b)], [-1, #{ left: 2, top: 2, right: 3, bottom: 3 }, true]);
        assert_eq(entities_at(2.5, 2.5), [a, b]);
        let ray = raycast(10, 3.5, -20, 0); assert_eq([ray.entity, ray.x, ray.distance, ray.normal_x], [b, 4, 6, 1]);
        let c = boxed.call(1.2, 1, 2.8, 2.6); let d = boxed.call(3.6, 3, 5.3, 4.5);
        assert_eq([c.gap(d), c.overlap_rect(d)], [0.8, ()]);
        let e = boxed.call(0, 0, 2, 2); let f = boxed.call(2, 0, 4, 2);
        assert_eq([e.gap(f), e.overlap_rect(f), e.overlaps(f)], [0, (), false]);"#,
    );
}

const TILED: &str = r#"game.log = ""
    sprite.tiles = { rows = ["aaaaaaaaaaaaaaaaaaaa", "", "", "", "", "", "", "", "", ""], palette.a = "gray", frame_size = [10, 10] }
    prototype.mover = { hits = ["level"], response = "slide", behaviours = ["main"], sprite = "heart.png" }
    scene.play.entities = [{ map = "level", tags = ["level"] }]
    [map.level]
    sprite = "tiles"
    rows = ["........", "........", "......--", "........", "........", "xxxxxxxx"]
    legend = { x = { frame = 0, solid = true }, "-" = { frame = 1, one_way = true } }"#;

#[test]
fn solid_tiles_hold_every_kind_of_collider_at_any_speed() {
    let body = r#"for collider in [#{ box: [8, 8] }, #{ circle: 4 }, #{ polygon: [[0, -4], [4, 4], [-4, 4]] }, "pixels"] {
            let e = create("mover", 25, 5, #{ collider: collider, vy: 1e9 }); step();
            assert_eq([e.on_floor, e.hit.tile, e.hit.row, e.hit.normal_y, e.hit.y], [true, 1, 5, -1, 50]);
            assert(e.y > 40 && e.y < 50);
        }"#;
    holds(TILED, REPORTER, body);
}

#[test]
fn one_way_tiles_hold_only_from_above_and_set_tile_opens_a_hole() {
    let body = r#"let level = find("level"); let e = create("mover", 65, 40, #{ collider: #{ box: [8, 8] }, vy: -1800 });
        step(); assert_eq(e.y, 10);
        e.vy = 1800; step(); assert_eq([e.y, e.hit.tile], [16, 2]);
        level.set_tile("tiles", 6, 2, 0); e.vy = 6000; step(); assert_eq(e.y, 46);
        assert_eq([level.cell_of(e), level.in_cell(6, 4), level.next_to(5, 4), level.next_to(5, 3)], [[6, 4], [e], [e], []]);"#;
    holds(TILED, REPORTER, body);
}

#[test]
fn pixel_colliders_hit_exactly_when_their_drawn_pixels_coincide() {
    let manifest = r##"size = [96, 96]
        prototype.shape = { collider = "pixels" }
        scene.play.entities = [{ prototype = "shape", sprite = "ship.png" }, { prototype = "shape", sprite = "star.png" }]"##;
    let mut host = started(&project(&[("game.toml", manifest)]), true).unwrap();
    let mut rng = Rng::new(9);
    let mut hits = 0;
    let game = host.game.clone();
    for case in 0..600 {
        for entity in host.world.entities.all_mut() {
            entity.position = vec2(rng.between(38.0, 58.0), rng.between(38.0, 58.0));
            let is_plain = rng.int(0, 2) == 0;
            entity.angle = if is_plain { 0.0 } else { rng.between(0.0, 360.0) };
            for scale in [Property::ScaleX, Property::ScaleY] {
                scale
                    .set(
                        entity,
                        &Value::Float(if is_plain { 1.0 } else { rng.between(-2.0, 2.0) }),
                        &game.catalogue,
                    )
                    .unwrap();
            }
        }
        let [first, second] = [0, 1].map(|shown| {
            let mut frame = Frame::default();
            host.world
                .entities
                .all_mut()
                .iter_mut()
                .enumerate()
                .for_each(|(index, entity)| entity.visible = index == shown);
            step::draw(&mut host).unwrap();
            Painter::default().paint(&host.draw_list, &mut frame);
            frame.pixels
        });
        let coincide = first.iter().zip(second).any(|(&a, b)| a != Color::BLACK.0 && b != Color::BLACK.0);
        assert_eq!(
            host.world.entities[0].body().overlaps(&host.world.entities[1].body(), false),
            coincide,
            "case {case}"
        );
        hits += usize::from(coincide);
    }
    assert!((100..500).contains(&hits), "{hits} of the cases hit");
}
