//! Rhaster as a Rust library, from outside.

use std::path::Path;
use std::sync::Arc;

use rhaster::{Engine, Game};
use serde_json::{Value as Json, json};

use crate::common::{Run, Sandbox, checkout};

fn one_script(script: &str) -> (Sandbox, std::path::PathBuf) {
    let sandbox = Sandbox::new(&[("main.rhai", script)]);
    let path = sandbox.path("main.rhai");
    (sandbox, path)
}

fn state(game: &Game) -> Json {
    serde_json::from_str(&game.dump().unwrap()).unwrap()
}

fn with_functions() -> Engine {
    let halve = |number: i64| if number % 2 == 0 { Ok(number / 2) } else { Err(format!("{number} is odd")) };
    let greet = |(key, times): (String, Option<usize>)| Ok(vec![key; times.unwrap_or(1)]);
    let engine = Engine::default().register("halve(number)", halve).unwrap();
    let engine =
        engine.register("greet(key, times?)", greet).unwrap().register("seven()", |()| Ok(7.0)).unwrap();
    engine.register("explode()", |()| -> Result<(), String> { panic!("on purpose") }).unwrap()
}

/// The blocks of `docs/rust.md` make a crate beside this checkout, and its `console` blocks must print what
/// they show. It shares this build's dependencies, or it would take minutes.
#[test]
fn the_manuals_example_builds_as_an_outside_crate_and_prints_what_it_shows() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let page = std::fs::read_to_string(checkout().join("docs/rust.md")).unwrap();
    let blocks =
        Vec::from_iter(page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()));

    let sandbox = Sandbox::new(&[]);
    for (path, text) in blocks.iter().filter_map(|(mark, text)| Some((mark.split_once(" orbit/")?.1, text))) {
        sandbox.write(path, text);
        std::fs::create_dir_all(folder.join("orbit").join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join("orbit").join(path), text).unwrap();
    }
    std::fs::copy(checkout().join("Cargo.lock"), folder.join("orbit/Cargo.lock")).unwrap();
    let _ = std::fs::remove_file(folder.join("rhaster"));
    std::os::unix::fs::symlink(checkout(), folder.join("rhaster")).unwrap();
    // A dependency is shared only if every setting of its profile is the same, so those are taken from our manifest.
    let manifest = std::fs::read_to_string(checkout().join("Cargo.toml")).unwrap();
    let tables = manifest.split("\n[").filter(|table| table.starts_with("profile.dev"));
    let profile = String::from_iter(tables.map(|table| format!("[{table}\n")));
    sandbox.write("profile.toml", profile + "[profile.dev.package.rhaster]\nopt-level = 0\n");
    let mut cargo = sandbox.command(env!("CARGO"));
    cargo.args(["build", "--offline", "--manifest-path"]).arg(folder.join("orbit/Cargo.toml"));
    cargo.arg("--target-dir").arg(target).arg("--config").arg(checkout().join(".cargo/config.toml"));
    cargo.args(["--config", "profile.toml"]);
    let built = Run::from(cargo.output().unwrap()).succeeds();
    // The link must not outlast the build, or whatever walks the checkout would go round in it.
    std::fs::remove_file(folder.join("rhaster")).unwrap();
    assert!(!built.err.contains("warning"), "{}", built.err);

    let sessions = Vec::from_iter(blocks.iter().filter(|(mark, _)| *mark == "console outside"));
    assert!(sessions.len() >= 2);
    for (_, text) in sessions {
        let (arguments, shown) = text.strip_prefix("$ cargo run -q").unwrap().split_once('\n').unwrap();
        let mut program = sandbox.command(target.join("debug/orbit"));
        program.args(arguments.split_whitespace().filter(|word| *word != "--"));
        assert_eq!(Run::from(program.output().unwrap()).succeeds().out, shown);
    }
}

#[test]
fn a_game_stepped_from_rust_ends_as_the_command_line_ends_it() {
    let sandbox = Sandbox::new(&[("run.input", "5 down right\n30 tap space\n50 up right\n50 mouse 9 9")]);
    sandbox
        .rhaster(
            "run hopper --headless --seed 3 --steps 90 --input run.input --dump d.json --screenshot s.png",
        )
        .succeeds();

    let mut game = Engine::default().open("hopper", 3).unwrap();
    for step in 0..90 {
        let events: &[&str] = match step {
            5 => &["down right"],
            30 => &["tap space"],
            50 => &["up right", "mouse 9 9"],
            _ => &[],
        };
        game.step(events).unwrap();
    }
    assert_eq!(state(&game), sandbox.json("d.json"));
    let picture = sandbox.picture("s.png");
    let pixels =
        picture.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect();
    assert!(game.frame().unwrap() == ([picture.width() as usize, picture.height() as usize], pixels));
}

#[test]
fn registered_functions_work_at_the_top_level_in_hooks_closures_and_drawing() {
    let (_sandbox, path) = one_script(
        r#"const HALF = halve(8);
        fn init() { print([HALF, 6.halve(), [2, 4].map(|n| halve(n)), greet("hi"), greet("ho", 2)]); }
        fn draw() { fill_rect(seven(), 0, 1, 1, "red"); }"#,
    );
    assert_eq!(with_functions().check(&path).unwrap(), [""; 0]);
    let mut game = with_functions().open(&path, 0).unwrap();
    assert_eq!(game.step(&[]).unwrap(), [r#"[4, 3, [1, 2], ["hi"], ["ho", "ho"]]"#]);
    assert_eq!(game.frame().unwrap().1[6..9], [0, 0xff0000, 0]);
}

#[test]
fn check_knows_them_by_name_and_count() {
    for (engine, call, expected) in [
        (Engine::default(), "halve(2)", "no function named `halve`"),
        (with_functions(), "halve(2, 3)", "write halve(number)"),
        (with_functions(), "havle(2)", "did you mean `halve`?"),
    ] {
        let (_sandbox, path) = one_script(&format!("fn init() {{ {call}; }}"));
        let error = engine.check(path).unwrap_err().to_string();
        assert!(error.contains("main.rhai:1:13") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_step_that_fails_in_one_names_the_scripts_line_and_is_undone() {
    for (call, expected) in [
        ("halve(3)", "`halve`: 3 is odd"),
        (r#"halve("3")"#, "write halve(number)"),
        ("halve(this)", "an entity cannot be given to a Rust function"),
        ("explode()", "the Rust function panicked"),
        ("[1].map(|n| explode())", "the Rust function panicked"),
    ] {
        let (_sandbox, path) =
            one_script(&format!("fn update(dt) {{ this.x += 1;\nif triggered(\"a\") {{ {call}; }} }}"));
        let mut game = with_functions().open(&path, 0).unwrap();
        game.step(&[]).unwrap();
        let error = game.step(&["tap a"]).unwrap_err().to_string();
        assert!(error.contains("main.rhai:2:") && error.contains(expected), "{error}");
        assert_eq!(state(&game)["entities"][0]["x"], 1.0);
        game.step(&["tap b"]).unwrap();
        assert_eq!([&state(&game)["step"], &state(&game)["entities"][0]["x"]], [&json!(2), &json!(2.0)]);
    }
}

#[test]
fn a_scripts_own_function_wins_over_a_registered_one_and_that_over_the_engines() {
    let engine = with_functions().register("screen_width()", |()| Ok(-1)).unwrap();
    let (_sandbox, path) = one_script(
        "fn seven() { 8 } fn init() { print([seven(), screen_width(), [0].map(|n| screen_width())]); }",
    );
    assert_eq!(engine.open(path, 0).unwrap().step(&[]).unwrap(), ["[8, -1, [-1]]"]);
}

#[test]
fn a_wrong_signature_name_game_or_event_is_an_error_with_its_cure() {
    for (signature, expected) in [
        ("twice", "is not a signature"),
        ("twice(a?, b)", "optional parameters last"),
        ("abs(a)", "choose another name"),
        ("spawn(a)", "choose another name"),
        ("while(a)", "choose another name"),
        ("halve(a)", "registered twice"),
    ] {
        let error = with_functions().register(signature, |a: i64| Ok(a)).err().unwrap().to_string();
        assert!(error.contains(expected), "{signature}: {error}");
    }
    assert!(Engine::default().open("hoper", 0).err().unwrap().to_string().contains("did you mean `hopper`?"));
    let mut game = Engine::default().open("ball", 0).unwrap();
    let error = game.step(&["down left", "down spcae"]).unwrap_err().to_string();
    assert!(error.starts_with("the events:2:6") && error.contains("did you mean `space`?"), "{error}");
    assert_eq!(state(&game)["step"], 0);
}

#[test]
fn endless_calls_and_a_failing_draw_are_errors_on_a_small_stack_and_a_quit_is_final() {
    let (_sandbox, path) = one_script(
        r#"fn again() { [1].map(|n| again()) }
        fn update(dt) { this.ready = true; if triggered("a") { again(); } }
        fn draw() { this.ready; }"#,
    );
    let mut game = Engine::default().open(path, 0).unwrap();
    assert!(game.frame().is_err() && game.frame().is_err());
    assert!(game.step(&["tap a"]).unwrap_err().to_string().contains("limit"));
    game.step(&["tap escape"]).unwrap();
    assert!(game.has_quit() && game.frame().is_ok() && game.step(&[]).is_err());
}

#[test]
fn what_a_function_holds_is_dropped_with_its_engine_and_games() {
    let held = Arc::new(5);
    let in_function = held.clone();
    let engine = Engine::default().register("five()", move |()| Ok(*in_function)).unwrap();
    let (_sandbox, path) = one_script("fn update(dt) { five(); }");
    engine.open(path, 0).unwrap().step(&[]).unwrap();
    drop(engine);
    assert_eq!(Arc::strong_count(&held), 1);
}

#[test]
fn the_prints_of_a_failed_step_are_in_its_error_and_not_in_the_next_step() {
    let (_sandbox, path) =
        one_script(r#"fn update(dt) { print(step_number()); if triggered("a") { throw 1; } }"#);
    let mut game = Engine::default().open(&path, 0).unwrap();
    let error = game.step(&["tap a"]).unwrap_err().to_string();
    assert!(error.starts_with("0\n") && error.contains("thrown"), "{error}");
    assert_eq!(game.step(&[]).unwrap(), ["0"]);
}
