//! The first release's games and frozen files, taken from git, on today's engine and library.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::commands::steady_and_allocating_steps;
use crate::common::{Run, Sandbox, checkout, skip_or_fail};
use crate::frozen;

const COMMIT: &str = "24e9252";
const GAMES: [&str; 7] = ["ball", "crates", "dodger", "hopper", "lab", "rocks", "startrooper"];

/// How a corrected fault has moved the end of an old recorded run. All else must match.
struct Correction {
    /// The fault's heading in `docs/upgrading.md`.
    fault: &'static str,
    game: &'static str,
    /// The run's name under the game's `tests/`.
    run: &'static str,
    /// JSON pointers into its snapshot, such as `/entities/3/y`.
    fields: &'static [&'static str],
    /// Each is `[left, top, width, height]`.
    pixels: &'static [[u32; 4]],
}

const CORRECTIONS: &[Correction] = &[
    Correction {
        fault: "A lagging camera moves by whole pixels",
        game: "hopper",
        run: "round",
        fields: &["/camera/x", "/camera/y"],
        pixels: &[[0, 0, 320, 180]],
    },
    // One of the things that fall bounces off a wall that moves.
    Correction {
        fault: "Responses are relative to a moving solid",
        game: "game",
        run: "run",
        fields: &["/game/log/24/1"],
        pixels: &[],
    },
];

/// Each game is in a folder of its name, and the frozen one in `game`.
fn first_release() -> Option<Sandbox> {
    let sandbox = Sandbox::new(&[]);
    let mut git = Command::new("git");
    git.current_dir(checkout())
        .args(["archive", COMMIT, "games", "tests/frozen", "-o"])
        .arg(sandbox.path("release.tar"));
    if !git.output().is_ok_and(|output| output.status.success()) {
        skip_or_fail(&format!("git cannot find the first release, commit {COMMIT}"));
        return None;
    }
    sandbox.shell("tar -xf release.tar && mv games/* . && mv tests/frozen/format-1 game").succeeds();
    Some(sandbox)
}

impl Correction {
    /// Puts today's values into the old snapshot, for the listed fields and pixels alone.
    fn apply(&self, sandbox: &Sandbox) {
        let stem = format!("{}/tests/{}", self.game, self.run);
        sandbox
            .rhaster(&format!(
                "run {} --headless --input {stem}.input --dump now.json --screenshot now.png",
                self.game
            ))
            .succeeds();
        let mut state = sandbox.json(&format!("{stem}.json"));
        for field in self.fields {
            let now = sandbox.json("now.json").pointer(field).cloned().unwrap_or(Json::Null);
            let old = state.pointer_mut(field).unwrap_or_else(|| panic!("{stem}.json has no {field}"));
            assert!(*old != now, "{stem}: {field} is listed, but has not moved");
            *old = now;
        }
        sandbox.write(&format!("{stem}.json"), state.to_string());

        let mut picture = sandbox.picture(&format!("{stem}.png"));
        for &[left, top, width, height] in self.pixels {
            let now =
                image::imageops::crop_imm(&sandbox.picture("now.png"), left, top, width, height).to_image();
            let before = picture.clone();
            image::imageops::replace(&mut picture, &now, left.into(), top.into());
            assert!(
                picture != before,
                "{stem}: the pixels from ({left}, {top}) are listed, but have not changed"
            );
        }
        picture.save(sandbox.path(&format!("{stem}.png"))).unwrap();
    }
}

fn test(sandbox: &Sandbox, game: &str, corrections: &[Correction]) -> Run {
    for correction in corrections.iter().filter(|correction| correction.game == game) {
        correction.apply(sandbox);
    }
    sandbox.rhaster(&format!("test {game}"))
}

#[test]
fn its_games_check_pass_their_tests_and_end_their_recorded_runs_as_they_did() {
    let Some(sandbox) = first_release() else { return };
    for game in GAMES {
        sandbox.rhaster(&format!("check {game}")).succeeds();
        let report = test(&sandbox, game, CORRECTIONS).succeeds().out;
        assert!(
            report.contains("ok     rules.rhai") && report.contains("ok     round.input"),
            "{game}: {report}"
        );
    }
}

#[test]
fn its_frozen_game_replay_sound_and_save_open_whole() {
    let Some(sandbox) = first_release() else { return };
    assert!(test(&sandbox, "game", CORRECTIONS).succeeds().out.contains("2 passed"));
    frozen::assert_sounds_as_it_did(&sandbox);
    frozen::assert_save_opens_whole(&sandbox);
}

#[test]
fn the_best_score_of_its_startrooper_heads_the_table_of_todays() {
    let Some(sandbox) = first_release() else { return };
    let script = "startrooper/scripts/score_text.rhai";
    let kill = r#"fn init() { create("condor", 9, 9, #{ points: 4200 }); create("fire", 9, 9); }"#;
    sandbox.write(script, sandbox.text(script) + kill);
    let flags = "--headless --steps 3 --save-dir saves";
    sandbox.rhaster(&format!("run ./startrooper --scene play {flags}")).succeeds();
    sandbox.copy_in(&checkout().join("games/startrooper"), "today");
    sandbox.rhaster(&format!("run today {flags} --dump dump.json")).succeeds();
    assert_eq!(sandbox.json("dump.json")["game"]["best"], 4200);
    let table = r#""high_scores":[{"name":"???","score":4200}]"#;
    sandbox.shell(&format!("cat saves/*.json | tr -d ' \\n' | grep -qF '{table}'")).succeeds();
}

/// Its scripts build no text or array in such a step, so whatever is allocated is the engine's doing.
#[test]
fn a_steady_step_of_its_startrooper_allocates_nothing() {
    let Some(sandbox) = first_release() else { return };
    let [steady, allocating] = steady_and_allocating_steps(&sandbox, "./startrooper");
    assert!(steady > 1800 && allocating == 0, "{allocating} of {steady}");
}

#[test]
fn every_correction_is_explained_to_users() {
    let page = std::fs::read_to_string(checkout().join("docs/upgrading.md")).unwrap();
    for correction in CORRECTIONS {
        assert!(
            page.contains(&format!("### {}\n", correction.fault)),
            "docs/upgrading.md lacks: {}",
            correction.fault
        );
    }
}

#[test]
fn a_correction_excuses_what_it_lists_and_nothing_else() {
    let outcome = |fields, pixels| {
        let sandbox = first_release()?;
        // As if the first release had ended this run otherwise, in two fields and a pixel.
        let mut state = sandbox.json("ball/tests/round.json");
        state["entities"][0]["x"] = json!(-1.5);
        state["paused"] = json!("perhaps");
        sandbox.write("ball/tests/round.json", state.to_string());
        let mut picture = sandbox.picture("ball/tests/round.png");
        picture.get_pixel_mut(5, 6)[0] ^= 1;
        picture.save(sandbox.path("ball/tests/round.png")).unwrap();
        Some(test(&sandbox, "ball", &[Correction { fault: "", game: "ball", run: "round", fields, pixels }]))
    };
    let Some(all_listed) = outcome(&["/entities/0/x", "/paused"], &[[5, 6, 1, 1]]) else { return };
    all_listed.succeeds();
    outcome(&["/entities/0/x"], &[[5, 6, 1, 1]]).unwrap().fails_with(&["paused is"]);
    outcome(&["/entities/0/x", "/paused"], &[]).unwrap().fails_with(&["picture differs from (5, 6)"]);
}
