//! Looking into a running game, and changing it.

use crate::common::{wait_for, wait_until};
use crate::desktop::{BLUE, Desktop, MANIFEST, RED, Window};

const BLOCK: &str = r##"const FALL = 0;
let power = 3;
fn update(dt) { this.y += FALL; print(`power ${this.power}`); }
fn draw() { fill_rect(this.x - 10, this.y - 10, 20, 20, "#ff0000"); }"##;

/// A red block, 20 pixels a side, whose middle is at (200, 180) in the window.
fn block() -> Option<(Desktop, Window)> {
    let desktop = Desktop::with_game(BLOCK)?;
    desktop.write("game/game.toml", MANIFEST.replace("x = 100", "collider = { box = [20, 20] }, x = 100"));
    let game = desktop.play("--record run.input --dump dump.json");
    desktop.shows(200, 180, RED);
    Some((desktop, game))
}

/// Neither the game's background nor the bars round it.
fn is_under_a_panel(desktop: &Desktop, x: u32, y: u32) -> bool {
    ![BLUE, [0; 3]].contains(&desktop.pixel(x, y))
}

fn open_the_inspector(desktop: &Desktop) {
    desktop.tap("F1");
    wait_until("the panel", || is_under_a_panel(desktop, 638, 200));
    // The game has shrunk to fit beside it.
    desktop.shows(2, 2, [0; 3]);
    desktop.shows(380, 170, BLUE);
}

/// Its white frame, round the middle row of a game that is beside the panel.
fn shows_a_selection(desktop: &Desktop) {
    wait_until("the selection", || (0..380).any(|x| desktop.pixel(x, 167) == [255; 3]));
}

/// The button is held until the white frame of the selection shows, as a short click can be missed.
fn select_the_block(desktop: &Desktop) {
    let red = || {
        (0..360)
            .step_by(4)
            .flat_map(|y| (0..400).step_by(4).map(move |x| (x, y)))
            .find(|&(x, y)| desktop.pixel(x, y) == RED)
    };
    let (left, top) = wait_for("the block", red);
    desktop.xdotool(&format!("mousemove {} {} mousedown 1", left + 8, top + 8));
    wait_until("the selection", || (left - 12..left).any(|x| desktop.pixel(x, top + 8) == [255; 3]));
    desktop.xdotool("mouseup 1");
}

#[test]
fn clicking_a_field_and_typing_a_number_changes_it() {
    let Some((desktop, game)) = block() else { return };
    open_the_inspector(&desktop);
    select_the_block(&desktop);

    // The third row, under the entity's name and a heading.
    let console = || Vec::from_iter((0..200).map(|x| desktop.pixel(x, 348)));
    let idle = console();
    desktop.xdotool("mousemove 600 44 mousedown 1");
    wait_until("the offer in the console", || console() != idle);
    desktop.xdotool("mouseup 1");
    desktop.type_text("42\n");
    game.prints("power 42");
}

#[test]
fn wheel_over_a_number_changes_it_by_one_a_notch() {
    let Some((desktop, game)) = block() else { return };
    open_the_inspector(&desktop);
    select_the_block(&desktop);
    desktop.xdotool("mousemove 600 44 click 4");
    game.prints("power 4");
    game.prints_more("power", 10);
    assert_eq!(game.printed("power").last().unwrap(), "4");
}

#[test]
fn console_runs_rhai_survives_a_mistake_and_is_recorded() {
    let Some((desktop, game)) = block() else { return };
    open_the_inspector(&desktop);
    desktop.tap("Tab");
    desktop.type_text("nonsense(\ngame.answer = 6 * 7; print(\"done\")\n");
    game.prints("done");
    game.prints_more("power", 3);
    desktop.close(game).succeeds();
    assert_eq!(desktop.json("dump.json")["game"]["answer"], 42);

    desktop.rhaster("run game --headless --input run.input --dump again.json").succeeds();
    assert_eq!(desktop.json("again.json"), desktop.json("dump.json"));
}

#[test]
fn save_while_paused_in_the_past_redraws_the_selected_entitys_trail() {
    let Some((desktop, game)) = block() else { return };
    game.prints_more("power", 45);
    desktop.pause();
    desktop.tap(&"F7 ".repeat(40));
    select_the_block(&desktop);
    assert_eq!(desktop.pixel(200, 250), BLUE);

    // Forty steps at one pixel each reach down to 2 × (90 + 40) = 260.
    desktop.save_script(&BLOCK.replace("FALL = 0", "FALL = 1"));
    wait_until("the trail", || desktop.pixel(200, 250) != BLUE);
    assert_eq!([desktop.pixel(190, 165), desktop.pixel(200, 280)], [RED, BLUE]);
}

#[test]
fn f2_outlines_colliders_and_f3_shows_timings() {
    let Some((desktop, _game)) = block() else { return };
    let has_outline = || (178..182).any(|x| ![RED, BLUE].contains(&desktop.pixel(x, 180)));
    assert!(!has_outline());
    desktop.tap("F2 F3");
    wait_until("the outline", has_outline);
    wait_until("the table of timings", || desktop.pixel(2, 80) != BLUE);
    desktop.tap("F2 F3");
    wait_until("a clear picture", || !has_outline() && desktop.pixel(2, 80) == BLUE);
}

#[test]
fn entity_with_no_look_can_be_picked_from_the_list() {
    let Some(desktop) = Desktop::with_game(BLOCK) else { return };
    let game = desktop.play("");
    open_the_inspector(&desktop);
    // The fifth row, under the filter and three headings.
    desktop.xdotool("mousemove 600 74 mousedown 1");
    shows_a_selection(&desktop);
    desktop.xdotool("mouseup 1 key Tab");
    desktop.type_text("this.power = 9\n");
    game.prints("power 9");
}

#[test]
fn f2_shows_a_scripts_marks_which_are_not_in_its_picture() {
    let script = r##"fn update(dt) { debug_line(20, 150, 60, 150, "#00ff00"); print("ready"); }"##;
    let Some(desktop) = Desktop::with_game(script) else { return };
    let game = desktop.play("--screenshot shot.png");
    game.prints_more("ready", 3);
    desktop.shows(80, 300, BLUE);
    desktop.tap("F2");
    desktop.shows(80, 300, [0, 255, 0]);
    desktop.close(game).succeeds();
    assert!(desktop.picture("shot.png").pixels().all(|pixel| pixel.0 == BLUE));
}

#[test]
fn f4_is_the_games_until_a_value_is_picked_and_then_goes_back() {
    let script = r#"let power = 3;
        fn update(dt) { if triggered("f4") { this.power += 1; } print(`power ${this.power}`); }"#;
    let Some(desktop) = Desktop::with_game(script) else { return };
    let game = desktop.play("--dump dump.json");
    open_the_inspector(&desktop);
    desktop.tap("F4");
    game.prints("power 4");
    game.prints_more("power", 10);
    desktop.xdotool("mousemove 600 74 mousedown 1");
    shows_a_selection(&desktop);
    desktop.xdotool("mouseup 1 sleep 0.2 mousemove 440 44 mousedown 1");
    wait_until("the plot", || is_under_a_panel(&desktop, 2, 290));
    desktop.xdotool("mouseup 1 key F4");
    wait_until("the line that changed it", || is_under_a_panel(&desktop, 2, 215));
    let steps_before = game.printed("power").iter().filter(|power| *power == "3").count();
    desktop.close(game).succeeds();
    assert_eq!(desktop.json("dump.json")["step"], steps_before);
}
