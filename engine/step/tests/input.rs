//! Rebinding, and fullscreen.

use super::{holds, scripted, started};
use crate::replay::Recording;
use crate::step;

const MANIFEST: &str = r#"game.shots = 0
    quit_keys = ["leave"]
    input = { fire = ["space", "pad_a"], leave = "q" }
    scene.play.entities = [{ behaviours = ["main"] }]"#;
const MAIN: &str = r#"fn update(dt) { if triggered("fire") { game.shots += 1; } }"#;

#[test]
fn an_action_takes_new_keys_keeps_them_through_a_reset_and_gets_its_own_back() {
    let test = r#"assert_eq([actions(), bindings("fire"), bindings("left")], [["fire", "leave"], ["space", "pad_a"], ["left"]]);
        bind("fire", ["x", "pad_b"]); reset_game(); step();
        tap("space"); step(2); assert_eq(game.shots, 0);
        tap("x"); step(); assert_eq([game.shots, last_key()], [1, "x"]); step(); assert_eq(last_key(), ());
        tap("pad2_b"); step(); assert_eq([game.shots, last_key()], [2, "pad2_b"]);
        tap("fire"); step(3); assert_eq([game.shots, bindings("fire")], [3, ["x", "pad_b"]]);
        bind("fire", ()); tap("space"); step(2); assert_eq(game.shots, 4);
        bind("leave", "w"); tap("q"); step(2); assert(!has_quit()); tap("w"); step(); assert(has_quit());"#;
    holds(MANIFEST, &[("main", MAIN)], test);
}

#[test]
fn a_mistake_in_a_binding_is_an_error_with_a_cure() {
    let mut host = started(&scripted(MANIFEST, &[("main", MAIN)]), true).unwrap();
    for (code, cure) in [
        (r#"bind("fier", "x")"#, "did you mean `fire`?"),
        (r#"bind("fire", ["x", "spcae"])"#, "did you mean `space`?"),
        (r#"bind("fire", "leave")"#, "for its keys, write bindings(\"leave\")"),
    ] {
        assert_eq!(step::evaluate(&mut host, 0, code).unwrap_err().help.as_deref(), Some(cure));
    }
    assert_eq!(step::evaluate(&mut host, 0, r#"bindings("fire")"#).unwrap(), r#"["space", "pad_a"]"#);
}

#[test]
fn a_request_for_fullscreen_is_granted_in_the_next_step_and_an_event_has_the_last_word() {
    let script = r#"let seen = "";
        fn update(dt) { if step_number() in [1, 5] { set_fullscreen(true); } this.seen += if fullscreen() { "F" } else { "." }; }"#;
    let game = started(&scripted(MANIFEST, &[("main", script)]), true).unwrap().game;
    let text = b"steps 9\n3 blur\n4 fullscreen off\n6 fullscreen off\n8 fullscreen on";
    let recording = Recording::parse("a.input", text, &game.manifest.bindings).unwrap();
    let recording =
        Recording::parse("b.input", recording.to_string().as_bytes(), &game.manifest.bindings).unwrap();
    let host = recording.play(&game).map_err(|(_, fault)| fault).unwrap();
    assert_eq!(step::dump(&host)["entities"][0]["fields"]["seen"], "..FF....F");
}
