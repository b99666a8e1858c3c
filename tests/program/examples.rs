//! The bundled examples, and the tests of a game that is one script.

use crate::common::{Sandbox, checkout};

/// Each one's name and its script, in order.
fn examples() -> Vec<(String, String)> {
    let files =
        std::fs::read_dir(checkout().join("games/examples")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = Vec::from_iter(files.filter_map(|file| {
        let name = file.file_name()?.to_str()?.strip_suffix(".rhai")?;
        Some((name.to_owned(), std::fs::read_to_string(&file).unwrap()))
    }));
    examples.sort();
    examples
}

#[test]
fn ten_or_more_are_listed_under_the_games_each_with_its_first_comment() {
    let listed = Sandbox::new(&[]).rhaster("list").succeeds().out;
    let lines = Vec::from_iter(listed.split_once("\n\n").unwrap().1.lines().skip(1));
    assert!(lines.len() >= 10 && lines.len() == examples().len(), "{listed}");
    for ((name, script), line) in examples().iter().zip(lines) {
        let comment = script.lines().next().unwrap().strip_prefix("// ");
        assert_eq!(line.strip_prefix(name).map(str::trim_start), comment);
        assert!(!checkout().join("games").join(name).exists(), "a game hides the example {name}");
    }
}

#[test]
fn every_example_has_under_60_lines_and_a_picture_in_the_manual() {
    let page = std::fs::read_to_string(checkout().join("docs/examples.md")).unwrap();
    for (name, script) in examples() {
        assert!(script.lines().count() < 60, "{name} is too long");
        assert!(page.contains(&format!("<!-- picture: {name} ")), "{name} has no picture");
    }
}

#[test]
fn every_example_passes_its_own_tests_and_no_others() {
    let sandbox = Sandbox::new(&[]);
    for (name, _) in examples() {
        let report = sandbox.rhaster(&format!("test {name}")).succeeds().out;
        assert!(report.contains(&format!("ok     {name}/rules.rhai")), "{report}");
        assert_eq!(
            report.matches(&format!("ok     {name}/")).count(),
            report.lines().count() - 1,
            "{report}"
        );
    }
}

#[test]
fn every_example_checks_clean_and_survives_the_monkey() {
    let sandbox = Sandbox::new(&[]);
    for (name, _) in examples() {
        assert_eq!(sandbox.rhaster(&format!("check {name}")).succeeds().out, "no problems found\n", "{name}");
        sandbox.rhaster(&format!("test {name} --monkey --steps 300")).succeeds();
    }
}

#[test]
fn a_near_miss_is_told_the_name_and_a_far_one_where_to_look() {
    let sandbox = Sandbox::new(&[]);
    let (name, _) = &examples()[0];
    sandbox.rhaster(&format!("run {name}x")).fails_with(&[&format!("did you mean `{name}`?")]);
    sandbox.rhaster("run examples").fails_with(&["`rhaster list`"]);
}

#[test]
fn a_copy_brings_its_tests_and_the_commands_that_it_prints_work() {
    let sandbox = Sandbox::new(&[]);
    let (name, _) = &examples()[0];
    let advice = sandbox.shell(&format!("rhaster new 'my copy' --from {name}")).succeeds().out;
    let commands = Vec::from_iter(advice.lines().filter_map(|line| Some(line.split_once(":  ")?.1)));
    sandbox.shell(&format!("{} --headless --steps 2", commands[0])).succeeds();
    assert!(sandbox.shell(commands[1]).succeeds().out.contains("rules.rhai"));
    assert_eq!(
        sandbox.shell("cd 'my copy' && echo * tests/*").out,
        format!("{name}.rhai tests tests/{name}\n")
    );
}

#[test]
fn the_name_means_a_copy_of_that_name_or_the_checkouts_file_before_the_built_in_one() {
    let (name, _) = &examples()[0];
    let sandbox = Sandbox::new(&[
        (&format!("home/{name}/{name}.rhai"), r#"fn init() { print("copy"); }"#),
        ("source/Cargo.toml", "name = \"rhaster\""),
        ("source/engine/build.rs", ""),
        (&format!("source/games/examples/{name}.rhai"), r#"fn init() { print("checkout"); }"#),
    ]);
    for (folder, printed) in [("home", "copy\n"), ("source/engine", "checkout\n")] {
        let run = sandbox.shell(&format!("cd {folder} && rhaster run {name} --headless --steps 1"));
        assert_eq!(run.succeeds().out, printed);
    }
}

#[test]
fn an_export_is_the_same_as_that_of_the_script_alone() {
    let (name, script) = &examples()[0];
    let sandbox = Sandbox::new(&[(&format!("alone/{name}.rhai"), script)]);
    sandbox.rhaster(&format!("export {name} -o built-in")).succeeds();
    sandbox.rhaster(&format!("export alone/{name}.rhai -o by-itself")).succeeds();
    sandbox.shell("cmp built-in by-itself && ./built-in --headless --steps 2").succeeds();
}

#[test]
fn one_script_takes_the_shared_tests_and_its_own_each_with_their_screenshots() {
    let test = r#"fn test_it() { screenshot("start"); }"#;
    let sandbox = Sandbox::new(&[
        ("a.rhai", "fn update(dt) {}"),
        ("tests/shared.rhai", test),
        ("tests/A/own.rhai", test),
        ("tests/A/run.input", "steps 2"),
        ("tests/b/other.rhai", "not even a script"),
    ]);
    sandbox.rhaster("test a.rhai --accept").succeeds();
    assert_eq!(
        sandbox.rhaster("test a.rhai").succeeds().out,
        "ok     A/own.rhai test_it\nok     shared.rhai test_it\nok     A/run.input\n3 passed, 0 failed\n"
    );
    for file in ["screenshots/start.png", "A/screenshots/start.png", "A/run.json"] {
        assert!(sandbox.path("tests").join(file).exists(), "{file}");
    }
}
