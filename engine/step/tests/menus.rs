//! The library's `ui`, `options` and `high_scores`, played as a player would.

use super::{holds, scripted};
use crate::check::check;
use crate::script::{Game, Settings};

const MANIFEST: &str = r#"game.log = []
    input = { fire = ["space", "pad_a"], jump = ["z", "pad_b"] }
    music_volume = 0.5
    scene.play.entities = [{ behaviours = ["main"], tags = ["it"] }]"#;

const IMPORTS: &str =
    r#"import "ui" as ui; import "options" as options; import "high_scores" as high_scores;"#;

/// `test` can call `keys("a b")`, `touch(x, y)`, and `box()` for the entity that is on screen.
fn played(init: &str, test: &str) {
    let script =
        format!("{IMPORTS} fn init() {{ {init} }} fn ask() {{ game.log.push(ui::menu([\"new\"])); }}");
    let helpers = r#"}
        fn keys(names) { for name in names.split(" ") { tap(name); step(3); } }
        fn touch(x, y) { move_mouse(x, y); tap("mouse_left"); step(3); }
        fn box() { let all = find_all("ui_box"); assert_eq(all.len(), 1); all[0] }
        fn touch_row(row) { touch(160, box().layout.choices_top + (row + 0.5) * box().layout.line);"#;
    holds(MANIFEST, &[("main", &script)], &format!("step(); {test} {helpers}"));
}

#[test]
fn say_types_its_text_and_a_press_first_completes_a_page_and_then_turns_it() {
    let init = r#"let text = ""; for i in 0..60 { text += `word${i} `; }
        ui::say(text, #{ speed: 60, portrait: "ship.png" }); game.log.push("said");"#;
    let test = r#"step(9); assert_near(box().revealed, 10, 0.001);
        let pages = box().pages; assert(pages.len() > 1);
        assert_eq(pages.join(" ").split().len(), 60);
        for page in pages { assert_eq(game.log, []); keys("space"); assert_eq(box().pages[0], page); keys("pad_a"); }
        assert_eq([game.log, count("ui_box")], [["said"], 0]);"#;
    played(init, test);
}

#[test]
fn a_menu_gives_the_choice_by_keys_pad_mouse_and_touch() {
    let init = r#"loop { game.log.push(ui::menu(["a", "b", "c"], #{ can_cancel: true })); }"#;
    let test = r#"keys("down enter up space pad1_dpad_down pad2_stick_down pad_a backspace pad_b");
        touch(2, 2); touch_row(2);
        move_mouse(160, box().layout.choices_top + 1.5 * box().layout.line); step(); keys("enter");
        assert_eq(game.log, [1, 2, 2, -1, -1, 2, 1]);"#;
    played(init, test);
}

#[test]
fn a_question_cannot_be_answered_before_it_is_asked_and_a_long_menu_scrolls() {
    let init = r#"game.log.push(ui::ask("Are you sure?", ["Yes", "No"]));
        let many = []; for i in 0..40 { many.push(i); } loop { game.log.push(ui::menu(many)); }"#;
    let test = r#"keys("down enter"); assert_eq(game.log, []); keys("down enter");
        assert(box().y >= 0 && box().y + box().layout.size.y <= 180);
        keys("up"); let last = box().layout.rows - 1; touch_row(last);
        touch_row(last + 1); touch_row(last);
        assert_eq(game.log, [1, 39, last + 1]);"#;
    played(init, test);
}

#[test]
fn pages_end_at_a_newline_or_anywhere_in_text_that_has_no_spaces() {
    let init =
        r#"ui::say("a b\nc d\ne f\ng\n"); let text = ""; text.pad(200, "星"); ui::say(text, #{ speed: 0 });"#;
    let test = r#"assert_eq(box().pages, ["a b\nc d\ne f", "g\n"]); keys("enter enter enter enter");
        assert_eq(box().pages.join("").len(), 200);
        assert(box().pages.len() > 1 && box().layout.size.y < 70);"#;
    played(init, test);
}

#[test]
fn an_empty_menu_gives_no_choice_and_a_grid_wraps_within_its_column() {
    let init = r#"game.log.push(ui::menu([])); loop { game.log.push(ui::menu([0, 1, 2, 3, 4], #{ columns: 3.0, accept: "z" })); }"#;
    let test = r#"assert_eq(game.log, []); keys("enter up z right right down z left z down down z");
        assert_eq(game.log, [-1, 3, 2, 4, 0]);"#;
    played(init, test);
}

#[test]
fn rebinding_can_be_cancelled_by_a_key_that_would_quit_and_leaves_no_action_without_keys() {
    let test = r#"bind("fire", "x"); bind("jump", "pad_y");
        keys("down down down enter escape enter pad1_back"); assert_eq([has_quit(), bindings("fire")], [false, ["x"]]);
        keys("enter pad_y"); assert_eq([bindings("fire"), bindings("jump")], [["pad_y", "x"], ["pad_y"]]);
        keys("escape"); assert(has_quit());"#;
    played("options::open();", test);
}

#[test]
fn a_new_key_leaves_the_mouse_buttons_where_they_were() {
    let test = r#"bind("fire", ["space", "mouse_left"]); keys("down down down enter z");
        assert_eq([bindings("fire"), bindings("jump")], [["z", "mouse_left"], ["pad_b", "space"]]);"#;
    played("options::open();", test);
}

#[test]
fn a_key_that_accepts_does_not_steer_even_if_it_is_bound_to_a_way() {
    let test = r#"bind("down", "space"); keys("space"); assert_eq(game.log, [0]);"#;
    played(r#"game.log.push(ui::menu(["a", "b"]));"#, test);
}

#[test]
fn the_look_comes_from_the_game_and_then_the_call() {
    let init = r#"game.ui_look = #{ paper: "red", edge: "blue", margin: 0 }; ui::say("a"); ui::say("b", #{ paper: "lime", place: "top" });"#;
    let test = r##"step(9); assert_eq([pixel(200, 177), pixel(200, 179)], ["#ff0000", "#0000ff"]);
        keys("enter"); assert_eq([pixel(200, 2), pixel(200, 0), pixel(200, 177)], ["#00ff00", "#0000ff", "#000000"]);"##;
    played(init, test);
    played(
        r#"try { ui::say("a", #{ colour: 1 }); } catch (why) { game.log.push(why); }"#,
        r#"assert("colour" in game.log[0]);"#,
    );
}

#[test]
fn a_box_goes_when_what_opened_it_ends_and_stays_through_a_pause() {
    let test = r#"set_paused(true); keys("enter"); set_paused(false); step(9); box();
        find("it").cancel("init"); find("it").send("ask"); step(4); keys("enter"); assert_eq(game.log, [0]);
        find("it").send("ask"); find("it").destroy(); step(4); assert_eq(count("ui_box"), 0);"#;
    played(r#"ui::menu(["old"]); game.log.push("old");"#, test);
}

#[test]
fn options_take_effect_are_saved_and_are_restored() {
    let init =
        r#"options::restore(); if load("options", ()) == () { options::open(); game.log.push("left"); }"#;
    let test = r#"keys("right right down left down enter down enter z enter pad2_x");
        let state = || [music_volume(), sound_volume(), fullscreen(), bindings("fire"), bindings("jump")];
        let expected = [0.7, 0.9, true, ["pad_x", "z"], ["pad_b", "space"]];
        assert_eq(state.call(), expected);
        keys("backspace"); assert_eq(game.log, ["left"]);
        set_music_volume(0); set_sound_volume(0); set_fullscreen(false); bind("fire", ()); bind("jump", ());
        reset_game(); step(3); assert_eq(state.call(), expected);"#;
    played(init, test);
}

#[test]
fn options_can_be_set_by_touch_alone() {
    let test = r#"for i in 0..6 { touch_row(0); } assert_eq(music_volume(), 0);
        touch_row(3); touch(5, 5); assert_eq(bindings("fire"), ["space", "pad_a"]);
        bind("fire", "q"); touch_row(5); assert_eq(bindings("fire"), ["space", "pad_a"]);
        touch_row(6); assert_eq(game.log, ["left"]);"#;
    played(r#"options::open(); game.log.push("left");"#, test);
}

#[test]
fn high_scores_take_typed_or_picked_initials_and_keep_the_best_eight() {
    let init = r#"let old = []; for i in 0..8 { old.push(#{ name: "OLD", score: 80 - 10 * i }); } save("high_scores", old);
        for score in [70, 10, 99] { game.log.push(high_scores::add(score)); }"#;
    let test = r#"keys("a x backspace"); tap("d"); step(); keys("a z enter enter"); keys("enter");
        keys("pad_right pad_a pad_down pad_a"); touch(box().layout.left + 6.5 * box().layout.cell, box().layout.choices_top + 3.5 * box().layout.line);
        keys("enter"); assert_eq(game.log, [2, -1, 0]);
        let table = load("high_scores", []).map(|entry| `${entry.name} ${entry.score}`);
        assert_eq(table, ["BI 99", "OLD 80", "OLD 70", "ADA 70", "OLD 60", "OLD 50", "OLD 40", "OLD 30"]);"#;
    played(init, test);
}

#[test]
fn a_high_score_can_be_entered_with_no_questions() {
    let init = r#"for score in [5, 0, 9, 5] { high_scores::enter(`N${game.log.len()}`, score); game.log.push(score); }"#;
    let test = r#"assert_eq(count("ui_box"), 0);
        assert_eq(load("high_scores", []).map(|entry| `${entry.name} ${entry.score}`), ["N2 9", "N0 5", "N3 5"]);"#;
    played(init, test);
}

#[test]
fn a_box_stands_about_its_point_and_stays_on_screen() {
    let init = r#"for at in [[100, 60], vec2(-50, 900)] { ui::menu(["a", "b"], #{ at: at }); }"#;
    let test = r#"assert_near(box().x + box().layout.size.x / 2, 100, 0.5);
        assert_near(box().y + box().layout.size.y / 2, 60, 0.5);
        keys("space"); assert_eq([box().x, box().y + box().layout.size.y], [6, 180 - 6]);"#;
    played(init, test);
}

#[test]
fn check_finds_nothing_in_them_and_all_of_them_is_compiled() {
    let script = format!(
        "{IMPORTS} fn update(dt) {{ this.visible = ui::is_open(); }} fn init() {{ options::open(); high_scores::add(1); ui::say(\"a\"); }}"
    );
    let game = Game::load(&scripted(MANIFEST, &[("main", &script)]), &Settings::default(), None).unwrap();
    assert_eq!(Vec::from_iter(check(&game).iter().map(ToString::to_string)), [""; 0]);
    assert_eq!(game.slow_lines(), []);
}
