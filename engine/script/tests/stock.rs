//! Both ways of running against Rhai as it comes, with none of our bindings.

use std::cell::RefCell;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;

use super::{MANIFEST, assert_none, fuzz_count, generator, stepped};

/// What a script prints, and whether it gets to its end.
type Run = (Vec<String>, bool);

fn in_stock_rhai(functions: &str, statements: &str) -> Run {
    let lines = Rc::<RefCell<Vec<String>>>::default();
    let mut engine = rhai::Engine::new();
    let printed = lines.clone();
    engine.on_print(move |line| printed.borrow_mut().push(line.into()));
    let printed = lines.clone();
    engine.on_debug(move |line, _, _| printed.borrow_mut().push(line.into()));
    engine.set_max_expr_depths(256, 256).set_max_call_levels(64);
    let has_ended = engine.run(&format!("{functions}\n{statements}")).is_ok();
    (lines.take(), has_ended)
}

/// Also gives what has had to leave compiled code.
fn in_rhaster(functions: &str, statements: &str, compile: bool) -> (Run, Vec<String>) {
    match stepped(MANIFEST, &format!("{functions}\nfn init() {{\n{statements}\n}}"), compile) {
        Ok((host, lines)) => {
            ((lines, true), host.game.slow_lines().into_iter().map(|(_, why)| why).collect())
        }
        Err(fault) => ((fault.printed.clone(), false), Vec::new()),
    }
}

fn rhais_packages() -> PathBuf {
    let arguments = ["metadata", "--format-version=1", "--offline", "--filter-platform=host-tuple"];
    let output =
        Command::new(env!("CARGO")).args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let rhai =
        metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "rhai").unwrap();
    PathBuf::from(rhai["manifest_path"].as_str().unwrap()).with_file_name("src/packages")
}

/// Each as its functions and its other statements.
fn examples_in(source: &str) -> Vec<(String, String)> {
    let comments = String::from_iter(
        source.lines().filter_map(|line| Some(format!("{}\n", line.trim().strip_prefix("///")?))),
    );
    let split = |example: &str| {
        let mut parts = (String::new(), String::new());
        let mut open_braces = 0;
        for line in example.split_inclusive('\n') {
            if open_braces > 0 || line.trim().starts_with("fn ") {
                open_braces = open_braces + line.matches('{').count() - line.matches('}').count();
                parts.0 += line;
            } else {
                parts.1 += line;
            }
        }
        parts
    };
    comments.split("```rhai").skip(1).filter_map(|rest| Some(split(rest.split_once("```")?.0))).collect()
}

#[test]
fn the_examples_in_rhais_packages_print_what_they_do_in_rhai() {
    let mut ended = 0;
    let mut wrong = Vec::new();
    for file in std::fs::read_dir(rhais_packages()).unwrap().map(|entry| entry.unwrap().path()) {
        for (functions, statements) in examples_in(&std::fs::read_to_string(&file).unwrap()) {
            // These are refused, in so many words.
            let refused = [
                ("tag", "no tags"),
                ("timestamp(", "`timestamp`"),
                ("exit(", "not available"),
                ("sleep(", "cannot sleep"),
            ];
            if let Some((_, error)) = refused.into_iter().find(|(word, _)| statements.contains(word)) {
                let fault = stepped(MANIFEST, &format!("fn init() {{ {statements} }}"), true).err();
                assert!(fault.is_some_and(|fault| fault.message.contains(error)), "{statements}");
                continue;
            }
            let expected = in_stock_rhai(&functions, &statements);
            ended += usize::from(expected.1);
            let may_leave = ["blob", "bits", "chars("].iter().any(|word| statements.contains(word));
            for compile in [true, false] {
                let (run, slow) = in_rhaster(&functions, &statements, compile);
                // A variable that is never declared stops Rhai when it is reached, and us before we start.
                let is_same = run == expected || (!expected.1 && run == (Vec::new(), false));
                if !is_same || !(may_leave || slow.is_empty()) {
                    wrong.push(format!(
                        "{statements}\ncompiled: {compile}, {run:?}, not {expected:?}; slow: {slow:?}"
                    ));
                }
            }
        }
    }
    assert_none(wrong);
    assert!(ended > 170, "only {ended} examples run to their end");
}

#[test]
fn a_maps_callback_that_fails_or_does_not_suit_leaves_what_it_does_in_rhai() {
    for method in ["drain", "retain", "filter", "map"] {
        for (map, callback) in [
            ("#{ a: 1, b: 2, c: 3, d: 4 }", "|key, value| { if value == 3 { throw; } value == 1 }"),
            ("#{ a: 1, b: 2 }", "|key| { this += 1; throw; }"),
            ("#{}", "|| true"),
        ] {
            let statements =
                format!("let m = {map}; try {{ print(m.{method}({callback})); }} catch {{}} print(m);");
            let expected = in_stock_rhai("", &statements);
            for compile in [true, false] {
                assert_eq!(
                    in_rhaster("", &statements, compile).0,
                    expected,
                    "compiled: {compile}\n{statements}"
                );
            }
        }
    }
}

#[test]
fn odd_floats_compare_as_they_do_in_rhai() {
    let statements = "let odd = [0.0 / 0.0, 1.0 / 0.0, -1.0 / 0.0, 0.0, -0.0, 0, 1, 1e-300, 1e300];
        for a in odd { for b in odd { print([a == b, a != b, a < b, a <= b, a > b, a >= b]); } }";
    let expected = in_stock_rhai("", statements);
    for compile in [true, false] {
        assert_eq!(in_rhaster("", statements, compile).0, expected, "compiled: {compile}");
    }
}

#[test]
fn generated_programs_print_what_they_do_in_rhai() {
    let mut ended = 0;
    let mut wrong = Vec::new();
    for seed in 0..fuzz_count() {
        let statements = generator::plain_statements(seed);
        let expected = in_stock_rhai(generator::PLAIN_FUNCTIONS, &statements);
        ended += u64::from(expected.1);
        for compile in [true, false] {
            let (run, _) = in_rhaster(generator::PLAIN_FUNCTIONS, &statements, compile);
            if run != expected {
                let lines = generator::own_lines(&statements);
                wrong.push(format!("seed {seed}, compiled: {compile}\n{lines}\n{run:?}\nnot\n{expected:?}"));
            }
        }
    }
    assert_none(wrong);
    assert!(ended > fuzz_count() / 2, "only {ended} ran to their end");
}
