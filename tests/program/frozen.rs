//! What users stored with a release opens whole in every later one.

use serde_json::json;

use crate::common::{Sandbox, checkout, files_under};
use crate::listening::{RATE, hear};

const FORMAT_1: &str = "format-1";
const SECOND_RELEASE: &str = "second-release";
/// Each frozen game's folder, and how many tests it has, its replay included.
const GAMES: [(&str, usize); 2] = [(FORMAT_1, 2), (SECOND_RELEASE, 60)];

/// A copy of a frozen game, in `game`.
fn frozen(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.copy_in(&checkout().join("tests/frozen").join(folder), "game");
    sandbox
}

pub fn format_1() -> Sandbox {
    frozen(FORMAT_1)
}

#[track_caller]
fn assert_passes(sandbox: &Sandbox, arguments: &str, tests: usize) {
    let report = sandbox.rhaster(&format!("test {arguments}")).succeeds().out;
    assert!(report.ends_with(&format!("\n{tests} passed, 0 failed\n")), "{arguments}: {report}");
}

#[test]
fn each_game_and_its_replay_end_as_they_did() {
    for (folder, tests) in GAMES {
        let sandbox = frozen(folder);
        sandbox.rhaster("check game").succeeds();
        assert_passes(&sandbox, "game", tests);
        assert_passes(&sandbox, "game --no-compile", tests);
    }
}

#[test]
fn each_replay_sounds_as_it_did() {
    for (folder, _) in GAMES {
        assert_sounds_as_it_did(&frozen(folder));
    }
}

pub fn assert_sounds_as_it_did(sandbox: &Sandbox) {
    let steps = sandbox.json("game/tests/run.json")["step"].as_u64().unwrap();
    let sound = hear(sandbox, "game --input game/tests/run.input", steps as usize);
    let loudness =
        |part: &[f64]| (part.iter().map(|sample| sample * sample).sum::<f64>() / part.len() as f64).sqrt();
    let kept = sandbox.text("game/tests/loudness.txt");
    let kept = Vec::from_iter(kept.lines().map(|line| line.parse::<f64>().unwrap()));
    let found = Vec::from_iter(sound.chunks(RATE / 10).map(loudness));
    assert!(
        found.len() == kept.len() && found.iter().zip(kept).all(|(a, b)| (a - b).abs() < 0.002),
        "{found:?}"
    );
}

#[test]
fn each_save_opens_whole() {
    for (folder, _) in GAMES {
        assert_save_opens_whole(&frozen(folder));
    }
}

/// Leaves the state after one step in `dump.json`.
pub fn assert_save_opens_whole(sandbox: &Sandbox) {
    sandbox
        .rhaster("run game --headless --scene play --steps 1 --save-dir game/saves --dump dump.json")
        .succeeds();
    let kept = json!([1, 2.5, true, null, "é", { "$vec2": [1.0, 2.0] }, { "$char": "x" }, { "$$odd": { "$float": "inf" } }]);
    assert_eq!(sandbox.json("dump.json")["game"]["log"][0], kept);
}

#[test]
fn saved_options_and_high_scores_come_back() {
    let sandbox = frozen(SECOND_RELEASE);
    assert_save_opens_whole(&sandbox);
    let dump = sandbox.json("dump.json");
    let best = json!([{ "name": "ABC", "score": 70 }]);
    assert_eq!(
        dump["game"]["log"][1],
        json!({ "music": 0.9, "sound": 0.8, "fire": ["k", "pad_x"], "best": best })
    );
    assert_eq!(dump["fullscreen"], json!(true));
}

#[test]
fn a_save_under_a_former_title_opens_whole() {
    let sandbox = frozen(SECOND_RELEASE);
    std::fs::remove_dir_all(sandbox.path("game/saves")).unwrap();
    sandbox.copy_in(&checkout().join("tests/frozen").join(FORMAT_1).join("saves"), "game/saves");
    assert_save_opens_whole(&sandbox);
}

/// A game has only one palette, so each file takes the place of its list in turn.
#[test]
fn each_kind_of_palette_gives_the_colours_that_it_did() {
    let sandbox = frozen(SECOND_RELEASE);
    let files = files_under(&sandbox.path("game/assets/palettes"));
    assert_eq!(files.len(), 10);
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        sandbox.write("game/palette.toml", format!("palette = 'palettes/{name}'"));
        assert_passes(&sandbox, "game numbers_are_colours", 1);
    }
}

#[test]
fn the_default_palette_is_as_it_was() {
    assert_passes(&frozen(SECOND_RELEASE), "game/plain", 1);
}

/// `rhaster test` leaves waits out of a snapshot, since edits move them. A frozen script has no edits.
#[test]
fn a_function_is_left_waiting_as_it_was() {
    let sandbox = frozen(SECOND_RELEASE);
    sandbox.rhaster("run game --headless --input game/tests/run.input --dump dump.json").succeeds();
    let [found, kept] = ["dump.json", "game/tests/run.json"].map(|file| sandbox.json(file));
    for part in ["steps_left", "calls/0/locals", "calls/1/function", "calls/1/file", "calls/1/line"] {
        let pointer = format!("/entities/18/waiting/0/{part}");
        assert_eq!(found.pointer(&pointer), Some(kept.pointer(&pointer).unwrap()), "{part}");
    }
}
