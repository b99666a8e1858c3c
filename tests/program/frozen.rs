//! What users stored with a release opens whole in every later one.

use serde_json::json;

use crate::common::{Sandbox, checkout};
use crate::listening::{RATE, hear};

pub fn format_1() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.copy_in(&checkout().join("tests/frozen/format-1"), "game");
    sandbox
}

#[test]
fn the_game_and_its_replay_end_as_they_did() {
    for flag in ["", "--no-compile"] {
        assert!(format_1().rhaster(&format!("test game {flag}")).succeeds().out.contains("2 passed"));
    }
}

#[test]
fn the_replay_sounds_as_it_did() {
    assert_sounds_as_it_did(&format_1());
}

pub fn assert_sounds_as_it_did(sandbox: &Sandbox) {
    let sound = hear(sandbox, "game --input game/tests/run.input", 160);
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
fn the_save_opens_whole() {
    assert_save_opens_whole(&format_1());
}

pub fn assert_save_opens_whole(sandbox: &Sandbox) {
    sandbox
        .rhaster("run game --headless --scene play --steps 1 --save-dir game/saves --dump dump.json")
        .succeeds();
    let kept = json!([1, 2.5, true, null, "é", { "$vec2": [1.0, 2.0] }, { "$char": "x" }, { "$$odd": { "$float": "inf" } }]);
    assert_eq!(sandbox.json("dump.json")["game"]["log"][0], kept);
}
