//! What `wait` promises, beyond what `script/tests/threads.rs` compares with threads.

use serde_json::json;

use super::{holds, play, reload, scripted, started};
use crate::check::check;
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::{Game, Host, Settings};
use crate::step::{self, Start};

const ONE: &str = "game.log = []\nscene.play.entities = [{ behaviours = ['main'], tags = ['it'] }]";

fn one(script: &str) -> Host {
    started(&scripted(ONE, &[("main", script)]), true).unwrap()
}

#[test]
fn a_wait_ends_in_the_step_and_the_turn_that_a_timer_would() {
    let script = r#"fn init() { this.after(0.1, "note", "before"); this.send("sleep"); this.after(0.1, "note", "after"); }
        fn sleep() { wait(0.1); note("wait"); wait(); note("step"); wait(0); note("zero"); }
        fn note(word) { game.log.push(`${word} ${step_number()}`); }"#;
    holds(
        ONE,
        &[("main", script)],
        r#"step(10); assert_eq(game.log, ["before 6", "wait 6", "after 6", "step 7", "zero 8"]);"#,
    );
}

#[test]
fn a_message_returns_at_its_wait_and_a_call_waits_for_its_result() {
    let script = r#"import "util" as util;
        fn init() { game.log.push(this.send("slow", 1)); game.log.push([slow(2), this.slow(3), util::slow(4)]); }
        fn slow(n) { wait(); n * 10 }"#;
    let util = "fn slow(n) { wait(); this.x = n; -n }";
    let test = r#"assert_eq(game.log, [()]); step(4); assert_eq(game.log, [(), [20, 30, -4]]); assert_eq(find("it").x, 4);"#;
    holds(ONE, &[("main", script), ("util", util)], test);
}

#[test]
fn cancel_and_is_waiting_know_the_function_and_its_helpers_and_a_wait_ends_with_its_entity() {
    let script = r#"fn patrol() { loop { walk(1, 2); } }
        fn walk(a, b) { wait(); game.log.push(a + b); }
        fn stunned(name) { wait(); this.cancel(); if name == "walk" { stumble(); } else { this.send("stun", name); wait(); } game.log.push("survived"); }
        fn stumble() { wait(); this.cancel("stumble"); wait(); }
        fn stun(name) { if name == () { this.cancel(); } else { this.cancel(name); } }
        fn quitter() { wait(); this.cancel("quitter"); game.log.push("on"); wait(); game.log.push("never"); }"#;
    let test = r#"let it = find("it");
        for name in ["patrol", "walk"] {
            it.send("patrol"); step(3);
            assert_eq([it.is_waiting("patrol"), it.is_waiting("walk"), it.is_waiting("quitter")], [true, true, false]);
            it.cancel(name); step(3);
            assert_eq([it.is_waiting("patrol"), game.log], [false, [3, 3]]);
            game.log = [];
        }
        it.send("quitter"); step(5); assert_eq(game.log, ["on"]);
        for name in ["quitter", "walk", ()] { it.send("stunned", name); step(5); }
        assert_eq(game.log, ["on", "survived"]); game.log.pop();
        it.send("patrol"); it.destroy(); step(5); assert_eq(game.log, ["on"]);"#;
    holds(ONE, &[("main", script)], test);
}

#[test]
fn a_wait_resets_the_drawing_state() {
    let script = r#"fn init() { make_canvas("c", 1, 1); draw_to("c"); wait(); try { draw_pixel(0, 0, "red"); } catch { game.log.push("reset"); } }"#;
    holds(ONE, &[("main", script)], r#"step(2); assert_eq(game.log, ["reset"]);"#);
}

#[test]
fn errors_name_the_scripts_own_line_and_function_either_way() {
    for (script, line, words) in [
        ("fn init() {\n wait();\n helper();\n}\nfn helper() {\n wait();\n [1][5];\n}", 7, "in helper"),
        ("fn init() {\n let f = |x| x;\n wait();\n f.call(1);\n}", 3, "`f` is used after this wait"),
        (
            "fn init() {\n let f = |x| x;\n helper();\n f.call(1);\n}\nfn helper() { wait(); }",
            3,
            "`f` is used after",
        ),
        ("fn init() {\n wait(-1);\n}", 2, "`wait`: expected 0 or more"),
        ("fn init() {\n for k in #{} { wait(); }\n}", 2, "iterable"),
        ("fn update(dt) {\n wait();\n}", 2, "this.send(\"name\")"),
        ("fn update(dt) { helper(); }\nfn helper() {\n wait();\n}", 3, "this.send(\"name\")"),
        ("fn draw() {\n wait(1);\n}", 2, "this.send(\"name\")"),
        ("fn init() {\n [1].for_each(|| wait());\n}", 2, "this.send(\"name\")"),
        (
            "fn init() { let v = [1]; v.slow(); }\nfn slow() {\n wait();\n}",
            3,
            "`this` is a value or another entity",
        ),
        (
            "fn init() { find(\"it\").slow(); }\nfn slow() {\n wait();\n}",
            3,
            "`this` is a value or another entity",
        ),
        (
            "fn init() { let n = 0; let f = || n += 1;\n { let n = 5; f.call(); wait(); } }",
            2,
            "hides another",
        ),
        ("\nwait(1);", 2, "top level"),
    ] {
        let [compiled, interpreted] = [true, false].map(|compile| {
            let mut host = started(&scripted(ONE, &[("main", script)]), compile)?;
            (0..5).try_for_each(|_| step::advance_and_draw(&mut host, &[]))
        });
        let fault = compiled.clone().unwrap_err();
        let text = fault.to_string();
        assert_eq!(fault.location.as_ref().unwrap().line, line, "{text}");
        assert!(text.contains(words) && !text.contains(['$', '@']) && !text.contains("resumable"), "{text}");
        assert_eq!(compiled, interpreted);
    }
}

#[test]
fn a_closure_that_is_done_with_does_not_stop_a_wait() {
    let script = "fn init() { let twice = |x| 2 * x; let n = twice.call(4); wait(); game.log.push(n); }";
    holds(ONE, &[("main", script)], "step(2); assert_eq(game.log, [8]);");
}

#[test]
fn check_finds_a_wait_that_cannot_be() {
    let findings = |script: &str| {
        let game = Game::load(&scripted(ONE, &[("main", script)]), &Settings::default(), None).unwrap();
        Vec::from_iter(
            check(&game).iter().map(|fault| format!("{}: {}", fault.message, fault.help.as_deref().unwrap())),
        )
    };
    assert_eq!(
        findings("fn update(dt) { talk(); } fn talk() { wait(1); }"),
        ["`talk` waits, which `update` cannot: start it with this.send(\"talk\")"]
    );
    for script in ["fn late_update(dt) { wait(); }", "fn init() { [1].map(|x| wait(x)); }"] {
        assert!(matches!(&findings(script)[..], [only] if only.contains("this.send(\"name\")")), "{script}");
    }
    let fine = r#"fn update(dt) { if !this.is_waiting("walk") { this.send("go"); } } fn go() { walk(1, 2); } fn walk(a, b) { wait(a + b); }"#;
    assert_eq!(findings(fine), [""; 0]);
}

const CUTSCENE: &str = r#"fn init() {
    let hero = "Ada";
    say(`${hero} wakes`);
    for line in ["one", "two"] { say(line); }
    say(`${hero} leaves`);
}
fn say(line) {
    game.log.push(line);
    wait(1);
}"#;

#[test]
fn the_dump_says_what_waits_and_where() {
    let mut host = one(CUTSCENE);
    play(&mut host, 71);
    let call = |function, line, locals| json!({ "function": function, "file": "scripts/main.rhai", "line": line, "locals": locals });
    let calls =
        [call("init", 4, json!({ "hero": "Ada", "line": "one" })), call("say", 9, json!({ "line": "one" }))];
    assert_eq!(step::dump(&host)["entities"][0]["waiting"], json!([{ "steps_left": 50.0, "calls": calls }]));
}

#[test]
fn rewinding_into_a_cutscene_and_editing_a_later_line_plays_the_new_text() {
    let game = one(CUTSCENE).game;
    let mut timeline = Timeline::start(&game, Recording::new(&Start::default()), Keeps::HISTORY).unwrap();
    (0..300).for_each(|_| timeline.advance(&[]).unwrap());
    timeline.seek(90).unwrap();
    let edited = CUTSCENE
        .replace("\"two\"", "\"2\", \"3\"")
        .replace("say(`${hero} leaves`);", "wait(0.5); say(`${hero} stays`);");
    timeline
        .reload(&Game::load(&scripted(ONE, &[("main", &edited)]), &Settings::default(), Some(&game)).unwrap())
        .unwrap();
    (90..400).for_each(|_| timeline.advance(&[]).unwrap());
    assert_eq!(step::dump(&timeline.host)["game"]["log"], json!(["Ada wakes", "one", "2", "3", "Ada stays"]));
}

#[test]
fn an_edit_goes_on_where_the_waits_line_up_and_else_starts_again_with_a_notice() {
    let rest = ["two", "Ada leaves"];
    let again = ["Ada wakes", "one", "two", "Ada leaves"];
    for (from, to, expected, notice) in [
        ("let hero", "say(\"earlier\"); let unused = rand(); let hero", &rest[..], ""),
        ("wait(1)", "wait(0.5)", &rest, ""),
        ("say", "speak", &rest, "`say` is taken to be `speak` now"),
        (
            "say(line); }",
            "say(\"so\"); say(line + \"!\"); }",
            &["so", "one!", "so", "two!", "Ada leaves"],
            "`say` starts again, as the call on line 4",
        ),
        (
            "wait(1);",
            "let pause = rand(); wait(1); game.pause = pause;",
            &again[1..],
            "`say` starts again, as `say` has no value yet",
        ),
        ("{ say(line); }", "{ this.x += 1; say(line); }", &rest, ""),
        ("hero", "name", &again, "`init` starts again, as `init` has no value yet for its new `name`"),
        (
            "for line in [\"one\", \"two\"] { say(line); }",
            "",
            &["Ada wakes", "Ada leaves"],
            "`init` starts again, as the wait on line 4",
        ),
        ("wait(1);", "", &again, "`init` starts again"),
    ] {
        let mut host = one(CUTSCENE);
        play(&mut host, 90);
        step::evaluate(&mut host, 0, "game.log = []").unwrap();
        let notices = reload(&mut host, &scripted(ONE, &[("main", &CUTSCENE.replace(from, to))])).join("\n");
        play(&mut host, 400);
        assert_eq!(step::dump(&host)["game"]["log"], json!(expected), "{to}");
        assert!(notices.starts_with(notice) && notices.is_empty() == notice.is_empty(), "{to}: {notices}");
    }
}

#[test]
fn a_function_that_starts_again_has_the_argument_that_it_was_given() {
    let script = r#"fn init() { this.send("count", 5); } fn count(n) { game.log.push(n); n += 1; wait(9); }"#;
    let mut host = one(script);
    reload(&mut host, &scripted(ONE, &[("main", &script.replace("wait(9);", ""))]));
    assert_eq!(step::dump(&host)["game"]["log"], json!([5, 5]));
}

#[test]
fn a_wait_stays_in_its_own_branch_and_a_deleted_one_is_not_taken_for_the_next() {
    for (before, after, expected) in [
        (
            "switch 1 { 1 => { wait(1); say(1); } 2 => { wait(1); say(2); } }",
            "switch 1 { 2 => { wait(1); say(2); } 1 => { wait(1); say(1); } }",
            json!([1]),
        ),
        (
            "if true { wait(1); say(1); } else { wait(1); say(2); }",
            "if false { wait(1); say(2); } else { wait(1); say(1); }",
            json!([1]),
        ),
        ("wait(1); say(3); wait(0.1); say(4);", "say(3); wait(0.1); say(4); wait(0.2);", json!([3, 4])),
        ("const T = N * 2; wait(1); say(T);", "const T = N * 3; wait(1); say(T);", json!([6])),
    ] {
        let script = |body| format!("const N = 2; fn init() {{ {body} }} fn say(n) {{ game.log.push(n); }}");
        let mut host = one(&script(before));
        reload(&mut host, &scripted(ONE, &[("main", &script(after))]));
        play(&mut host, 99);
        assert_eq!(step::dump(&host)["game"]["log"], expected, "{after}");
    }
}
