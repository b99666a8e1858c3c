use super::for_each_shape_and_way;

#[test]
fn a_rider_stays_on_any_lift_in_one_contact_and_can_jump() {
    let rides = [
        "lift.vy = 5",
        "lift.vy = 400",
        "lift.vy = -400",
        "lift.vx = 30 * way; lift.vy = 20",
        "lift.vx = 900 * way; lift.vy = -700",
        "lift.move_toward(40 * way, 90, 200)",
        r#"lift.tween(#{ x: 50 * way, y: -80 }, 0.5, #{ ease: "elastic" })"#,
    ];
    let body = format!(
        r#"for ride in [{}] {{ for kind in ["ground", "raft"] {{
            let lift = create(kind, 0, 4); let hero = create("hero", 0, -4); step(2); ride.call(lift);
            for turn in 0..40 {{ step(); assert(hero.on_floor); assert_near(hero.x, lift.x, 1e-6); assert_near(hero.y, lift.y - 8, 1e-6); }}
            assert_eq([hero.began, hero.ended, hero.vx, hero.vy], [1, 0, 0, 0]);
            press("space"); step(6); assert(!hero.on_floor && hero.y < lift.y - 28);
            release("space"); hero.destroy(); lift.destroy(); step();
        }} }}"#,
        rides.map(|ride| format!("|lift| {{ {ride}; }}")).join(", ")
    );
    let raft = "map.raft = { sprite = 'brick.png', rows = ['xx'], legend.x = { frame = 0, solid = true } }
        prototype.raft = { map = 'raft', pivot = [16, 4], tags = ['ground'] }";
    for_each_shape_and_way(raft, &body);
}

#[test]
fn each_response_works_on_the_velocity_relative_to_the_solid() {
    for_each_shape_and_way(
        "prototype.puck = { collider = { box = [8, 8] }, hits = ['ground'] }",
        r#"// The response, its speed, the wall's, and its speed afterwards.
        for trial in [["bounce", 0, -60, -120], ["bounce", 100, -60, -220], ["bounce", 100, 30, -40], ["slide", 100, 30, 30], ["stop", 100, 30, 30], ["slide", 100, -60, 0]] {
            let puck = create("puck", 0, 0, #{ response: trial[0], vx: trial[1] * way });
            let wall = slab.call(12, 0, 8, 80); wall.vx = trial[2] * way; step(12);
            assert_near(puck.vx * way, trial[3], 1e-9); assert(puck.gap(wall) >= 0);
            if trial[0] != "bounce" { assert_eq([puck.gap(wall), puck.on_wall], [0, true]); }
            puck.destroy(); wall.destroy(); step();
        }"#,
    );
}

#[test]
fn a_thing_that_stops_is_carried_too() {
    for_each_shape_and_way(
        "",
        r#"let lift = slab.call(0, 4, 32, 8); let box = create("crate", 0, -4, #{ response: "stop" }); step();
        lift.vx = 60 * way; lift.vy = 30; step(10); assert_near(box.x, 10 * way, 1e-9); assert_near(box.y, 1, 1e-9);"#,
    );
}

#[test]
fn two_solid_balls_keep_their_energy() {
    for_each_shape_and_way(
        "prototype.ball = { collider = { circle = 4 }, hits = ['ball'], solid = true, response = 'bounce' }",
        r#"for trial in [[100, -30, -100, 30], [100, 30, 30, 100], [-30, -100, -100, -30]] {
            let a = create("ball", 0, 0, #{ vx: trial[0] * way }); let b = create("ball", 12 * way, 0, #{ vx: trial[1] * way }); step(12);
            assert_near(a.vx * way, trial[2], 1e-9); assert_near(b.vx * way, trial[3], 1e-9);
            a.destroy(); b.destroy(); step();
        }"#,
    );
}

#[test]
fn a_raft_that_bounces_between_walls_carries_its_rider() {
    for_each_shape_and_way(
        "",
        r#"let hero = create("hero", 0, -4); slab.call(40, 4, 8, 8);
        let raft = slab.call(0, 4, 32, 8); raft.response = "bounce"; raft.hits = ["ground"]; raft.vx = 60 * way;
        step(30); assert_near(raft.x, 10 * way, 1e-6); assert_near(hero.x, raft.x, 1e-6); assert_eq([hero.began, hero.ended], [1, 0]);"#,
    );
}

#[test]
fn a_crate_carries_the_one_on_it_whichever_is_older() {
    for_each_shape_and_way(
        "",
        r#"slab.call(0, 4, 600, 8); let square = #{ collider: #{ box: [8, 8] } };
        let old = create("crate", 0, -12); let low = create("crate", 0, -4, square); let under = create("crate", 50, -4, square);
        let young = create("crate", 50, -12); step(); low.vx = 60 * way; under.vx = 60 * way; step(20);
        assert_near(old.x, 20 * way, 1e-6); assert_near(young.x, 50 + 20 * way, 1e-6); assert_eq([old.began, young.began], [1, 1]);"#,
    );
}

#[test]
fn a_stack_falls_as_freely_as_one_crate() {
    for_each_shape_and_way(
        "",
        r#"let top = create("crate", 0, -16.5); let middle = create("crate", 0, -8); create("crate", 0, 0); let lone = create("crate", 50, 0);
        step(30); assert_near(top.y, lone.y - 16.5, 1e-6); assert_near(middle.y, lone.y - 8, 1e-6); assert_eq(top.vy, lone.vy);"#,
    );
}

#[test]
fn rows_of_a_crowd_that_touch_do_not_speed_each_other_up() {
    for_each_shape_and_way(
        "prototype.mob = { collider = { box = [8, 8] }, hits = ['mob', 'ground'], solid = true, response = 'slide' }",
        r#"slab.call(0, 4, 600, 8); let rows = [0, 1, 2].map(|row| create("mob", 0, -4 - 8 * row));
        for turn in 0..10 { for mob in rows { mob.vx = 60 * way; mob.vy = 60; } step(); }
        for mob in rows { assert_near(mob.x, 10 * way, 1e-9); }"#,
    );
}

#[test]
fn a_ram_pushes_a_row_of_crates_and_crushes_them_once_at_the_wall() {
    for drive in ["ram.vx = 60 * way", "ram.x += way"] {
        let body = format!(
            r#"slab.call(0, 4, 600, 8); let wall = slab.call(68.5, -20, 1, 40); let ram = slab.call(-20, -20, 40, 40);
            let row = [2, 0, 3, 1].map(|place| create("crate", (6 + 10 * place) * way, -4)); row.sort(|a, b| (a.x - b.x) * way);
            let push = |steps| for turn in 0..steps {{ {drive}; step(); }};
            push.call(22);
            for place in 0..4 {{ assert_near(row[place].x * way, 26 + 8 * place, 1e-5); assert_eq(row[place].crushed_by, []); }}
            push.call(14); assert_eq(row[0].crushed_by, []); push.call(3);
            for place in 0..4 {{
                assert_near(row[place].x * way, 40 + 8 * place, 1e-5); assert_near(row[place].y, -4, 1e-5);
                assert_eq(row[place].crushed_by, [if place == 0 {{ ram }} else {{ row[place - 1] }}]);
            }}"#
        );
        for_each_shape_and_way("", &body);
    }
}

#[test]
fn a_long_row_is_pushed_as_one_and_stops_with_the_ram() {
    for_each_shape_and_way(
        "",
        r#"slab.call(0, 4, 9000, 8); let ram = slab.call(-8, -8, 8, 16); let last = ();
        for place in 0..200 { last = create("crate", 8 * place * way, -4); }
        ram.move_toward(2 * way, -8, 300); step(5); assert_near(last.x * way, 8 * 199 + 10, 1e-4);"#,
    );
}

#[test]
fn a_crushed_platformer_stays_on_its_side_of_every_still_solid() {
    for (solids, closing) in [
        ("slab.call(4.5, -20, 1, 40); slab.call(-24, -16, 32, 32)", "vx = 90 * way"),
        ("slab.call(0, -40, 32, 32)", "vy = 90"),
    ] {
        let body = format!(
            r#"slab.call(0, 0.5, 600, 1); let ram = {{ {solids} }}; let hero = create("hero", 0, -4); step(); ram.{closing};
            step(34); ram.halt(); step(10);
            assert_eq(hero.crushed_by, [ram]); assert_near(hero.x, 0, 1e-5); assert_near(hero.y, -4, 1e-5);
            ram.x = 0; ram.y = -200; ram.vy = 6000; step(2); ram.halt(); hero.x = -90 * way; hero.y = 0; step(2); assert_near(hero.y, -4, 1e-5);"#
        );
        for_each_shape_and_way("", &body);
    }
}

#[test]
fn a_lift_crushes_a_stack_at_the_ceiling_and_lets_it_go_again() {
    for_each_shape_and_way(
        "",
        r#"slab.call(0, -30.5, 600, 1); let lift = slab.call(0, 10, 32, 20);
        let hero = create("hero", 0, -12); let box = create("crate", 0, -4, #{ collider: #{ box: [8, 8] } });
        hero.solid = true; hero.tags = ["ground"]; lift.vy = -60; step(14); assert_eq(hero.crushed_by, []);
        step(3); assert_eq([hero.crushed_by, box.crushed_by], [[box], [lift]]); assert_near(hero.y, -26, 1e-5); assert_near(box.y, -18, 1e-5);
        lift.vy = 60; step(30); assert_near(box.y, lift.y - 14, 1e-5); assert_near(hero.y, box.y - 8, 1e-5);
        lift.vy = -60; step(30); assert_eq(hero.crushed_by, [box, box]);"#,
    );
}

#[test]
fn what_starts_in_a_floor_of_several_solids_comes_out_on_top() {
    for_each_shape_and_way(
        "",
        r#"for place in -3..3 { slab.call(8 * place + 4, 8, 8, 16); }
        let box = create("crate", 0, 2); step(3); assert_near(box.y, -4, 1e-5); assert_eq(box.crushed_by, []);"#,
    );
}

#[test]
fn separating_bodies_spread_out_from_one_spot_within_their_walls() {
    for_each_shape_and_way(
        "",
        r#"for side in [-1, 1] { slab.call(30.5 * side, 0, 1, 200); slab.call(0, 50.5 * side, 200, 1); }
        let crowd = [];
        for turn in 0..30 { crowd.push(create("crate", 25 * way, 0, #{ response: "separate" })); }
        for turn in 0..200 { for one in crowd { one.vy = -10; } step(); }
        for one in crowd {
            assert(abs(one.x) < 26.001 && abs(one.y) < 46.001); assert_eq(one.vx, 0);
            for other in crowd { assert(one == other || one.gap(other) > -3); }
        }
        for wall in find_all("ground") { if wall.response == () { wall.destroy(); } }
        step(200);
        for one in crowd { for other in crowd { assert(one == other || one.gap(other) > -0.001); } }"#,
    );
}

#[test]
fn a_crowd_that_presses_on_a_point_is_not_squashed() {
    let manifest = "prototype.mob = { collider = { circle = 4 }, hits = ['mob'], response = 'separate', behaviours = ['chase'] }
        scene.play.entities = [{ tags = ['player'] }]";
    let body = r#"for i in 0..150 { create("mob", 60 + i % 15 * 9, i / 15 * 9); } step(300);
        for mob in find_all("mob") { assert_eq(within("mob", mob.x, mob.y, 4), [mob]); assert(vec2(mob.x, mob.y).length() < 70); }"#;
    crate::step::tests::holds(manifest, &[], body);
}

#[test]
fn circles_in_a_jar_come_to_rest() {
    let manifest = "prototype.ball = { collider.circle = 4, response = 'slide', hits = ['ball', 'wall'], behaviours = ['fall'], solid = true }
        prototype.wall = { collider.box = [20, 900], solid = true }
        scene.play.entities = [{ prototype = 'wall', x = -10 }, { prototype = 'wall', x = 70 }, { prototype = 'wall', y = 10, angle = 90 }]";
    let body = r#"let pile = [];
        for i in 0..30 { pile.push(create("ball", 10 + i % 5 * 10 + rand(-0.9, 0.9), -20 - i / 5 * 12)); }
        step(600); let before = pile.map(|one| vec2(one.x, one.y)); step(60);
        for (one, i) in pile {
            assert_near((vec2(one.x, one.y) - before[i]).length(), 0, 0.01);
            for other in pile { assert(one == other || one.gap(other) >= -1e-5); }
        }"#;
    crate::step::tests::holds(manifest, &super::SCRIPTS[..1], body);
}

#[test]
fn a_hero_pushes_a_crate_by_the_manuals_recipe() {
    let manifest = "prototype.wall = { solid = true, collider.box = [8, 8] }
        prototype.body = { solid = true, collider.box = [8, 8], response = 'slide', hits = ['wall', 'body'] }
        scene.play.entities = [{ prototype = 'body', behaviours = ['top_down'] }, { prototype = 'body', x = 12, behaviours = ['crate'] }, { prototype = 'wall', x = 60 }]";
    let script = r#"fn on_collision_stay(other, hit) { if other.has_tag("body") { this.vx = 30 * hit.normal_x; } }
        fn update(dt) { this.vx *= 0.9; }"#;
    let body = r#"press("right"); step(120); assert_eq(find_all("body").map(|body| body.x), [44, 52]);"#;
    crate::step::tests::holds(manifest, &[("crate", script)], body);
}
