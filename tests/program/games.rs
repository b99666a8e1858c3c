//! Every bundled game, played from inside the program.

use crate::common::{Sandbox, checkout};

fn each_game(arguments: impl Fn(&str) -> String) -> Vec<String> {
    let sandbox = Sandbox::new(&[]);
    let listed = sandbox.rhaster("list").succeeds().out;
    assert_eq!(listed.lines().count(), std::fs::read_dir(checkout().join("games")).unwrap().count());
    let names = listed.lines().map(|line| line.split(' ').next().unwrap());
    names.map(|name| sandbox.rhaster(&arguments(name)).succeeds().out).collect()
}

#[test]
fn every_game_passes_its_tests_and_its_recorded_run() {
    for report in each_game(|game| format!("test {game}")) {
        assert!(report.contains("ok     rules.rhai") && report.contains("ok     round.input"), "{report}");
    }
}

#[test]
fn every_games_recorded_run_ends_the_same_in_rhais_interpreter() {
    each_game(|game| format!("test {game} .input --no-compile"));
}

#[test]
fn every_games_recorded_run_was_recorded_with_todays_files() {
    let sandbox = Sandbox::new(&[]);
    sandbox.copy_in(&checkout().join("games"), "games");
    let run = sandbox.shell("for game in games/*; do rhaster run $game --headless --steps 0 --input $game/tests/round.input || exit; done");
    assert_eq!(run.succeeds().err, "");
}

#[test]
fn every_game_checks_clean() {
    assert!(each_game(|game| format!("check {game}")).iter().all(|report| report == "no problems found\n"));
}

#[test]
fn every_game_survives_the_monkey() {
    each_game(|game| format!("test {game} --monkey --steps 3000"));
}
