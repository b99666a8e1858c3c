//! The window's size and focus, the keyboard and the pointer.

use crate::common::wait_until;
use crate::desktop::{BLACK, BLUE, Desktop, GREEN, MANIFEST, RED, SCREEN};

const CORNERS: &str = r##"
fn update(dt) {
    print(`pointer ${mouse_x().to_int()},${mouse_y().to_int()};`);
    if triggered("mouse_left") { print("button down"); }
    if released("mouse_left") { print("button up"); }
}
fn draw() {
    draw_pixel(0, 0, "#ff0000");
    draw_pixel(319, 179, "#00ff00");
}"##;

const KEYS: &str = r#"
fn update(dt) {
    print(`step ${pressed("a")}`);
    if triggered("a") { print("triggered"); }
    if released("a") { print("released"); }
    if typed_text() != "" { print(`typed ${typed_text()}`); }
}"#;

#[test]
fn resized_window_shows_whole_pixels_between_bars_and_maps_the_pointer() {
    let Some(desktop) = Desktop::with_game(CORNERS) else { return };
    let game = desktop.play("");
    desktop.xdotool(&format!("windowsize {} 1000 600", game.id));

    // At 3× the game is 960×540, which leaves 20 at each side and 30 above and below.
    desktop.shows(979, 569, GREEN);
    let row = |y, from: u32| [0, 1, 2, 3, 4].map(|x| desktop.pixel(from + x, y));
    let column = |x, from: u32| [0, 1, 2, 3, 4].map(|y| desktop.pixel(x, from + y));
    assert_eq!([row(30, 19), column(20, 29)], [[BLACK, RED, RED, RED, BLUE]; 2]);
    assert_eq!([row(569, 976), column(979, 566)], [[BLUE, GREEN, GREEN, GREEN, BLACK]; 2]);

    for (in_window, in_game) in [("979 569", "319,179;"), ("20 30", "0,0;"), ("19 30", "-1,0;")] {
        desktop.xdotool(&format!("mousemove {in_window}"));
        wait_until(in_game, || game.printed("pointer").last().is_some_and(|last| last == in_game));
    }
}

#[test]
fn mouse_button_is_triggered_and_released_once() {
    let Some(desktop) = Desktop::with_game(CORNERS) else { return };
    let game = desktop.play("");
    desktop.xdotool("mousemove 100 100 mousedown 1");
    game.prints("button down");
    game.prints_more("pointer", 5);
    desktop.xdotool("mouseup 1");
    game.prints("button up");
    game.prints_more("pointer", 5);
    assert_eq!(game.printed("button"), ["down", "up"]);
}

#[test]
fn click_shorter_than_a_step_is_triggered_and_released_once() {
    let Some(desktop) = Desktop::with_game(CORNERS) else { return };
    let game = desktop.play("");
    game.prints("pointer");
    // While it is stopped, both halves of the click queue up for the same poll.
    game.signal("STOP");
    desktop.xdotool("mousemove 100 100 click 1");
    game.signal("CONT");
    game.prints("button up");
    game.prints_more("pointer", 5);
    assert_eq!(game.printed("button"), ["down", "up"]);
}

#[test]
fn key_that_the_system_repeats_triggers_once_and_stays_pressed() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    let game = desktop.play("");
    desktop.xdotool("keydown a");
    // The repeats show as typed text.
    game.prints_more("typed", 10);
    desktop.xdotool("keyup a");
    game.prints("released");

    let mut states = game.printed("step");
    states.dedup();
    assert_eq!(states.iter().filter(|state| *state == "true").count(), 1);
    assert_eq!([game.printed("triggered").len(), game.printed("released").len()], [1, 1]);
}

#[test]
fn tap_shorter_than_a_step_is_pressed_in_one_step_and_released_in_the_next() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    let game = desktop.play("");
    game.prints("step");
    // While it is stopped, both halves of the tap queue up for the same frame.
    game.signal("STOP");
    desktop.tap("a");
    game.signal("CONT");
    game.prints("released");

    let lines = game.lines();
    let from_the_tap = lines.iter().skip_while(|line| *line != "step true").filter(|line| *line != "typed a");
    assert_eq!(Vec::from_iter(from_the_tap.take(4)), ["step true", "triggered", "step false", "released"]);
}

#[test]
fn key_let_go_in_another_window_is_neither_pressed_nor_triggered_on_return() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    let game = desktop.play("");
    desktop.xdotool("keydown a");
    game.prints("triggered");
    let _other = desktop.open_another();
    desktop.xdotool(&format!("keyup a windowactivate --sync {} key b", game.id));
    wait_until("the next key", || game.printed("typed").concat().contains('b'));
    game.prints_more("step", 5);

    assert_eq!(game.printed("step").last().unwrap(), "false");
    assert_eq!([game.printed("triggered").len(), game.printed("released").len()], [1, 0]);
}

#[test]
fn pause_unfocused_stops_the_steps_but_still_shows_a_reload() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    let manifest = format!("pause_unfocused = true\n{MANIFEST}");
    desktop.write("game/game.toml", &manifest);
    let game = desktop.play("");
    game.prints_more("step", 10);
    let _other = desktop.open_another();
    wait_until("the notice of the pause", || desktop.pixel(20, 345) != BLUE);

    let steps = game.printed("step").len();
    desktop.write("game/game.toml", manifest.replace("#0000ff", "#00ff00"));
    desktop.shows(320, 180, GREEN);
    assert_eq!(game.printed("step").len(), steps);

    desktop.xdotool(&format!("windowactivate {}", game.id));
    game.prints_more("step", 10);
}

#[test]
fn a_paused_window_shows_its_picture_again_when_it_is_uncovered() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    desktop.write("game/game.toml", format!("pause_unfocused = true\n{MANIFEST}"));
    let _game = desktop.play("");
    desktop.shows(20, 345, BLUE);
    let other = desktop.open_another();
    wait_until("the notice of the pause", || desktop.pixel(20, 345) != BLUE);
    assert_ne!(desktop.pixel(8, 8), BLUE);

    desktop.xdotool(&format!("windowmove {} 900 500", other.id));
    desktop.shows(8, 8, BLUE);
}

#[test]
fn typed_text_arrives_in_order_without_control_characters() {
    let Some(desktop) = Desktop::with_game(KEYS) else { return };
    let game = desktop.play("");
    desktop.type_text("Hi,");
    desktop.tap("BackSpace Return");
    desktop.type_text("R2!");
    wait_until("the last character", || game.printed("typed").concat().ends_with('!'));
    assert_eq!(game.printed("typed").concat(), "Hi,R2!");
}

#[test]
fn f11_fills_the_screen_and_goes_back() {
    let Some(desktop) = Desktop::with_game(CORNERS) else { return };
    let _game = desktop.play("");
    desktop.shows(639, 359, GREEN);
    desktop.tap("F11");
    desktop.shows(SCREEN[0] - 1, SCREEN[1] - 1, GREEN);
    assert_eq!([3, 4].map(|x| desktop.pixel(x, 3)), [RED, BLUE]);
    desktop.tap("F11");
    desktop.shows(639, 359, GREEN);
}

#[test]
fn a_script_fills_the_screen_and_hears_when_f11_undoes_that() {
    let asks = r#"fn init() { wait(0.2); set_fullscreen(true); wait(); while fullscreen() { wait(); } print("back"); }"#;
    let Some(desktop) = Desktop::with_game(&format!("{CORNERS}\n{asks}")) else { return };
    let game = desktop.play("");
    desktop.shows(SCREEN[0] - 1, SCREEN[1] - 1, GREEN);
    assert_eq!(game.printed("back").len(), 0);
    desktop.tap("F11");
    game.prints("back");
    desktop.shows(639, 359, GREEN);
}

#[test]
fn fullscreen_flag_fills_the_screen_from_the_start() {
    let Some(desktop) = Desktop::with_game(CORNERS) else { return };
    let _game = desktop.play("--fullscreen");
    desktop.shows(SCREEN[0] - 1, SCREEN[1] - 1, GREEN);
}
