use super::{digits, frame_of, lone};
use crate::math::{Rng, vec2};
use crate::step::tests::{holds, project, scripted, started};

const LEVEL: &str =
    "sprite.tile.rows = ['77777777', '77777777', '77777777', '77777777', '77777777', '77777777']
    map.level = { sprite = 'tile', rows = ['xx.x', 'x..x', 'xxxx'], legend.x = { frame = 0, solid = true } }";

#[test]
fn a_turned_map_collides_where_it_shows_and_has_no_seams() {
    let mut rng = Rng::new(6);
    for _ in 0..60 {
        let angle = *rng.pick(&[0.0, 90.0, 45.0, 30.0, 200.5]);
        let [scale_x, scale_y] = [(); 2].map(|()| *rng.pick(&[1.0, -1.0, 0.5, 1.5, 3.0]));
        let flip_y = rng.int(0, 1) == 1;
        let manifest = format!(
            "size = [200, 200]\n{LEVEL}\nscene.play.entities = [{{ map = 'level', x = 100, y = 100, pivot = [10, 4], blend = 'add',
            color = '#000040', angle = {angle}, scale_x = {scale_x}, scale_y = {scale_y}, flip_y = {flip_y} }}]"
        );
        let mut host = started(&scripted(&manifest, &[]), true).unwrap();
        let frame = frame_of(&mut host);
        let map = &host.world.entities[0];
        let mut shown = 0.0;
        for (index, pixel) in frame.pixels.iter().enumerate() {
            let centre = vec2((index % 200) as f64 + 0.5, (index / 200) as f64 + 0.5);
            let near = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
                .map(|[x, y]| map.holds(centre + vec2(x, y) * 0.011));
            let allowed = |blue: u32| near.contains(&(blue == 0x40)) && [0, 0x40].contains(&blue);
            assert!(allowed(pixel & 255), "{centre:?} is {pixel:x} in {manifest}");
            assert!(
                pixel & 255 == 0 || map.reach().grown(0.02).holds(crate::math::Rect::between(centre, centre))
            );
            shown += f64::from(pixel & 255 != 0);
        }
        let area = 9.0 * 48.0 * f64::abs(scale_x * scale_y);
        assert!((shown / area - 1.0).abs() < 0.1, "{shown} pixels, not {area}, in {manifest}");
    }
}

#[test]
fn a_scaled_and_flipped_map_has_its_cells_objects_and_floor_where_they_show() {
    holds(
        "prototype.coin = { collider = { box = [2, 2] } }
        map.level = { sprite = 'tile', rows = ['..c', 'x..'], legend = { x = { frame = 0, solid = true }, c.prototype = 'coin' } }
        sprite.tile.rows = ['7777', '7777', '7777', '7777']
        scene.play.entities = [
            { map = 'level', x = 100, y = 50, scale_x = 5, scale_y = 5, flip_x = true, tags = ['level'] },
            { x = 90, y = 0, vy = 300, collider = { box = [2, 2] }, response = 'slide', hits = ['level'], tags = ['body'] },
        ]",
        &[],
        r#"let level = find("level"); let coin = find("coin"); step(30);
        assert_eq([coin.x, coin.y, coin.width, level.cell_center(2, 0)], [50, 60, 10, vec2(50, 60)]);
        assert_eq([level.cell_at(81, 71), level.in_cell(2, 0)], [[0, 1], [coin]]);
        assert_eq(level.path([90, 60], [50, 60]), [vec2(90, 60), vec2(70, 60), vec2(50, 60)]);
        assert_near(find("body").y, 69, 0.001);
        assert_near(raycast(0, 80, 200, 0, "level").x, 80, 0.001);"#,
    );
}

#[test]
fn a_walker_crosses_the_seams_of_a_tilted_map_both_ways() {
    holds(
        "map.level = { sprite = 'brick.png', rows = ['xxxxxxxxxxxxxxxxxxxx'], legend.x = { frame = 0, solid = true } }
        scene.play.entities = [
            { map = 'level', x = 0, y = 150, angle = 20, tags = ['level'] },
            { x = 40, y = 120, collider = { box = [6, 6] }, response = 'slide', hits = ['level'], tags = ['hero'], behaviours = ['platformer'] },
        ]",
        &[],
        r#"let hero = find("hero"); step(40);
        for key in ["right", "left"] {
            let before = hero.x; press(key);
            for i in 0..50 { step(); assert(hero.on_floor); assert_near(hero.y + 3, 150 - (hero.x + 3) * tan(PI() / 9), 0.01); }
            release(key); step(20); assert(abs(hero.x - before) > 40);
        }"#,
    );
}

#[test]
fn flipped_tiles_turn_with_their_map_and_layers_hide_by_name_or_group() {
    let layers = r#"<group name="all"><layer name="a" width="8" height="1"><data encoding="csv">1,2147483649,536870913,0,0,0,0,0</data></layer></group>"#;
    let shown = |keys: &str, code: &str| {
        let manifest = format!(
            "size = [6, 2]\npalette = ['black', '#000001', '#000002', '#000003', '#000004']
            scene.play.entities = [{{ map = 'm.tmx', behaviours = ['main'], {keys} }}]"
        );
        let files = [
            ("game.toml", manifest.into_bytes()),
            ("assets/m.tmx", crate::assets::tests::tmx(layers).into()),
            ("assets/tile.png", crate::assets::tests::tile()),
            ("scripts/main.rhai", format!("fn init() {{ {code} }}").into()),
        ];
        digits(&mut started(&project(&files), true).unwrap())
    };
    assert_eq!(shown("x = 0", ""), "122113 344324");
    assert_eq!(shown("x = 6, y = 2, angle = 180", ""), "423443 311221");
    assert_eq!(shown("x = 0", r#"this.show_layer("all", false);"#), "...... ......");
    assert_eq!(
        shown("x = 0", r#"this.show_layer("all", false); this.show_layer("a", true);"#),
        "122113 344324"
    );
}

#[test]
fn a_floor_seen_from_above_is_its_map_as_it_now_stands() {
    let script = r#"fn init() { this.map = "level"; this.y = 100; }
        fn update(dt) { this.set_tile("tiles", 2, 0, 1); }
        fn draw() { draw_floor(if this.x == 0 { this } else { "level" }, #{ x: 2, y: 1, height: 2, pitch: 90, fov: 90 }); }"#;
    let keys = "size = [4, 2]\nsprite.s = { rows = ['89'], frame_size = [1, 1] }
        map.level = { sprite = 's', rows = ['ab.b', 'bbaa'], legend = { a.frame = 0, b.frame = 1 } }";
    let mut host = lone(keys, script);
    assert_eq!(digits(&mut host), "89.9 9988");
    crate::step::advance(&mut host, &[]).unwrap();
    assert_eq!(digits(&mut host), "8989 9988");
    host.world.entities.all_mut()[0].position.x = 1.0;
    assert_eq!(digits(&mut host), "89.9 9988");
}
