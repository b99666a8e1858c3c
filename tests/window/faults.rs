//! Games that go wrong, and the ways in which a run ends.

use crate::common::{Run, Sandbox};
use crate::desktop::{BLUE, Desktop, MANIFEST, Window};
use crate::reload::{assert_unbroken_count, counter};

/// Runs `statement`, on line 6, in the step in which X goes down.
fn on_key(statement: &str) -> String {
    counter("count").replace("`);\n", &format!("`);\n    if triggered(\"x\") {{ {statement} }}\n"))
}

fn starts_when_mended(file: &str, broken: &str, place: &str) {
    let Some(desktop) = Desktop::with_game(&counter("count")) else { return };
    let good = desktop.text(file);
    desktop.write(file, broken);
    let game = desktop.play("");
    game.says(place);
    desktop.shows_banner();

    desktop.write(file, good);
    game.prints_more("count", 3);
    desktop.shows(2, 2, BLUE);
    assert_unbroken_count(&game);
    desktop.close(game).succeeds();
}

#[test]
fn game_with_a_syntax_error_opens_and_starts_when_mended() {
    starts_when_mended("game/scripts/main.rhai", "\nfn update(dt) { 1 + }", "main.rhai:2:");
}

#[test]
fn game_whose_init_fails_opens_and_starts_when_mended() {
    starts_when_mended("game/scripts/main.rhai", "\nfn init() { throw 1; }", "main.rhai:2:");
}

#[test]
fn what_a_failing_init_printed_is_shown_once() {
    let Some(desktop) = Desktop::with_game(r#"fn init() { print("clue"); throw "boom"; }"#) else { return };
    let game = desktop.play("");
    game.says("boom");
    game.prints("clue");
    desktop.shows_banner();
    assert_eq!(game.lines(), ["clue"]);
}

#[test]
fn game_with_a_mistake_in_game_toml_opens_and_starts_when_mended() {
    starts_when_mended("game/game.toml", &MANIFEST.replace("background", "backgruond"), "game.toml:3:");
}

#[test]
fn run_time_error_undoes_its_step_leaves_a_replay_and_resumes_on_a_save() {
    let Some(desktop) = Desktop::with_game(&on_key(r#"throw "boom";"#)) else { return };
    let game = desktop.play("");
    game.prints("count");
    desktop.tap("x");
    assert!(game.says("main.rhai:6:").contains("boom"));
    desktop.shows_banner();

    // Steps are numbered from 0, and the failed one has printed too.
    let step: usize = game.says("in step ").split(';').next().unwrap().parse().unwrap();
    game.prints(&format!("count {}", step + 1));
    assert_eq!(game.lines().len(), step + 1);

    let command = game.says("to see it again: ");
    let replay = desktop.rhaster(&format!("{} --headless", command.split_once(' ').unwrap().1));
    assert_eq!(Vec::from_iter(replay.fails_with(&["main.rhai:6:", "boom"]).out.lines()), game.lines());

    // The step is tried again with the same key press.
    desktop.save_script(&on_key(r#"this.count += 1; print(`mended ${this.count}`);"#));
    assert_eq!(game.prints("mended"), (step + 2).to_string());
    game.prints_more("count", 3);
    desktop.shows(2, 2, BLUE);
    let mut lines = game.lines();
    assert_eq!(lines.remove(step), lines[step]);
    assert!(lines.iter().zip(1..).all(|(line, count)| line.ends_with(&format!(" {count}"))), "{lines:?}");
    desktop.close(game).succeeds();
}

#[test]
fn endless_loop_is_an_error_with_file_and_line() {
    let Some(desktop) = Desktop::with_game(&on_key("loop {}")) else { return };
    let game = desktop.play("");
    desktop.tap("x");
    game.says("main.rhai:6:");
    desktop.shows_banner();
    desktop.close(game).fails_with(&["limit"]);
}

/// The loop's turns are so slow that only the limit on a step's time would end it.
fn stuck_in_a_loop() -> Option<(Desktop, Window)> {
    let slow_loop = r#"let text = "a"; text.pad(1000000, "a"); loop { text.to_upper(); }"#;
    let desktop = Desktop::with_game(&on_key(slow_loop).replace(r#"triggered("x")"#, "this.count == 10"))?;
    let game = desktop.play("--dump dump.json");
    game.prints("count 9");
    Some((desktop, game))
}

#[test]
fn save_interrupts_an_endless_loop() {
    let Some((desktop, game)) = stuck_in_a_loop() else { return };
    desktop.save_script(&counter("free"));
    assert_eq!(game.prints("free"), "10");
    assert!(!game.err().contains("error"), "{}", game.err());
}

#[test]
fn window_closes_during_an_endless_loop() {
    let Some((desktop, game)) = stuck_in_a_loop() else { return };
    desktop.close(game).succeeds();
    assert_eq!(desktop.json("dump.json")["step"], 9);
}

fn writes_the_outputs(end: impl Fn(&Desktop, Window) -> Run) {
    let Some(desktop) = Desktop::with_game(&counter("count")) else { return };
    let game =
        desktop.play("--dump d.json --screenshot s.png --audio-out a.wav --record r.input --gif g.gif");
    game.prints_more("count", 10);
    let steps = end(&desktop, game).succeeds().out.lines().count();

    assert_eq!(desktop.json("d.json")["step"], steps);
    assert_eq!(desktop.picture("s.png").get_pixel(319, 179).0, BLUE);
    assert_eq!(desktop.picture("g.gif").dimensions(), (320, 180));
    assert_eq!(
        hound::WavReader::open(desktop.path("a.wav")).unwrap().duration() as usize,
        steps * 48_000 / 60
    );
    assert_eq!(desktop.rhaster("run game --headless --input r.input").succeeds().out.lines().count(), steps);
}

#[test]
fn closing_the_window_writes_the_outputs() {
    writes_the_outputs(Desktop::close);
}

#[test]
fn ctrl_c_writes_the_outputs() {
    writes_the_outputs(|_, game| {
        game.signal("INT");
        game.process.ends()
    });
}

#[test]
fn escape_writes_the_outputs() {
    writes_the_outputs(|desktop, game| {
        desktop.tap("Escape");
        game.process.ends()
    });
}

#[test]
fn with_no_display_the_command_in_the_message_works() {
    let sandbox =
        Sandbox::new(&[("game/game.toml", MANIFEST), ("game/scripts/main.rhai", &counter("count"))]);
    let refused = sandbox.rhaster("run game").fails_with(&["no window", "try: "]);
    let command = refused.err.split_once("try: ").unwrap().1.lines().next().unwrap();
    Run::from(sandbox.command("sh").args(["-c", command]).output().unwrap()).succeeds();
    assert_eq!(sandbox.picture("shot.png").get_pixel(0, 0).0, BLUE);
}
