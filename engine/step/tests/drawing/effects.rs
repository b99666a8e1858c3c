use super::{digits, drawn, frame_of, lone, lone_holds};
use crate::script::{Game, Host, Settings};
use crate::step;
use crate::step::tests::{holds, scripted, started};

fn scene(manifest: &str, script: &str) -> Host {
    started(&scripted(manifest, &[("main", script)]), true).unwrap_or_else(|fault| panic!("{fault}"))
}

fn next_frames(host: &mut Host, count: usize) -> Vec<String> {
    (0..count).map(|_| step::advance(host, &[]).map(|()| digits(host)).unwrap()).collect()
}

#[test]
fn a_number_is_a_colour_wherever_one_is_taken() {
    holds(
        "palette = ['#000010', '#000020', '#000030', '#ffffff']\nbackground = 1
        sprite.s = { rows = ['2x3'], palette = { x = 0 } }
        particles.p = { color = [2], speed = 0 }
        scene.play.entities = [{ sprite = 's', pivot = [0, 0], color = 3, tags = ['it'] }]",
        &[],
        r##"emit("p", 5, 0, 1); step();
        assert_eq([0, 1, 2, 3, 5].map(|x| pixel(x, 0)), ["#000030", "#000010", "#ffffff", "#000020", "#000030"]);
        let it = find("it"); assert_eq(it.color, 3);
        it.color = 0; it.tween(#{ color: 2 }, 2.0 / 60); step(); assert_eq(it.color, "#000020"); step(); assert_eq(it.color, 2);
        assert_eq([lerp(0, "#000030", 0.5), lerp("#000030", 0, 0.5)], ["#000020", "#000020"]);"##,
    );
}

#[test]
fn a_reload_brings_a_new_palette_and_new_keys_to_living_entities() {
    let load = |palette: &str, keys: &str, previous: Option<&Game>| {
        let manifest = format!(
            "size = [2, 1]\npalette = ['black', 'white', '{palette}', 'lime']\nsprite = {{ s.rows = ['2'], w.rows = ['1'] }}
            scene.play.entities = [{{ sprite = 's', pivot = [0, 0] {keys} }}, {{ sprite = 'w', pivot = [0, 0], x = 1, color = 2 }}]"
        );
        Game::load(&scripted(&manifest, &[]), &Settings::default(), previous).unwrap()
    };
    let mut host = step::start(&load("red", "", None), &Default::default()).unwrap();
    for (keys, expected) in [("", [0xff00_00ff; 2]), (", recolor = [[2, 3]]", [0xff00_ff00, 0xff00_00ff])] {
        let game = load("blue", keys, Some(&host.game));
        step::reload(&mut host, &game).unwrap();
        assert_eq!(frame_of(&mut host).pixels, expected);
    }
}

#[test]
fn a_flash_shows_any_kind_of_entity_in_one_colour_for_its_steps() {
    let manifest = "size = [8, 1]\nsprite.s.rows = ['8.9']\nmap.m = { sprite = 's', rows = ['x'], legend.x.frame = 0 }
        scene.play.entities = [
            { sprite = 's', pivot = [0, 0], recolor = [[8, 3]], behaviours = ['main'] }, { map = 'm', x = 3, behaviours = ['main'] },
            { text = 'l', font = 'tiny', x = 6, color = 12, behaviours = ['main'] }, { x = 7, behaviours = ['main'] },
        ]";
    let script = "fn update(dt) { if step_number() == 0 { this.flash(10, 2 * dt); } }
        fn draw() { if this.x == 7 { set_recolor([[1, 4]]); draw_pixel(7, 0, 1); } else if this.x == 0 { draw_pixel(1, 0, 5); } }";
    assert_eq!(next_frames(&mut scene(manifest, script), 3), ["a5aa.aaa", "a5aa.aaa", "3598.9c4"]);
}

#[test]
fn entities_and_particles_blend_by_their_keys_and_methods() {
    holds(
        "background = '#404040'\nsprite.s = { rows = ['x'], palette.x = '#802000' }
        particles.p = { color = 'red', speed = 0, blend = 'add', recolor = [['red', '#000010']] }
        scene.play.entities = [{ sprite = 's', pivot = [0, 0], blend = 'add', tags = ['it'] }]",
        &[],
        r##"emit("p", 5, 0, 1); step(); assert_eq([pixel(0, 0), pixel(5, 0)], ["#c06040", "#404050"]);
        let it = find("it"); it.set_blend("multiply"); assert_eq(pixel(0, 0), "#200800");
        it.set_blend("normal"); it.set_recolor([["#802000", "blue"]]); assert_eq(pixel(0, 0), "#0000ff");
        it.set_recolor([["#802000", ()]]); assert_eq(pixel(0, 0), "#404040");
        it.set_recolor(); assert_eq(pixel(0, 0), "#802000");"##,
    );
}

#[test]
fn the_screen_is_recoloured_last_and_until_that_is_changed() {
    let script = r#"fn update(dt) { if step_number() == 0 { set_screen_recolor([[0, 1], [8, 9], [9, 8]]); } if step_number() == 3 { set_screen_recolor(); } }
        fn draw() { draw_pixels([8, 9], 0, 0, 2); if step_number() == 2 { set_screen_recolor([[8, 7]]); } }"#;
    assert_eq!(next_frames(&mut lone("size = [3, 1]", script), 4), ["981", "79.", "981", "89."]);
}

#[test]
fn play_animation_starts_again_where_assigning_does_not() {
    lone_holds(
        "sprite.s = { rows = ['123'], frame_size = [1, 1], animations.go = { frames = [0, 1, 2], fps = 60, once = true } }",
        "",
        r#"let it = find("it"); it.sprite = "s"; it.play_animation("go"); step(5); it.animation = "go"; assert_eq(it.frame, 2);
        it.play_animation("go"); assert_eq(it.frame, 0); step(); assert_eq(it.frame, 1);"#,
    );
}

#[test]
fn lower_entities_cover_higher_ones_within_a_layer() {
    let entities = |keys: &str, first_keys: &str| {
        format!(
            "sprite = {{ a.rows = ['8', '8', '8'], b.rows = ['9', '9', '9'], c.rows = ['3'] }}
            scene.play.entities = [
                {{ sprite = 'a', pivot = [0, 0], y = 1 {keys} {first_keys} }}, {{ sprite = 'b', pivot = [0, 0] {keys} }},
                {{ sprite = 'c', pivot = [0, -2], y = -1, layer = 1 {keys} }},
            ]"
        )
    };
    let shown =
        |top: &str, entities: String| digits(&mut scene(&format!("size = [1, 4]\n{top}\n{entities}"), ""));
    assert_eq!(shown("", entities("", "")), "9 3 9 8");
    assert_eq!(shown("y_sort = true", entities("", ", y_sort = false")), "9 3 9 8");
    for (top, keys) in [("", ", y_sort = true"), ("y_sort = true", ""), ("scene.play.y_sort = true", "")] {
        assert_eq!(shown(top, entities(keys, "")), "9 3 8 8");
    }
}

#[test]
fn zoom_keeps_the_middle_and_the_pointer_and_spares_the_screens_entities() {
    holds(
        "sprite.s.rows = ['7']\nscene.play.entities = [{ sprite = 's', x = 160, y = 90, pivot = [0, 0], tags = ['it'] },
            { sprite = 's', pivot = [0, 0], screen = true }, { collider = { box = [2, 2] }, behaviours = ['stay_on_screen'], tags = ['kept'] }]",
        &[],
        r##"camera.zoom = 4; move_mouse(0, 0); step();
        assert_eq([camera.x, camera.y, mouse_world(), find("kept").x], [120, 67.5, vec2(120, 67.5), 121]);
        assert_eq([159, 160, 163, 164].map(|x| pixel(x, 93) == "#ffffff"), [false, true, true, false]);
        assert_eq(camera.to_screen([160, 90]), vec2(160, 90)); assert_eq(camera.to_screen([161, 89]), vec2(164, 86));
        assert_eq([pixel(0, 0), pixel(1, 0)], ["#ffffff", "#000000"]);
        camera.bounds = [0, 0, 320, 180]; let it = find("it"); it.x = 319; camera.follow(it); step();
        assert_eq([camera.x, camera.y], [240, 67.5]);"##,
    );
}

#[test]
fn the_camera_glides_to_its_marks_and_calls_back() {
    lone_holds(
        "game.done = 0",
        r#"fn init() { camera.follow(this); camera.tween(#{ x: 40 }, 1, #{ done: "arrive" }); camera.tween(#{ zoom: 3 }, 0.5); }
        fn arrive() { game.done += 1; }"#,
        "step(15); assert_eq([camera.x, camera.zoom], [-110, 2]); step(45);
        assert_eq([camera.x, camera.zoom, game.done], [40, 3, 1]); step(); assert_eq(camera.x, -160.0 / 3);",
    );
}

#[test]
fn a_transition_covers_a_still_scene_and_uncovers_the_next() {
    let frames = |kind: &str| {
        let manifest = "size = [8, 8]\nstart = 'a'\ngame.asked = 0\nscene.a = { background = 7, entities = [{ behaviours = ['main'] }] }\nscene.b.background = 8";
        let script = format!(
            r#"fn update(dt) {{ game.asked += 1; change_scene("b", #{{ transition: "{kind}", seconds: 4 * dt }}); }}"#
        );
        let mut host = scene(manifest, &script);
        let frames = Vec::from_iter(
            (0..4).map(|_| step::advance(&mut host, &[]).map(|()| frame_of(&mut host).pixels).unwrap()),
        );
        assert_eq!(step::dump(&host)["game"]["asked"], 1);
        assert!(frames[1] == [0xff00_0000; 64] && frames[3] == [0xffe0_304a; 64], "{kind}");
        [frames[0].clone(), frames[2].clone()]
    };
    let covered = |pixels: &[u32]| {
        String::from_iter(pixels.iter().map(|&pixel| if pixel == 0xff00_0000 { '#' } else { '.' }))
    };
    assert_eq!(frames("fade")[0], [0xff7f_7f7f; 64]);
    assert_eq!(frames("wipe").map(|pixels| covered(&pixels[..8])), ["####....", "....####"]);
    assert_eq!(covered(&frames("dither")[0][..16]), "#.#.#.#..#.#.#.#");
    assert_eq!(covered(&frames("iris")[0][32..40]), "#.......");
}

#[test]
fn a_transition_covers_the_recoloured_screen() {
    lone_holds(
        "",
        "",
        r##"set_screen_recolor([["black", "white"]]); change_scene("play", #{ transition: "fade", seconds: 4.0 / 60 });
        assert_eq([0, 1, 2, 3].map(|i| { step(); pixel(0, 0) }), ["#7f7f7f", "#000000", "#7f7f7f", "#ffffff"]);"##,
    );
}

#[test]
fn sorting_never_puts_an_entity_under_an_older_map() {
    let manifest = "size = [1, 1]\ny_sort = true\nsprite = { a.rows = ['8'], b.rows = ['9'] }\nmap.m = { sprite = 'b', rows = ['x'], legend.x.frame = 0 }
        scene.play.entities = [{ y = 0 }, { map = 'm' }, { sprite = 'a', y = -5, pivot = [0, -5] }]";
    assert_eq!(digits(&mut scene(manifest, "")), "8");
}

#[test]
fn a_nine_patch_keeps_its_corners_even_when_it_is_squeezed() {
    let keys = "size = [5, 3]\nsprite.s.rows = ['123', '456', '789']";
    let patch = |size| {
        drawn(keys, &format!(r#"draw_sprite("s", 0, 0, #{{ size: {size}, border: 1, pivot: [0, 0] }});"#))
    };
    assert_eq!([patch("[5, 3]"), patch("[2, 2]")], ["12223 45556 78889", "13... 79... ....."]);
}

#[test]
fn a_textured_square_is_the_picture_and_two_halves_leave_no_seam() {
    let keys = "size = [4, 2]\nsprite.s.rows = ['1234', '5678']";
    let half = |points| format!(r#"draw_textured("s", {points}, {points});"#);
    assert_eq!(drawn(keys, &half("[[0, 0], [4, 0], [4, 2], [0, 2]]")), "1234 5678");
    let halves = half("[[0, 0], [2, 2], [0, 2]]") + half("[[0, 0], [4, 0], [4, 2], [2, 2]]").as_str();
    assert_eq!(drawn(keys, &format!(r#"set_blend("add"); {halves}"#)), "1234 5678");
}
