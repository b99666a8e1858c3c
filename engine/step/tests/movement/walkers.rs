use super::for_each_shape_and_way;
use crate::step::tests::{holds, project, started};

#[test]
fn a_platformer_climbs_a_ramp_from_the_floor_at_its_full_pace_and_stays_down_over_the_crest() {
    for rise in [10, 40, 47] {
        let body = format!(
            r#"slab.call(0, 4, 600, 8); shape.call([[20, 0], [60, -{rise}], [100, 0]]);
            let hero = create("hero", 0, -4, #{{ vx: 100 * way }}); press(key); step();
            let highest = 0;
            for turn in 1..90 {{ step(); assert(hero.on_floor && !hero.on_wall, `${{hero.x}}`); highest = min(highest, hero.y); }}
            assert_near(hero.x * way, 150, 1e-4); assert_near(hero.y, -4, 1e-5); assert_near(highest, -4 - {rise}, 0.5);"#
        );
        for_each_shape_and_way("", &body);
    }
}

#[test]
fn a_walker_stands_still_on_a_slope_where_anything_else_slides() {
    for_each_shape_and_way(
        "",
        r#"shape.call([[-100, -50], [100, 50], [-100, 50]]);
        let hero = create("hero", 0, -8); let box = create("crate", 20 * way, 2, #{ solid: false }); step(20);
        let y = hero.y; step(20); assert_eq([hero.x, hero.y, hero.vx, hero.vy], [0, y, 0, 0]);
        assert(box.x * way > 40); box.set_max_slope(30); box.vx = 0; let x = box.x; step(9); assert_eq(box.x, x);
        hero.set_max_slope(20); step(20); assert(hero.x * way > 5 && !hero.on_floor && hero.on_wall);"#,
    );
}

#[test]
fn a_slope_steeper_than_its_limit_is_a_wall() {
    for_each_shape_and_way(
        "",
        r#"slab.call(0, 4, 600, 8); shape.call([[20, 0], [40, -60], [60, 0]]);
        let hero = create("hero", 0, -4); press(key); step(40); let x = hero.x;
        for turn in 0..20 { step(); assert_near(hero.x, x, 1e-6); assert_near(hero.y, -4, 1e-6); assert(hero.on_floor && hero.on_wall); }"#,
    );
}

#[test]
fn a_jump_clears_a_slope_at_any_pace_up_or_down() {
    for_each_shape_and_way(
        "",
        r#"shape.call([[-900, 900], [900, -900], [900, 900]]);
        for speed in [-400, 0, 100, 400] {
            let hero = create("hero", 0, -9); hero.speed = speed; step(10); press(key); step(30); assert(hero.on_floor);
            press("space"); step(8); assert(!hero.on_floor && hero.vy < -100, `at ${speed}`);
            release("space"); release(key); hero.destroy(); step();
        }"#,
    );
}

#[test]
fn a_platformer_rests_in_a_notch_and_jumps_out() {
    for other_side in ["[[0, 0], [30, -90], [30, 0]]", "[[0, 0], [0, -90], [30, -90], [30, 0]]"] {
        let body = format!(
            r#"shape.call([[0, 0], [-30, -60], [-30, 0]]); shape.call({other_side});
            let hero = create("hero", -8 * way, -50); step(60); let y = hero.y;
            press(key); for turn in 0..10 {{ step(); assert(hero.on_floor); assert_near(hero.y, y, 1e-5); assert_eq(hero.vy, 0); }}
            press("space"); step(10); assert(hero.y < y - 30);"#
        );
        for_each_shape_and_way("", &body);
    }
}

#[test]
fn a_walker_falls_off_a_ledge_of_boxes_however_low() {
    let manifest = "scene.play.entities = [
        { tags = ['ground'], solid = true, collider = { box = [20, 8] }, y = 4 },
        { tags = ['ground'], solid = true, collider = { box = [200, 8] }, y = 5 },
        { tags = ['hero'], collider = { box = [8, 8] }, y = -4, vx = 100, response = 'slide', hits = ['ground'], behaviours = ['platformer'] }]";
    holds(
        manifest,
        &[],
        r#"let hero = find("hero"); press("right"); step(10); assert(!hero.on_floor && hero.y < -3.5);"#,
    );
}

#[test]
fn the_key_max_slope_outranks_the_platformers_own() {
    let manifest = "prototype.hero = { behaviours = ['platformer'], max_slope = 30 }
        scene.play.entities = [{ prototype = 'hero' }, { prototype = 'hero', max_slope = 0 }, { behaviours = ['platformer'], tags = ['hero'] }]";
    holds(manifest, &[], r#"assert_eq(find_all("hero").map(|hero| hero.max_slope()), [30, 0, 50]);"#);
}

const TILES: &str = r#"[map.level]
    sprite = "player.png"
    rows = ["..--..", "......", "..--xx", "......", "xxxxxx"]
    legend = { x = { frame = 0, solid = true }, "-" = { frame = 0, one_way = true } }
    [prototype.level]
    map = "level"
    tags = ["ground"]"#;

#[test]
fn down_and_jump_drops_through_one_platform_and_jumps_from_anything_firmer() {
    for_each_shape_and_way(
        TILES,
        r#"create("level", 0, 0); let hero = create("hero", 48 + way, -4); step(2);
        press("down"); step(10); assert_eq(hero.y, -4);
        for floor in [32, 64] { tap("space"); step(40); assert_eq([hero.x, hero.y], [48 + way, floor - 4]); }
        tap("space"); step(2); assert(hero.vy < 0); step(40); assert_eq(hero.y, 60);
        hero.x = 64; hero.y = 28; step(2); assert(hero.on_floor && !hero.drop_through());"#,
    );
}

#[test]
fn a_platformer_drops_through_a_one_way_lift() {
    for_each_shape_and_way(
        TILES,
        r#"let level = create("level", 0, 0); let hero = create("hero", 40, -4); step(2); level.vy = 100 * way; step(5);
        press("down"); tap("space"); step(60); assert_near(hero.y - level.y, 28, 1e-6);"#,
    );
}

#[test]
fn legend_entries_that_share_a_frame_keep_their_own_rules() {
    let manifest = r#"sprite.tiles = { rows = ["aaaaaaaa", "", "", ""], palette.a = "gray", frame_size = [4, 4] }
        scene.play.entities = [{ map = "level", tags = ["level"] }]
        [map.level]
        sprite = "tiles"
        rows = ["x-=#/ab"]
        legend.x = { frame = 0, solid = true }
        legend."-" = { frame = 0, one_way = true }
        legend."=" = { frame = 0, one_way = true }
        legend.'#' = { frame = 0, solid = true }
        legend."/" = { frame = 0, polygon = [[0, 4], [4, 0], [4, 4]] }
        legend.a = { frame = 1, solid = true }
        legend.b = { frame = 1 }"#;
    let body = r#"let level = find("level"); let numbers = []; for column in 0..7 { numbers.push(level.tile_at("tiles", column, 0)); }
        assert_eq(numbers, [1, 3, 3, 1, 4, 5, 2]);
        assert_eq([1, 2, 3, 4, 5].map(|tile| level.tile_info(tile).solid), [true, false, false, true, true]);
        assert(level.tile_info(3).one_way); step(); assert_eq(pixel(5, 0), pixel(1, 0));
        assert_eq([entities_at(17, 1), entities_at(19, 3)], [[], [level]]);
        assert_near(raycast(17, -1, 0, 9).distance, 4, 1e-9);"#;
    holds(manifest, &[], body);
}

#[test]
fn a_tiles_polygon_that_leaves_its_cell_is_refused_with_the_cure() {
    let manifest =
        "scene.play.entities = [{ map = 'level' }]\n[map.level]\nsprite = 'brick.png'\nrows = ['/']
        legend.'/' = { frame = 0, polygon = [[-8, 4], [8, -4], [8, 4]] }";
    let fault = started(&project(&[("game.toml", manifest)]), true).err().unwrap().to_string();
    assert!(
        fault.starts_with("game.toml:2:") && fault.contains("a ramp is [[0, 8], [16, 0], [16, 8]]"),
        "{fault}"
    );
}
