//! The debug adapter under the protocol's own test client, and the rest of the VS Code extension that needs no editor.

use std::process::Command;

use crate::common::{PROGRAM, Run, Sandbox, checkout, has, skip_or_fail};

fn node_test(file: &str) {
    let extension = checkout().join("tools/vscode");
    if !extension.join("node_modules").is_dir() {
        return skip_or_fail("the extension's packages are not installed");
    }
    if has(&["node"]) {
        let mut node = Command::new("node");
        node.arg("--test")
            .arg(extension.join("test").join(file))
            .env("RHASTER", PROGRAM)
            .env_remove("DISPLAY");
        Run::from(node.output().unwrap()).succeeds();
    }
}

#[test]
fn a_real_client_drives_the_adapter() {
    node_test("adapter.test.mjs");
}

#[test]
fn the_grammar_colours_rhai() {
    node_test("grammar.test.mjs");
}

#[test]
fn the_extension_has_the_programs_version() {
    let package: serde_json::Value =
        serde_json::from_str(include_str!("../../tools/vscode/package.json")).unwrap();
    assert_eq!(package["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn tests_are_listed_and_reported_as_json() {
    let tests = "fn test_good() { print(1); }\n\nfn test_bad() {\n assert_eq(1, 2);\n}";
    let sandbox = Sandbox::new(&[
        ("game/game.toml", "scene.play.entities = []"),
        ("game/tests/it.rhai", tests),
        ("game/tests/run.input", "steps 1"),
    ]);
    assert_eq!(
        sandbox.rhaster("test game --list").succeeds().out,
        "it.rhai test_bad\nit.rhai test_good\nrun.input\n"
    );
    let run = sandbox.rhaster("test game --json").fails_with(&["2 tests failed"]);
    let [bad, good, recorded] =
        &Vec::from_iter(run.out.lines().map(|line| line.parse::<serde_json::Value>().unwrap()))[..]
    else {
        panic!("{run:?}")
    };
    assert_eq!(
        *good,
        serde_json::json!({ "name": "it.rhai test_good", "file": "game/tests/it.rhai", "line": 1, "passed": true, "printed": ["1"] })
    );
    assert!(bad["line"] == 3 && bad["passed"] == false && bad["error"]["line"] == 4, "{bad}");
    assert!(
        recorded["file"] == "game/tests/run.input"
            && recorded["error"]["message"].as_str().unwrap().contains("no snapshot")
    );
}
