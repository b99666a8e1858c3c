use super::{ONE_ENTITY, digits, drawn, lone, lone_holds};
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::{Game, Settings};
use crate::step::tests::{holds, scripted, started};
use crate::step::{self, Start};

#[test]
fn paint_in_play_lasts_and_paint_in_draw_does_not() {
    let script = r#"fn update(dt) { draw_to("c"); draw_pixel(step_number(), 0, 8); }
        fn draw() {
            draw_sprite("c", 0, 0, #{ pivot: [0, 0] });
            draw_to("c"); draw_pixel(3 - step_number(), 0, 9); draw_to();
            draw_sprite("c", 0, 1, #{ pivot: [0, 0] });
            if get_pixel("c", 3 - step_number(), 0) != palette_colors()[9] { throw "unpainted"; }
        }"#;
    let mut host = lone("size = [4, 2]\ncanvas.c.size = [4, 1]", script);
    let mut frames = vec![digits(&mut host)];
    for _ in 0..2 {
        step::advance(&mut host, &[]).unwrap();
        frames.push(digits(&mut host));
    }
    assert_eq!(frames, [".... ...9", "8... 8.9.", "88.. 89.."]);
}

#[test]
fn a_canvas_drawn_on_itself_or_copied_shows_all_that_came_before() {
    let script = r#"fn init() {
        make_canvas("c", 4, 1); draw_to("c"); draw_pixel(0, 0, 8);
        draw_sprite("c", 1, 0, #{ pivot: [0, 0] }); draw_sprite("c", 2, 0, #{ pivot: [0, 0], color: 7 });
        make_canvas("d", "c"); fill_canvas(3);
        this.sprite = "d"; this.pivot = [0, 0];
    }"#;
    assert_eq!(digits(&mut lone("size = [5, 1]", script)), "8888.");
}

#[test]
fn get_pixel_gives_what_the_picture_has() {
    lone_holds(
        "sprite.s = { rows = ['a.', 'b8'], frame_size = [1, 1], palette = { a = '#11223344', b = '#102030' } }",
        "",
        r##"assert_eq([get_pixel("s", 0, 0), get_pixel("s", 1, 0), get_pixel("s", 0.9, 1), get_pixel("s", 2, 0), get_pixel("s", 0, -1)],
            ["#11223344", (), "#102030", (), ()]);
        make_canvas("c", 2, 2); draw_to("c"); draw_pixel(1, 1, "#ff000080");
        assert_eq([get_pixel("c", 1, 1), get_pixel("c", 0, 0)], ["#ff000080", ()]);"##,
    );
}

#[test]
fn a_flood_stops_at_corners_and_the_clip_on_any_target() {
    let walls = "draw_line(0, 2, 2, 0, 7); set_clip(0, 0, 4, 3); flood_fill(3, 2, 8); flood_fill(0, 0, 9); set_clip();";
    let keys = "size = [5, 3]\ncanvas.c.size = [5, 3]";
    assert_eq!(drawn(keys, walls), "9978. 9788. 7888.");
    assert_eq!(
        drawn(keys, &format!(r#"draw_to("c"); {walls} draw_to(); draw_sprite("c", 2.5, 1.5);"#)),
        "9978. 9788. 7888."
    );
}

#[test]
fn a_pen_starts_fresh_in_each_hook_and_outlives_those_that_it_calls() {
    let script = r#"fn init() { if this.x == 0 { make_canvas("c", 4, 1); } }
        fn other() { let refused = false; try { draw_pixel(0, 0, 7); } catch { refused = true; } draw_to("c"); draw_pixel(3, 0, 8); refused }
        fn update(dt) {
            if this.x > 0 { game.refused = other(); return; }
            draw_to("c"); set_recolor([[8, 9]]); set_clip(0, 0, 2, 1);
            if !find("second").send("other") { throw "the target leaked"; }
            fill_rect(0, 0, 4, 1, 8);
        }
        fn draw() { fill_rect(this.x, 1, 1, 1, 8); set_dither(0); set_blend("erase"); set_clip(9, 9, 1, 1); draw_to("c"); }"#;
    holds(
        "scene.play.entities = [{ behaviours = ['main'] }, { behaviours = ['main'], x = 1, tags = ['second'] }]",
        &[("main", script)],
        r#"step(); let colors = palette_colors();
        assert(game.refused);
        assert_eq([0, 1, 2, 3].map(|x| get_pixel("c", x, 0)), [colors[9], colors[9], (), colors[8]]);
        assert_eq([pixel(0, 1), pixel(1, 1)], [colors[8], colors[8]]);"#,
    );
}

#[test]
fn shots_dig_ground_that_a_walker_stands_on() {
    let manifest = "canvas.ground.size = [300, 200]
        prototype.shot = { collider = { circle = 1 }, hits = ['ground'], behaviours = ['shot'] }
        scene.play.entities = [
            { sprite = 'ground', pivot = [0, 0], collider = 'pixels', solid = true, tags = ['ground'], behaviours = ['ground'] },
            { x = 150, y = 20, collider = { box = [6, 6] }, response = 'slide', hits = ['ground'], tags = ['hero'], behaviours = ['platformer'] },
        ]";
    let ground = r#"fn init() { draw_to("ground"); fill_rect(0, 100, 300, 100, 4); }"#;
    let shot = r#"fn on_collision(other, hit) {
        draw_to("ground"); set_blend("erase"); fill_rect(140, 100, 20, 30, "white");
        game.depth = raycast(145, 90, 0, 99, "ground").y;
        this.destroy();
    }"#;
    holds(
        manifest,
        &[("ground", ground), ("shot", shot)],
        r#"let hero = find("hero"); step(60); assert(hero.on_floor); assert_near(hero.y, 97, 0.001);
        create("shot", 142, 50, #{ vy: 600 }); step(60);
        assert_near(game.depth, 130, 0.001); assert(hero.on_floor); assert_near(hero.y, 127, 0.001);
        make_canvas("ground", 300, 100); step(30); assert(hero.y > 140); assert_eq(find("ground").height, 100);"#,
    );
}

#[test]
fn a_walker_of_any_shape_crosses_painted_hills_on_its_feet_and_stops_at_a_cliff() {
    let ground = r#"fn top(x) { if x < 10 || x >= 290 { 0 } else { round(100 + 18 * sin(x / 20.0)) } }
        fn init() { draw_to("ground"); for x in 0..300 { fill_rect(x, top(x), 1, 200, 4); } }"#;
    for collider in ["{ box = [6, 8] }", "{ circle = 4 }", "{ polygon = [[-3, -4], [3, -4], [0, 4]] }"] {
        let manifest = format!(
            "canvas.ground.size = [300, 200]\nscene.play.entities = [
                {{ sprite = 'ground', pivot = [0, 0], collider = 'pixels', solid = true, tags = ['ground'], behaviours = ['ground'] }},
                {{ x = 60, y = 60, collider = {collider}, response = 'slide', hits = ['ground'], tags = ['hero'], behaviours = ['platformer'] }},
            ]"
        );
        holds(
            &manifest,
            &[("ground", ground)],
            r#"let hero = find("hero"); step(60); assert_eq(hero.x, 60);
            for leg in [["right", 286.5], ["left", 13.5]] {
                press(leg[0]);
                for i in 0..240 { step(); assert(hero.on_floor, `in the air at ${hero.x}`); assert_near(hero.y + 4, 100 + 18 * sin(hero.x / 20.0), 4); }
                release(leg[0]); assert_near(hero.x, leg[1], 0.51);
            }"#,
        );
    }
}

#[test]
fn a_step_is_climbed_if_its_ramp_is_no_steeper_than_max_slope() {
    // A step of three pixels is a ramp of 71.6 degrees.
    for (degrees, expected) in
        [(71, "assert_near(hero.x, 47, 0.001)"), (72, "assert(hero.x > 60); assert_near(hero.y, 14, 0.001)")]
    {
        let manifest = format!(
            "canvas.ground.size = [200, 30]\nscene.play.entities = [
                {{ sprite = 'ground', pivot = [0, 0], collider = 'pixels', solid = true, tags = ['ground'], behaviours = ['ground'] }},
                {{ x = 30, y = 17, collider = {{ box = [6, 6] }}, response = 'slide', hits = ['ground'], tags = ['hero'], behaviours = ['platformer'], max_slope = {degrees} }},
            ]"
        );
        let ground =
            r#"fn init() { draw_to("ground"); fill_rect(0, 20, 200, 9, 4); fill_rect(50, 17, 150, 3, 4); }"#;
        holds(
            &manifest,
            &[("ground", ground)],
            &format!(r#"let hero = find("hero"); press("right"); step(50); {expected};"#),
        );
    }
}

#[test]
fn painting_a_large_canvas_between_showings_keeps_no_copies_of_it() {
    let code = r#"set_screen_recolor([[2, 9]]); for x in 0..4 {
        draw_to("c"); draw_pixel(0, 0, 1 + x); draw_to(); draw_sprite("c", x, 0, #{ source: [0, 0, 1, 1], pivot: [0, 0] });
    }"#;
    let mut host = lone("size = [4, 1]\ncanvas.c.size = [256, 256]", &format!("fn draw() {{ {code} }}"));
    assert_eq!(digits(&mut host), "1934");
    assert_eq!(host.draw_list.areas().len(), 2, "all but the last must have been painted into one picture");
}

#[test]
fn a_canvas_that_is_made_again_keeps_its_frames_only_at_the_same_size() {
    lone_holds(
        "canvas.c = { size = [4, 1], frame_size = [1, 1] }\nparticles.p = { sprite = 'c', speed = 0 }",
        "",
        r##"let it = find("it"); it.sprite = "c"; it.frame = 3;
        make_canvas("c", 4, 1); assert_eq([it.frame, it.width], [3, 1]);
        make_canvas("c", 20, 20); assert_eq([it.frame, it.width], [0, 20]);
        draw_to("c"); fill_canvas("red"); emit("p", 100, 100, 1); assert_eq(pixel(109, 109), "#ff0000");"##,
    );
}

const SCRIBBLER: &str = r#"fn init() { this.sprite = "c"; this.collider = "pixels"; }
    fn update(dt) { draw_to("c"); for i in 0..5 { draw_pixel(rand(0, 2048), rand(0, 2048), rand_int(1, 15)); } }"#;

fn load(keys: &str, script: &str, previous: Option<&Game>) -> std::rc::Rc<Game> {
    Game::load(&scripted(&format!("{keys}{ONE_ENTITY}"), &[("main", script)]), &Settings::default(), previous)
        .unwrap()
}

#[test]
fn a_large_canvas_keeps_two_minutes_of_history_and_rewinds_exactly() {
    let game = load("canvas.c.size = [2048, 2048]", SCRIBBLER, None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    let state = |timeline: &mut Timeline| (step::dump(&timeline.host), super::frame_of(&mut timeline.host));
    let mut seen = Vec::new();
    for step in 1..=7300 {
        timeline.advance(&[]).unwrap();
        if [200, 7000, 7300].contains(&step) {
            seen.push((step, state(&mut timeline)));
        }
    }
    assert!(*timeline.reachable_steps().start() <= 100);
    // 300 patches of a kibibyte each second, their tables and the collider's share.
    assert!(timeline.history_bytes() < 100 << 20, "{} bytes", timeline.history_bytes());
    assert!(
        seen[0].1.0["canvases"]["c"]["hash"] != seen[1].1.0["canvases"]["c"]["hash"]
            && seen[0].1.1 != seen[1].1.1
    );
    for (step, before) in [&seen[1], &seen[0], &seen[2]] {
        timeline.seek(*step).unwrap();
        assert!(state(&mut timeline) == *before, "step {step}");
    }
    assert!(step::dump(&timeline.replay(200).play(&game).unwrap()) == seen[0].1.0);
}

#[test]
fn a_failed_step_leaves_no_paint() {
    let script = r#"fn init() { this.sprite = "c"; this.pivot = [0, 0]; }
        fn update(dt) { draw_to("c"); draw_pixel(step_number(), 0, 8); get_pixel("c", 0, 0); if step_number() == 1 { draw_pixel(2, 0, 8); throw 1; } }"#;
    let game = load("size = [3, 1]\ncanvas.c.size = [3, 1]", script, None);
    let mut timeline = Timeline::start(&game, Recording::default(), Keeps::HISTORY).unwrap();
    assert!(timeline.advance(&[]).is_ok() && timeline.advance(&[]).is_err());
    assert_eq!(digits(&mut timeline.host), "8..");
}

#[test]
fn a_reload_keeps_paint_and_reaches_a_canvas_that_has_none() {
    let script = r#"fn init() { make_canvas("made", 2, 1); for name in ["made", "painted"] { draw_to(name); draw_pixel(1, 0, 7); } }
        fn draw() { for (name, y) in ["made", "painted", "fresh"] { draw_sprite(name, 0, y, #{ pivot: [0, 0] }); } }"#;
    let keys = |row| {
        format!(
            "size = [3, 3]\nsprite.s.rows = ['{row}']\ncanvas = {{ painted.picture = 's', fresh.picture = 's' }}"
        )
    };
    let game = load(&keys("88"), script, None);
    let mut host = step::start(&game, &Start::default()).unwrap();
    assert_eq!(digits(&mut host), ".7. 87. 88.");
    step::reload(&mut host, &load(&keys("999"), script, Some(&game))).unwrap();
    assert_eq!(digits(&mut host), ".7. 87. 999");
}

#[test]
fn canvases_outlast_a_scene_but_not_a_reset() {
    lone_holds(
        "canvas.c.size = [1, 1]",
        "",
        r#"draw_to("c"); fill_canvas(8); draw_to(); change_scene("play"); step(); assert(get_pixel("c", 0, 0) != ());
        reset_game(); step(); assert_eq(get_pixel("c", 0, 0), ());"#,
    );
}

#[test]
fn mistakes_name_their_cure_or_their_limit() {
    for (keys, code, expected) in [
        ("", r#"make_canvas("c", 4097, 1);"#, "limit of 4096"),
        ("", r#"make_canvas("c", 0, 1);"#, "from 1"),
        ("", r#"for name in ["a", "b", "c"] { make_canvas(name, 4096, 4096); }"#, "32 megapixels"),
        ("", r#"for i in 0..1001 { make_canvas(`c${i}`, 1, 1); }"#, "1,000"),
        ("", r#"make_canvas("ship.png", 1, 1);"#, "a name of its own"),
        ("", r#"make_canvas("light", 1, 1); draw_to("lihgt");"#, "did you mean `light`"),
        ("", r#"draw_to("ship.png");"#, "make_canvas"),
        ("", "fill_canvas(1);", "draw_to"),
        ("", r#"set_recolor(["red", "blue"]);"#, "both brackets"),
        ("", "let pairs = []; pairs.pad(257, [1, 2]); set_recolor(pairs);", "limit of 256"),
        ("", "camera.zoom = 65;", "0.0625 to 64"),
        ("canvas.c = {}", "", "game.toml:1:8: error: a canvas needs a `size`"),
        ("canvas.c.picture = 'c'", "", "cannot start from another"),
        (
            "palette = ['red']\nbackground = 1",
            "",
            "game.toml:2:14: error: `background`: the palette has no colour 1",
        ),
        (
            "canvas.c.size = [8, 8]\nfont.f.sprite = 'c'",
            r#"this.font = "f";"#,
            "game.toml:2:6: error: a font cannot",
        ),
    ] {
        let project =
            scripted(&format!("{keys}{ONE_ENTITY}"), &[("main", &format!("fn init() {{ {code} }}"))]);
        let fault = started(&project, true).err().unwrap_or_else(|| panic!("{code}")).to_string();
        assert!(fault.contains(expected), "{fault}");
    }
}
