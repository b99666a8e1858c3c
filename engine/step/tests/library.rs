//! The behaviours in `scripts/`, each on a 16-pixel sprite in the middle of a 320×180 screen.

fn with(behaviour: &str, fields: &str, body: &str) {
    let manifest = format!(
        r#"prototype.it = {{ sprite = "ship.png", behaviours = ["{behaviour}"], fields = {{ {fields} }} }}
        prototype.player = {{}}
        prototype.floor = {{ collider = {{ box = [100, 20] }}, solid = true }}
        scene.play.entities = [{{ prototype = "it", x = 160, y = 90 }}]"#
    );
    super::holds(&manifest, &[], &format!("let it = find(\"it\"); {body}"));
}

#[test]
fn move_to_goes_to_a_click() {
    let body = r#"move_mouse(190, 130); tap("mouse_left"); step(6); assert_eq([it.x, it.y], [175, 110]);
        step(20); assert_eq([it.x, it.y], [190, 130]);"#;
    with("move_to", "speed = 300", body);
}

#[test]
fn arrow_move_is_no_faster_on_a_diagonal() {
    let body = r#"press("left"); step(10); assert_eq(it.x, 140);
        press("pad_down"); step(); assert_eq([vec2(it.vx, it.vy).length(), it.vx + it.vy], [120, 0]);"#;
    with("arrow_move", "", body);
}

#[test]
fn stay_on_screen_keeps_its_margin() {
    with(
        "stay_on_screen",
        "margin = 2",
        "it.vx = -9000; it.vy = 9000; step(3); assert_eq([it.x, it.y], [10, 170]);",
    );
}

#[test]
fn wrap_around_waits_until_it_has_wholly_left() {
    with(
        "wrap_around",
        "",
        "it.x = 326; it.vx = 60; step(); assert_eq(it.x, 327); step(2); assert_eq(it.x, -7);",
    );
}

#[test]
fn destroy_offscreen_spares_what_is_on_its_way_in() {
    with(
        "destroy_offscreen",
        "",
        "it.y = -50; it.vy = 60; step(); assert(it.alive); it.vy = -60; step(); assert(!it.alive);",
    );
}

#[test]
fn lifetime_ends_on_time() {
    with("lifetime", "lifetime = 0.5", "step(30); assert(it.alive); step(); assert(!it.alive);");
}

#[test]
fn chase_steers_at_its_speed_and_settles() {
    let body = r#"create("player", 190, 130); step(); assert_eq([it.vx, it.vy], [36, 48]);
        step(60); assert_eq([it.x, it.y, it.vx], [190, 130, 0]);"#;
    with("chase", "", body);
}

#[test]
fn spawner_keeps_its_interval_and_spread() {
    let body = r#"step(121); assert_eq(count("player"), 20);
        assert(find_all("player").all(|e| abs(e.x - 160) <= 30 && e.y == 90)); assert(find("player").x != 160);"#;
    with("spawner", "spawns = 'player', interval = 0.1, spread_x = 30", body);
}

#[test]
fn health_is_safe_for_a_while_after_a_hurt() {
    let body = r#"assert_eq([it.send("hurt", 2), it.send("hurt", 2), it.hp], [true, false, 1]);
        step(31); it.send("hurt"); assert(!it.alive);"#;
    with("health", "safe_time = 0.5", body);
}

#[test]
fn blink_toggles_and_ends_visible() {
    let body = r#"let seen = ""; for turn in 0..8 { step(3); seen += if it.visible { "x" } else { "." }; }
        assert_eq(seen, "xx..xxxx");"#;
    with("blink", "blink_time = 0.25", body);
}

#[test]
fn platformer_jumps_as_high_as_its_speed_and_gravity_say_and_less_on_a_tap() {
    let body = r#"it.collider = "box"; it.response = "slide"; it.hits = ["floor"]; create("floor", 160, 108); step(2);
        let heights = [];
        for held in [60, 3] {
            let top = 90; press("space");
            for turn in 0..70 { if turn == held { release("space"); } step(); top = min(top, it.y); }
            assert(it.on_floor); heights.push(90 - top);
        }
        assert_near(heights[0], 270 * 270 / 1600.0, 2.5); assert(heights[1] < heights[0] / 2);"#;
    with("platformer", "", body);
}

#[test]
fn top_down_gains_speed_by_its_grip_and_is_no_faster_on_a_diagonal() {
    let body = r#"press("left"); step(2); assert_eq([it.vx, it.vy, it.flip_x], [-30, 0, true]);
        press("down"); step(20); assert_near(vec2(it.vx, it.vy).length(), 100, 1e-9); assert_near(it.vx, -it.vy, 1e-9);
        release("left"); release("down"); step(7); assert_eq([it.vx, it.vy], [0, 0]); assert_near(it.facing.angle(), -135, 1e-9);"#;
    with("top_down", "", body);
}

#[test]
fn seek_goes_round_walls_and_straight_when_it_cannot() {
    for collider in ["{ box = [14, 14] }", "{ circle = 7 }"] {
        let manifest = format!(
            r#"sprite.tile = {{ rows = ["a"], palette.a = "gray" }}
            map.level = {{ sprite = "player.png", legend.x = {{ frame = 0, solid = true }}, rows = [
                ".x.....", ".x.xxx.", ".x.x...", "...x.xx", "xxxx..."] }}
            prototype.foe = {{ collider = {collider}, response = "slide", hits = ["level"], behaviours = ["seek"] }}
            scene.play.entities = [{{ map = "level", tags = ["level"] }}, {{ tags = ["player"], x = 104, y = 72 }}]"#
        );
        // The way is 20 cells of 16 pixels, at a pixel a step, and less while it rubs round a corner.
        let body = r#"let level = find("level"); let foe = create("foe", 8, 8);
            level.set_tile("tiles", 4, 0, 1); step(); assert_near(foe.vx / foe.vy, 96 / 64.0, 1e-9);
            level.set_tile("tiles", 4, 0, 0); step(250); assert(foe.way_to(find("player")).length() > 20);
            step(110); assert_eq([foe.x, foe.y], [104, 72]);
            let ghost = create("foe", 74, 32, #{ hits: [] }); step(2); assert_eq([ghost.vx, ghost.vy], [36, 48]);
            let upright = create("foe", 8, 15, #{ collider: #{ polygon: [[-7, -14], [7, -14], [7, 0], [-7, 0]] } });
            step(400); assert(upright.way_to(find("player")).length() < 9);"#;
        super::holds(&manifest, &[], body);
    }
}

#[test]
fn seek_finds_a_map_among_other_walls_and_takes_a_body_wider_than_a_cell_round_it() {
    let manifest = r#"sprite.tile = { rows = ["aaaaaaaa", "", "", "", "", "", "", ""], palette.a = "gray" }
        map.level = { sprite = "tile", legend.x = { frame = 0, solid = true }, rows = [
            "....x.......", "....x.......", "....x.......", "....x...x...", "........x...", "........x...", "........x..."] }
        prototype.foe = { response = "slide", hits = ["wall"], behaviours = ["seek"] }
        scene.play.entities = [{ tags = ["wall"], x = -99 }, { map = "level", tags = ["wall"] }, { tags = ["player"], x = 84, y = 44 }]"#;
    let body = r#"for collider in [#{ box: [9, 9] }, #{ box: [14, 14] }, #{ circle: 7 }] {
            let foe = create("foe", 12, 12, #{ collider: collider }); step(200); assert_eq([foe.x, foe.y], [84, 44]);
        }"#;
    super::holds(manifest, &[], body);
}
