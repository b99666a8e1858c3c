//! Renaming while the game runs.

use serde_json::{Value as Json, json};

use super::{play, reload, scripted, started};
use crate::step;

const MANIFEST: &str = "game = { ticks = 0, updates = 0, rounds = 0, glides = 0 }
    prototype.mob = { color = 'red', behaviours = ['walker'], children = [{ tags = ['hat'] }] }
    scene.play.entities = [{ prototype = 'mob' }, { behaviours = ['boot'] }]";
const BOOT: &str = r#"fn init() { create("mob", 50, 50); }"#;
const WALKER: &str = r#"fn init() {
    this.every(0.1, "tick");
    this.tween(#{ x: 9 }, 1, #{ done: "glided" });
    this.send("patrol");
}
fn tick() { game.ticks += 1; }
fn glided() { game.glides += 1; }
fn patrol() { loop { wait(0.5); game.rounds += 1; } }
fn update(dt) { game.updates += 1; }"#;

/// What two mobs count in the second after an edit to every file, and the notices.
fn after_edit(edit: impl Fn(&str) -> String) -> (Json, Vec<String>) {
    let mut host = started(&scripted(MANIFEST, &[("boot", BOOT), ("walker", WALKER)]), true).unwrap();
    play(&mut host, 10);
    step::evaluate(&mut host, 0, "game.ticks = 0; game.updates = 0").unwrap();
    let scripts = [("boot", &*edit(BOOT)), (&*edit("walker"), &*edit(WALKER))];
    let notices = reload(&mut host, &scripted(&edit(MANIFEST), &scripts));
    play(&mut host, 60);
    let tags = format!("[count(\"{}\"), count(\"hat\")]", edit("mob"));
    let counts = step::evaluate(&mut host, 0, &tags).unwrap_or_default();
    let game = &step::dump(&host)["game"];
    (json!([game["ticks"], game["updates"], game["rounds"], game["glides"], counts]), notices)
}

#[test]
fn a_renamed_function_prototype_or_script_carries_on_as_it_was() {
    let names =
        [("tick\"", "beat\""), ("glided", "landed"), ("patrol", "roam"), ("mob", "foe"), ("walker", "rover")];
    let rename = |text: &str, (from, to): (&str, &str)| match from {
        "tick\"" => text.replace(from, to).replace("fn tick", "fn beat"),
        _ => text.replace(from, to),
    };
    let unchanged = json!([20, 120, 4, 2, "[2, 2]"]);
    for name in names {
        let (counts, notices) = after_edit(|text| rename(text, name));
        assert_eq!(counts, unchanged, "{name:?}");
        assert!(notices.iter().all(|notice| notice.contains("is taken to be")), "{notices:?}");
    }
    let all_but_the_script =
        |text: &str| names[..4].iter().fold(text.to_owned(), |text, &name| rename(&text, name));
    assert_eq!(after_edit(all_but_the_script).0, unchanged);
}

#[test]
fn what_cannot_carry_on_is_named_once() {
    let (counts, notices) =
        after_edit(|text| text.replace("fn tick() { game.ticks += 1; }", "fn other() { game.ticks -= 1; }"));
    assert_eq!(counts[0], 0);
    assert_eq!(notices, ["a timer no longer calls `tick`, as scripts/walker.rhai no longer has it"]);

    let (counts, notices) = after_edit(|text| text.replace("['walker']", "[]"));
    assert_eq!(counts, json!([0, 0, 0, 0, "[2, 2]"]));
    let subjects = [
        "a timer no longer calls `tick`",
        "`patrol` was waiting, and has been ended",
        "a tween no longer calls `glided`",
    ];
    assert_eq!(
        notices,
        subjects.map(|subject| format!("{subject}, as its entity no longer has the behaviour `walker`"))
    );

    let (_, notices) = after_edit(|text| {
        text.replace("mob = { color = 'red', behaviours = ['walker']", "rock = { solid = true")
            .replace("'mob'", "'rock'")
    });
    assert_eq!(notices[0], "the prototype `mob` is gone, so its entities have no behaviours");
}

#[test]
fn a_timer_whose_function_is_missing_for_one_save_goes_on_when_that_is_back() {
    let version = |walker: &str| scripted(MANIFEST, &[("boot", BOOT), ("walker", walker)]);
    let mut host = started(&version(WALKER), true).unwrap();
    reload(&mut host, &version(&WALKER.replace("fn tick() { game.ticks += 1; }", "")));
    play(&mut host, 10);
    assert_eq!(reload(&mut host, &version(WALKER)), [""; 0]);
    play(&mut host, 60);
    assert_eq!(step::dump(&host)["game"]["ticks"], 20);
}
