//! A game as one program.

use crate::common::Sandbox;
use crate::formats::with_samples;
use crate::frozen::format_1;

#[test]
fn an_exported_game_plays_the_same_once_its_folder_is_gone_and_carries_its_licences() {
    let sandbox = format_1();
    sandbox.write("game/LICENSE.txt", "Share and enjoy");
    let flags = |name| {
        format!(
            "--headless --input run.input --dump {name}.json --screenshot {name}.png --audio-out {name}.wav"
        )
    };
    sandbox.shell(&format!("cp game/tests/run.input . && rhaster run game {}", flags("source"))).succeeds();
    sandbox.shell("rhaster export game -o far/away && rm -r game").succeeds();
    assert_eq!(sandbox.shell(&format!("far/away {}", flags("export"))).succeeds().err, "");
    sandbox.shell("for kind in json png wav; do cmp source.$kind export.$kind || exit; done").succeeds();
    let licences = sandbox.shell("far/away --licences").succeeds().out;
    assert!(
        ["Share and enjoy", "MIT", "Mozilla Public License", "Open Font License"]
            .iter()
            .all(|part| licences.contains(part))
    );
}

#[test]
fn a_name_that_is_worked_out_at_run_time_is_carried_too() {
    let sandbox = Sandbox::new(&[(
        "game/one.rhai",
        r#"fn init() { this.sprite = "gfx/co" + "in.png"; print(this.width); }"#,
    )]);
    sandbox.write("game/gfx/coin.png", include_bytes!("../../assets/coin.png"));
    assert!(
        sandbox
            .shell("rhaster export game/one.rhai -o one && rm -r game && ./one --headless --steps 1")
            .succeeds()
            .out
            .ends_with("\n12.0\n")
    );
}

#[test]
fn the_games_soundfont_is_carried_and_one_outside_its_assets_is_not() {
    let sandbox =
        with_samples("music.'tune.mid'.soundfont = 'sine.sf2'", r#"fn init() { play_music("tune.mid"); }"#);
    sandbox.shell("rhaster export . -o lean").succeeds();
    sandbox.write("notes/spare.sf2", vec![7; 1000]);
    sandbox.shell("rhaster export . -o again && cmp lean again").succeeds();
    sandbox.shell("rm -r assets && ./lean --headless --steps 1").succeeds();
}

#[test]
fn a_game_with_an_error_is_not_exported() {
    let sandbox = Sandbox::new(&[("one.rhai", r#"fn on_destroy() { play_sound("nothing.wav"); }"#)]);
    sandbox.rhaster("export one.rhai -o one").fails_with(&["one.rhai:1:", "nothing.wav"]);
    assert!(!sandbox.path("one").exists());
}
