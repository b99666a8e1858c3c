use super::{Trial, layer, tmx};

/// Tile 1 is a ramp that rises to the right, 2 has its lower half, 3 has no shape, and 4 reaches into the cell above.
const SHAPED: &str = "
    <tile id='0'><objectgroup><object x='0' y='16'><polygon points='0,0 16,-16 16,0'/></object></objectgroup></tile>
    <tile id='1' type='slab'><objectgroup><object y='8' width='16' height='8'/></objectgroup></tile>
    <tile id='3'><objectgroup><object y='-20' width='16' height='4'/></objectgroup></tile>";

const WALKER: &str = "{ x = 4, y = 20, collider = { box = [4, 4] }, response = 'slide', max_slope = 50, hits = ['level'], tags = ['it'], behaviours = ['walk'] }";
const WALK: &str = "fn update(dt) { this.vx = 30; this.vy += 600 * dt; }";

/// The height of the ground under each point, or `()`.
fn ground(columns: &str) -> String {
    format!("{columns}.map(|x| raycast(x, -50, 0, 200)?.y).map(|y| if y != () {{ round(y * 100) / 100 }})")
}

#[test]
fn tiles_are_whole_cells_until_their_shapes_are_asked_for_and_check_says_so() {
    let map = tmx(SHAPED, &layer("name='ground'", &[1, 2, 3, 4]));
    let heights = ground("[4, 20, 36, 52]");
    let with = |table: &str| Trial::new("m.tmx", &map, &format!("[map.'m.tmx']\n{table}"), "");
    with("solid = ['ground']")
        .finds(&["under [map.\"m.tmx\"] set `tile_shapes = true`"])
        .holds(&format!("assert_eq({heights}, [0, 0, 0, 0]);"));
    with("solid = 'ground'\ntile_shapes = false").finds(&[]);
    with("").finds(&[]).holds(&format!("assert_eq({heights}, [(), (), (), ()]);"));
    with("solid = ['slab']").holds(&format!("assert_eq({heights}, [(), 0, (), ()]);"));
    with("solid = ['ground']\ntile_shapes = true")
        .finds(&[])
        .holds(&format!("assert_eq({heights}, [12, 8, 0, -20]);"));
    with("tile_shapes = true")
        .holds(&format!("assert_eq({heights}, [12, 8, (), -20]); assert_eq(entities_at(52, -18), [level]);"));
    with("one_way = ['ground']\ntile_shapes = true")
        .holds("assert_eq([raycast(20, 40, 0, -90), raycast(20, 0, 0, 90).y], [(), 8]);");
    with("solid = ['gruond']")
        .finds(&["game.toml:3:10: error: there is no layer or kind of tile named `gruond`"]);
}

#[test]
fn a_named_solid_layer_leaves_the_shapes_of_other_layers_open() {
    let map = tmx(SHAPED, &[layer("name='back'", &[2]), layer("name='ground'", &[0, 2])].concat());
    Trial::new("m.tmx", map, "map.'m.tmx' = { solid = ['ground'], tile_shapes = true }", "")
        .holds(&format!("assert_eq({}, [(), 8]);", ground("[4, 20]")));
}

#[test]
fn a_shape_is_solid_where_its_picture_shows_in_all_eight_flips() {
    let corner =
        "<tile id='0'><objectgroup><object><polygon points='0,0 12,0 0,6'/></object></objectgroup></tile>";
    let ids = Vec::from_iter((0..8).map(|flips| flips << 29 | 1));
    Trial::new("m.tmx", tmx(corner, &layer("", &ids)), "map.'m.tmx'.tile_shapes = true", "").holds(
        "for x in 0..128 { for y in 0..16 {
            let shown = pixel(x, y);
            let across = parse_int(shown.sub_string(3, 2), 16) + 0.5;
            let down = parse_int(shown.sub_string(5, 2), 16) + 0.5;
            assert_eq([x, y, entities_at(x + 0.5, y + 0.5).len() == 1], [x, y, across / 12 + down / 6 < 1]);
        } }",
    );
}

/// Flat at 32 until x = 16, up to 16 at x = 32, flat until 48, and down again to 32 at 64.
const OVER_THE_HILL: &str = r#"let it = find("it"); step(20);
    for i in 0..130 {
        step();
        let ground = [it.x - 2, it.x + 2].map(|x| clamp(max(48 - x, x - 32), 16.0, 32.0));
        assert(it.on_floor, `in the air at ${it.x}`);
        assert_near(it.y + 2, min(ground[0], ground[1]), 0.01);
    }
    assert(it.x > 68, `stuck at ${it.x}`);"#;

#[test]
fn a_slope_drawn_in_tiled_can_be_walked() {
    let ids = [[0; 8], [0, 1, 3, 1 << 31 | 1, 0, 0, 0, 0], [3; 8]].concat();
    let table = "map.'m.tmx' = { solid = ['ground'], tile_shapes = true }";
    Trial::new("m.tmx", tmx(SHAPED, &layer("name='ground'", &ids)), table, WALKER)
        .with("scripts/walk.rhai", WALK)
        .holds(OVER_THE_HILL);
}

#[test]
fn so_can_a_line_or_a_polygon_in_a_solid_layer_or_with_a_solid_prototype() {
    let hill = "-9,32 16,32 32,16 48,16 64,32 128,32";
    for shape in [format!("<polyline points='{hill}'/>"), format!("<polygon points='{hill} 128,50 -9,50'/>")]
    {
        for (class, tables) in [
            ("", "map.'m.tmx'.solid = ['walls']"),
            ("", "map.'m.tmx'.one_way = ['walls']"),
            ("hill", "prototype.hill = { collider = 'box', solid = true, tags = ['level'] }"),
        ] {
            let objects =
                format!("<objectgroup name='walls'><object type='{class}'>{shape}</object></objectgroup>");
            Trial::new("m.tmx", tmx("", &objects), tables, WALKER)
                .with("scripts/walk.rhai", WALK)
                .holds(OVER_THE_HILL);
        }
    }
}

#[test]
fn check_says_how_to_make_objects_solid_when_a_property_tries_to() {
    let solid = "<properties><property name='solid' type='bool' value='true'/></properties>";
    for inside in [
        format!("{solid}<object width='9' height='9'/>"),
        format!("<object width='9' height='9'>{solid}</object>"),
    ] {
        let map = tmx("", &format!("<objectgroup name='walls'>{inside}</objectgroup>"));
        Trial::new("m.tmx", &map, "", "").finds(&["under [map.\"m.tmx\"] set `solid = [\"walls\"]`"]);
        Trial::new("m.tmx", &map, "map.'m.tmx'.solid = 'walls'", "").finds(&[]);
    }
}

#[test]
fn solid_objects_reach_beyond_the_map_turn_paths_aside_and_use_their_tiles_shapes() {
    let objects = "<objectgroup name='walls'><object x='16' y='0' width='16' height='48'/>
        <object x='64' y='16'><polyline points='0,0 0,48'/></object>
        <object gid='4' x='500' y='32' width='32' height='32'/></objectgroup>";
    Trial::new("m.tmx", tmx(SHAPED, objects), "map.'m.tmx' = { solid = ['walls'], tile_shapes = true }", "")
        .holds(&format!(
            r#"assert_eq({}, [0, -40]);
        assert_eq(raycast(510, -90, 0, 90).layer, "walls");
        assert_eq([level.path([8, 8], [40, 8]).len(), level.path([56, 56], [88, 56]).len()], [9, 9]);"#,
            ground("[20, 510]")
        ));
}
