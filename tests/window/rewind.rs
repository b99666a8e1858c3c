//! Pausing, going back, and playing on.

use crate::common::{wait_for, wait_until};
use crate::desktop::{Desktop, Window};

const WALKER: &str = r#"const STRIDE = 1;
let walked = 0;
fn update(dt) {
    if triggered("d") { this.walked += STRIDE; print(`walked ${this.walked} ${step_number()}`); }
    if triggered("t") { print(`took over ${step_number()}`); }
    print(`step ${step_number()}`);
}
fn draw() { fill_rect(0, 0, 320, 180, rgb(this.walked * 10, 0, 255)); }"#;

fn last_step(game: &Window) -> u64 {
    game.printed("step").last().unwrap().parse().unwrap()
}

/// Walks twice, then scrubs back to before the first. Gives the steps of the two presses.
fn walk_and_go_back(desktop: &Desktop, game: &Window) -> [String; 2] {
    game.prints_more("step", 60);
    let steps = ["walked 1", "walked 2"].map(|line| {
        desktop.tap("d");
        game.prints(line)
    });
    desktop.shows(320, 100, [20, 0, 255]);
    desktop.xdotool("keydown F7");
    desktop.shows(320, 100, [0, 0, 255]);
    desktop.xdotool("keyup F7");
    steps
}

#[test]
fn f7_and_f8_move_one_step_each() {
    let Some(desktop) = Desktop::with_game(WALKER) else { return };
    let game = desktop.play("--dump dump.json");
    game.prints_more("step", 10);
    desktop.pause();
    let done = last_step(&game) + 1;
    desktop.tap("F8");
    game.prints(&format!("step {done}"));
    desktop.tap("F7 F7 F7 F7 F8 Escape");
    game.process.ends().succeeds();
    assert_eq!(desktop.json("dump.json")["step"], done + 1 - 4 + 1);
}

#[test]
fn recorded_presses_play_on_through_a_changed_constant() {
    let Some(desktop) = Desktop::with_game(WALKER) else { return };
    let game = desktop.play("");
    let steps = walk_and_go_back(&desktop, &game);
    let present = last_step(&game);
    desktop.save_script(&WALKER.replace("STRIDE = 1", "STRIDE = 7"));
    game.says("reloaded");
    desktop.tap("F6");
    assert_eq!([game.prints("walked 7"), game.prints("walked 14")], steps);

    // Where the recording ends, the keyboard counts again.
    wait_until("the present", || last_step(&game) > present);
    desktop.tap("d");
    game.prints("walked 21");
}

#[test]
fn enter_takes_over_and_drops_the_recorded_presses() {
    let Some(desktop) = Desktop::with_game(WALKER) else { return };
    let game = desktop.play("");
    let [_, second] = walk_and_go_back(&desktop, &game);
    desktop.tap("Return");
    let line = format!("step {second}");
    wait_until("the same step again", || game.lines().iter().filter(|other| **other == line).count() == 2);
    assert_eq!(game.printed("walked").len(), 2);

    desktop.tap("d");
    let third = wait_for("a live press", || game.printed("walked").into_iter().nth(2));
    assert!(third.starts_with("1 "), "{third}");
}

#[test]
fn key_pressed_during_a_replay_takes_over() {
    let Some(desktop) = Desktop::with_game(WALKER) else { return };
    desktop.write("long.input", "0 down d\n1 up d\n100000 down d\n");
    let game = desktop.play("--input long.input --record kept.input");
    game.prints("walked 1");
    desktop.tap("t");
    let step = game.prints("took over");
    desktop.close(game).succeeds();
    let kept = desktop.text("kept.input");
    assert!(kept.contains(&format!("\n{step} down t")) && !kept.contains("\n100000 "), "{kept}");
}

#[test]
fn dragging_the_timeline_to_its_left_end_goes_to_the_start() {
    let Some(desktop) = Desktop::with_game(&format!("{WALKER}\nfn late_update(dt) {{ this.walked = 5; }}"))
    else {
        return;
    };
    let game = desktop.play("--dump dump.json");
    game.prints_more("step", 30);
    desktop.tap("F6");
    wait_until("the timeline", || desktop.pixel(1, 358)[2] < 128);
    desktop.xdotool("mousemove 320 352 mousedown 1");
    wait_until("the handle", || desktop.pixel(600, 350)[1] < 128);
    desktop.xdotool("mousemove 0 352");
    desktop.shows(320, 100, [0, 0, 255]);
    desktop.close(game).succeeds();
    assert_eq!(desktop.json("dump.json")["step"], 0);
}

#[test]
fn f5_starts_again() {
    let Some(desktop) = Desktop::with_game(WALKER) else { return };
    let game = desktop.play("");
    desktop.tap("d");
    desktop.shows(320, 100, [10, 0, 255]);
    desktop.tap("F5");
    desktop.shows(320, 100, [0, 0, 255]);
    wait_until("step 0 again", || game.printed("step").iter().filter(|step| *step == "0").count() == 2);
}

#[test]
fn going_back_past_a_save_does_not_take_it_off_the_disk() {
    let saver = r#"fn late_update(dt) { if triggered("d") { save("best", 100); } if triggered("t") { save("volume", 3); } }"#;
    let Some(desktop) = Desktop::with_game(&format!("{WALKER}\n{saver}")) else { return };
    let game = desktop.play("");
    walk_and_go_back(&desktop, &game);
    desktop.tap("Return t");
    game.prints("took over");
    desktop.close(game).succeeds();
    let file = crate::common::files_under(&desktop.path(".data/rhaster")).remove(0);
    assert_eq!(
        desktop.json(file.to_str().unwrap())["values"],
        serde_json::json!({ "best": 100, "volume": 3 })
    );
}
#[test]
fn the_copy_that_history_holds_does_not_count_against_the_game() {
    // It is 412 MiB, so one fits the limit and two do not.
    let script = r#"fn init() { this.a = []; this.a.pad(9000000, 0); this.b = []; this.b.pad(9000000, 0); }
        fn update(dt) { if step_number() == 70 { this.a[0] = 1; this.b[0] = 1; } print(`step ${step_number()}`); }"#;
    let Some(desktop) = Desktop::with_game(script) else { return };
    let game = desktop.play("");
    game.prints("step 130");
    desktop.close(game).succeeds();
}
