//! The command line: what it writes, and how it ends.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::{PROGRAM, Sandbox, has};

const COMMANDS: [&str; 9] = ["run", "list", "new", "check", "test", "export", "bench", "lsp", "dap"];

#[test]
fn every_command_has_help_with_an_example_and_wrong_usage_is_status_2() {
    let sandbox = Sandbox::new(&[]);
    for command in COMMANDS {
        assert!(sandbox.rhaster(&format!("{command} --help")).succeeds().out.contains("Example"));
        assert_eq!(sandbox.rhaster(&format!("{command} --nonsense")).status, Some(2));
    }
    assert_eq!(sandbox.rhaster("--version").out, format!("rhaster {}\n", env!("CARGO_PKG_VERSION")));
    sandbox.rhaster("run startroper").fails_with(&["did you mean `startrooper`?"]);
}

#[test]
fn one_script_is_a_game_and_a_headless_run_writes_all_that_is_asked() {
    let script = r#"fn update(dt) { if triggered("space") { this.x = mouse_x(); print(step_number()); } }
        fn draw() { draw_pixel(this.x, 0, "red"); }"#;
    let sandbox = Sandbox::new(&[("my gäme/one.rhai", script), ("keys", "5 mouse 40 2\n10 down space\n")]);
    let flags = "--steps 90 --input keys --dump d.json --screenshot s.png --audio-out a.wav --gif g.gif";
    assert_eq!(
        sandbox.shell(&format!("rhaster run 'my gäme/one.rhai' --headless {flags}")).succeeds().out,
        "10\n"
    );
    let dump = sandbox.json("d.json");
    assert!(dump["step"] == 90 && dump["entities"][0]["x"] == 40.0, "{dump}");
    assert_eq!(sandbox.picture("s.png").get_pixel(40, 0).0, [255, 0, 0]);
    assert_eq!(sandbox.picture("g.gif").dimensions(), (320, 180));
    assert_eq!(hound::WavReader::open(sandbox.path("a.wav")).unwrap().duration(), 72_000);
}

#[test]
fn new_makes_a_game_that_passes_and_never_overwrites() {
    let sandbox = Sandbox::new(&[("taken/scripts/ship.rhai", "mine")]);
    for (folder, from) in [("fresh", ""), ("copy", "--from crates")] {
        sandbox.rhaster(&format!("new {folder} {from}")).succeeds();
        assert_eq!(sandbox.rhaster(&format!("check {folder}")).succeeds().err, "");
        sandbox.rhaster(&format!("test {folder}")).succeeds();
    }
    assert!(
        sandbox.text("copy/game.toml").contains("title = \"Crates (copy)\""),
        "a copy has a save of its own"
    );
    sandbox.rhaster("new taken").fails_with(&["ship.rhai", "nothing has been written"]);
    assert!(sandbox.text("taken/scripts/ship.rhai") == "mine" && !sandbox.path("taken/game.toml").exists());
}

#[test]
fn check_fails_on_an_error_passes_on_a_warning_and_run_shows_both() {
    let sandbox =
        Sandbox::new(&[("a.rhai", "fn updaet(dt) {}"), ("b.rhai", "fn init() { this.x = 1 / 2; }")]);
    sandbox.rhaster("check a.rhai").fails_with(&["a.rhai:1:4: error", "`update`"]);
    assert!(sandbox.rhaster("check b.rhai").succeeds().err.contains("b.rhai:1:24: warning"));
    assert!(sandbox.rhaster("run a.rhai --headless --steps 1").err.contains("a.rhai:1:4"));
}

#[test]
fn a_failed_test_gives_its_line_and_both_values_and_a_filter_leaves_it_out() {
    let tests = "fn test_good() { assert(true); }\nfn test_bad() { assert_eq(1 + 1, 3); }";
    let sandbox = Sandbox::new(&[("g/game.toml", "scene.play = {}"), ("g/tests/t.rhai", tests)]);
    sandbox.rhaster("test g").fails_with(&["t.rhai:2:17", "found 2, expected 3"]);
    assert!(sandbox.rhaster("test g good").succeeds().out.contains("1 passed, 0 failed"));
}

#[test]
fn a_failed_comparison_names_the_first_item_that_differs() {
    let tests = "fn test_grid() { assert_eq([[1], [2, #{ a: 3 }]], [[1.0], [2, #{ a: 4 }]]); }
        fn test_length() { assert_eq([1], [1, 2]); }";
    let sandbox = Sandbox::new(&[("g/game.toml", "scene.play = {}"), ("g/tests/t.rhai", tests)]);
    sandbox.rhaster("test g").fails_with(&["at [1][1].a, found 3, expected 4", "(length 1, not 2)"]);
}

#[test]
fn a_test_presses_the_first_key_that_an_action_lists() {
    let manifest = "input = { left = ['a'], confirm = ['z', 'b'] }\nscene.play = {}";
    let tests = r#"fn test_keys() {
        press("left"); tap("confirm"); step();
        assert_eq([pressed("left"), pressed("z"), pressed("b")], [true, true, false]);
    }"#;
    Sandbox::new(&[("g/game.toml", manifest), ("g/tests/t.rhai", tests)]).rhaster("test g").succeeds();
}

#[test]
fn the_monkey_says_how_long_it_was_paused() {
    let sandbox = Sandbox::new(&[("a.rhai", "fn init() { set_paused(true); }")]);
    assert!(sandbox.rhaster("test a.rhai --monkey --steps 50").succeeds().out.contains("paused: 50"));
}

#[test]
fn the_monkey_leaves_a_replay_of_only_the_presses_that_matter() {
    let script = r#"let is_armed = false;
        fn update(dt) { if triggered("j") { this.is_armed = true; } if this.is_armed && triggered("k") { throw 1; } }"#;
    let sandbox = Sandbox::new(&[("a.rhai", script)]);
    let report = sandbox.rhaster("test a.rhai --monkey").fails_with(&["a.rhai:2:", "2 events"]).err;
    let command = report.split_once("to see it again: ").unwrap().1.trim();
    sandbox.shell(&format!("{command} --headless")).fails_with(&["a.rhai:2:"]);
}

#[test]
fn a_replay_against_changed_files_warns_and_goes_on() {
    let sandbox = Sandbox::new(&[("a.rhai", "fn update(dt) {}")]);
    sandbox.rhaster("run a.rhai --headless --steps 3 --record run.input").succeeds();
    sandbox.write("a.rhai", "fn update(dt) { print(1); }");
    let run = sandbox.rhaster("run a.rhai --headless --input run.input").succeeds();
    assert!(run.out == "1\n1\n1\n" && run.err.contains("files have changed"), "{run:?}");
}

#[test]
fn a_failed_step_is_undone_in_the_dump_and_a_failed_start_leaves_a_replay() {
    let sandbox = Sandbox::new(&[
        ("a.rhai", "fn update(dt) { this.x += 1; if this.x > 2 { throw 1; } }"),
        ("b.rhai", "fn init() { throw 1; }"),
    ]);
    sandbox.rhaster("run a.rhai --headless --dump d.json").fails_with(&["in step 2"]);
    assert_eq!(sandbox.json("d.json")["entities"][0]["x"], 2.0);
    sandbox.rhaster("run b.rhai --headless").fails_with(&["before step 0; to see it again"]);
}

#[test]
fn a_closed_pipe_and_ctrl_c_end_cleanly_and_write_the_outputs() {
    for is_interrupted in [false, true] {
        let sandbox = Sandbox::new(&[("a.rhai", "fn update(dt) { print(1); }")]);
        let mut command = sandbox.command(PROGRAM);
        let mut game = command
            .args("run a.rhai --headless --dump d.json".split(' '))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
        lines.next();
        if is_interrupted {
            sandbox.shell(&format!("kill -INT {}", game.id())).succeeds();
            lines.by_ref().count();
        }
        drop(lines);
        assert!(game.wait().unwrap().success());
        assert!(sandbox.json("d.json")["step"].as_u64() >= Some(1));
    }
}

#[test]
fn colour_is_only_for_a_terminal_and_a_games_text_cannot_command_one() {
    let sandbox =
        Sandbox::new(&[("a.rhai", r#"fn init() { print("\x1b[2J"); } fn update(dt) { throw "\x1b]0;x"; }"#)]);
    assert!(!sandbox.rhaster("run a.rhai --headless").fails_with(&[]).err.contains('\x1b'));
    if has(&["script"]) && cfg!(target_os = "linux") {
        let shown = sandbox.shell("NO_COLOR= script -qc 'rhaster run a.rhai --headless' /dev/null").out;
        assert!(
            shown.contains("\x1b[31merror") && !shown.contains("\x1b[2J") && !shown.contains("\x1b]"),
            "{shown:?}"
        );
    }
}

/// The figures are those of the scenes' definitions in `docs/performance.md`, which other libraries give too.
#[test]
fn the_benchmarks_do_the_work_that_their_checksums_define() {
    let exact = [
        ("clear", 6_389_376_000_u64),
        ("blit_key", 3_197_537_175_816),
        ("collide", 1196),
        ("mask", 79_550),
        ("bunnymark", 3_196_755_520_488),
        ("bunnymark_update", 99_410_910),
    ];
    for (scene, checksum) in exact {
        let line = Sandbox::new(&[]).rhaster(&format!("bench {scene} --json --seconds 0")).succeeds().out;
        let figures: serde_json::Value = serde_json::from_str(&line).unwrap();
        assert!(figures["checksum"] == checksum && figures["peer"] == "rhaster", "{line}");
    }
}

#[test]
fn a_step_that_builds_a_long_array_is_counted_as_allocating() {
    let sandbox = Sandbox::new(&[
        ("game/game.toml", "size = [16, 16]\nscene.play.entities = [{ behaviours = ['main'] }]"),
        ("game/scripts/main.rhai", "fn update(dt) { this.row = []; this.row.pad(100, this.x); }"),
    ]);
    assert_eq!(steady_and_allocating_steps(&sandbox, "game"), [3599, 3599]);
}

pub fn steady_and_allocating_steps(sandbox: &Sandbox, game: &str) -> [u64; 2] {
    let line = sandbox.rhaster(&format!("bench steady --json --game {game}")).succeeds().out;
    let figures: serde_json::Value = serde_json::from_str(&line).unwrap();
    ["steady_steps", "that_allocate"].map(|name| figures[name].as_u64().unwrap())
}

#[test]
fn what_failed_work_printed_stands_once_before_its_error() {
    let fails = r#"print("clue"); throw 1;"#;
    let commands = [
        "run game --headless --steps 9 --dump state.json --screenshot last.png",
        "test game test_steps",
        "test game run.input",
        "test game --monkey --steps 9",
    ];
    for script in [
        format!("fn init() {{ {fails} }}"),
        format!("fn update(dt) {{ if step_number() == 3 {{ {fails} }} }}"),
        format!("fn draw() {{ if step_number() == 3 {{ {fails} }} }}"),
    ] {
        let sandbox = Sandbox::new(&[
            ("game/game.toml", "scene.play.entities = [{ behaviours = ['main'] }]"),
            ("game/scripts/main.rhai", &script),
            ("game/tests/rules.rhai", "fn test_steps() { step(9); }"),
            ("game/tests/run.input", "steps 9"),
        ]);
        for command in commands {
            let shown = sandbox.shell(&format!("rhaster {command} 2>&1")).out;
            let (before, after) = shown.split_once("error: thrown").expect(&shown);
            let clues = |text: &str| text.lines().filter(|line| *line == "clue").count();
            assert_eq!([clues(before), clues(after)], [1, 0], "{command}\n{shown}");
        }
    }
}

#[test]
fn an_error_comes_with_only_the_last_thousand_printed_lines() {
    for start in ["fn update(dt)", "let a ="] {
        let script = format!("{start} {{ for n in 0..1005 {{ print(n); }} throw 1; }};");
        let sandbox = Sandbox::new(&[("a.rhai", &script)]);
        let out = sandbox.rhaster("run a.rhai --headless --steps 1").fails_with(&["thrown"]).out;
        assert!(out.starts_with("(earlier lines left out: 5)\n5\n") && out.ends_with("\n1004\n"), "{out}");
    }
}

#[test]
fn show_prints_a_script_or_a_page_as_it_is() {
    let sandbox = Sandbox::new(&[]);
    for (name, file) in [
        ("ui", "scripts/ui.rhai"),
        ("Health.rhai", "scripts/health.rhai"),
        ("live-editing", "docs/live-editing.md"),
    ] {
        let text = std::fs::read_to_string(crate::common::checkout().join(file)).unwrap();
        assert_eq!(sandbox.rhaster(&format!("show {name}")).succeeds().out, text.replace('\r', ""));
    }
    let listed = sandbox.rhaster("show").succeeds().out;
    assert!(listed.contains(" high_scores ") && listed.contains(" tutorial"), "{listed}");
    sandbox.rhaster("show optoins").fails_with(&["did you mean `options`?"]);
}

#[test]
fn a_screenshot_is_accepted_compared_and_written_out_when_it_differs() {
    let manifest = "size = [4, 4]\nbackground = 'red'\nscene.play = {}";
    let test = "fn test_look() {\n step();\n screenshot(\"start\");\n}";
    let sandbox = Sandbox::new(&[("g/game.toml", manifest), ("g/tests/look.rhai", test)]);
    let color = |name: &str| sandbox.picture(&format!("g/tests/screenshots/{name}.png")).get_pixel(0, 0).0;
    sandbox.rhaster("test g").fails_with(&["look.rhai:3:", "--accept"]);
    sandbox.rhaster("test g --accept").succeeds();
    sandbox.rhaster("test g").succeeds();

    sandbox.write("g/game.toml", manifest.replace("red", "blue"));
    sandbox.rhaster("test g").fails_with(&["look.rhai:3:", "differs from (0, 0)", "start.actual.png"]);
    assert_eq!([color("start"), color("start.actual")], [[255, 0, 0], [0, 0, 255]]);
    sandbox.rhaster("test g --accept").succeeds();
    assert_eq!(color("start"), [0, 0, 255]);

    sandbox.write("g/tests/more.rhai", r#"fn test_twin() { set_background("lime"); screenshot("start"); }"#);
    sandbox.rhaster("test g --accept").fails_with(&["two different screenshots"]);
    sandbox.write("g/tests/more.rhai", r#"fn test_out() { screenshot("../../out"); }"#);
    sandbox.rhaster("test g --accept").fails_with(&["letters, digits"]);
}
