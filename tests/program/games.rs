//! Every bundled game, played from inside the program.

use crate::common::{Sandbox, checkout};

fn games() -> Vec<String> {
    let folders = std::fs::read_dir(checkout().join("games")).unwrap();
    let names = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "examples").collect()
}

fn each_game(arguments: impl Fn(&str) -> String) -> Vec<String> {
    let sandbox = Sandbox::new(&[]);
    games().iter().map(|name| sandbox.rhaster(&arguments(name)).succeeds().out).collect()
}

#[test]
fn every_game_is_listed_first_with_what_it_is() {
    let listed = Sandbox::new(&[]).rhaster("list").succeeds().out;
    let lines = listed.lines().take_while(|line| !line.is_empty());
    let mut games = games();
    games.sort();
    assert_eq!(Vec::from_iter(lines.map(|line| line.split_once(' ').unwrap().0)), games);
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
    for game in games() {
        let arguments =
            format!("run games/{game} --headless --steps 0 --input games/{game}/tests/round.input");
        assert_eq!(sandbox.rhaster(&arguments).succeeds().err, "");
    }
}

#[test]
fn every_game_checks_clean() {
    assert!(each_game(|game| format!("check {game}")).iter().all(|report| report == "no problems found\n"));
}

#[test]
fn every_game_survives_the_monkey() {
    each_game(|game| format!("test {game} --monkey --steps 3000"));
}
