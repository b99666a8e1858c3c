mod generator;
mod stock;
mod this_and_callbacks;
mod threads;
mod tracing;

use super::{Host, Output};
use crate::fault::Result;
use crate::step;
use crate::step::tests::{scripted, started};

const MANIFEST: &str = r#"game = { n = 1, items = [7] }
    prototype.thing.behaviours = ["main"]
    scene.play.entities = [{ prototype = "thing", x = 1 }]"#;

/// The game after one step, and what it has printed.
fn stepped(manifest: &str, script: &str, compile: bool) -> Result<(Host, Vec<String>)> {
    let mut host = started(&scripted(manifest, &[("main", script), ("util", generator::UTIL)]), compile)?;
    step::advance(&mut host, &[])?;
    let lines = std::mem::take(&mut host.outbox).iter().filter_map(Output::printed).cloned().collect();
    Ok((host, lines))
}

fn printed(script: &str, compile: bool) -> Result<String> {
    stepped(MANIFEST, script, compile).map(|(_, lines)| lines.join(" "))
}

/// Shows the shortest few.
fn assert_none(mut wrong: Vec<String>) {
    wrong.sort_by_key(String::len);
    assert!(wrong.is_empty(), "{} are wrong:\n\n{}", wrong.len(), wrong[..wrong.len().min(12)].join("\n\n"));
}

fn fuzz_count() -> u64 {
    std::env::var("RHASTER_FUZZ").map_or(600, |count| count.parse().unwrap())
}

#[test]
fn generated_programs_give_the_same_results_and_errors_compiled_or_not() {
    let count = fuzz_count();
    let manifest = MANIFEST.replace("x = 1 }", "x = 1 }, { prototype = \"thing\", y = 2 }");
    let mut finished = 0;
    let mut wrong = Vec::new();
    for seed in 0..count {
        let script = generator::program(seed);
        let [compiled, interpreted] =
            [true, false].map(|compile| match stepped(&manifest, &script, compile) {
                Ok((host, lines)) => {
                    assert!(
                        !compile || host.game.slow_lines().iter().all(|(_, why)| !why.contains("whole")),
                        "{script}"
                    );
                    finished += u64::from(compile);
                    format!("{lines:?}\n{}", step::dump(&host))
                }
                Err(fault) => format!("{:?}\n{fault}", fault.printed),
            });
        if compiled != interpreted {
            let statements = generator::own_lines(&script);
            wrong.push(format!(
                "seed {seed}:\n{statements}\n--- compiled\n{compiled}\n--- interpreted\n{interpreted}"
            ));
        }
    }
    assert_none(wrong);
    assert!(finished > count / 3 && finished < count, "{finished} of {count} ran to their end");
}

#[test]
fn the_language_keeps_the_engines_promises() {
    for (script, expected) in [
        ("const K = [1, 2]; fn init() { print(K[1] + helper(5)); } fn helper(K) { K }", "7"),
        (
            "let hp = 3; fn init() { hurt(); print([1].map(|x| x + this.hp)); } fn hurt() { this.hp -= 1; }",
            "[3]",
        ),
        (
            "let b = [[0]]; fn init() { this.b[0][0] = 1; this.b.push(2); game.items.push(8); print(this.b + game.items); }",
            "[[1], 2, 7, 8]",
        ),
        ("let q = [[1], [2]]; fn init() { print(this.q.pop().len()); print(this.q); }", "1 [[1]]"),
        (
            "fn init() { if this.x > 0 { let e = create(\"thing\", -3, 0); print(e.outer()); } } fn outer() { inner() } fn inner() { this.x }",
            "-3.0",
        ),
        ("import \"util\" as util; fn init() { print(util::add(util::TEN, 1)); }", "11"),
        ("fn init() { print([5.0 < INF, 5 / 2, 2 ** 0.5 == sqrt(2), sin(0)]); }", "[true, 2, true, 0.0]"),
        (
            "fn init() { let v = vec2(0, -2); print([v.length, v.angle, v.normalized.y]); }",
            "[2.0, 90.0, -1.0]",
        ),
        ("fn spawn() { 1 } fn init() { let new = spawn(); this.default = new; print(this.default); }", "1"),
        (
            "fn init() { this.x = 5; print(type_of(this.x)); print(vec2(0, 0).normalized()); }",
            "f64 vec2(0.0, 0.0)",
        ),
    ] {
        for compile in [true, false] {
            assert_eq!(
                printed(script, compile).map_err(|fault| fault.to_string()).as_deref(),
                Ok(expected),
                "{script}"
            );
        }
    }
}

#[test]
fn a_loop_can_leave_an_endless_range() {
    for (range, expected) in [
        ("3..#{}.missing", "3 4 5"),
        ("3..=()", "3 4 5"),
        ("()..2", "0 1"),
        ("range(0.5, 1e300, 0.25)", "0.5 0.75 1.0"),
        ("range(0, 1 << 60, 2)", "0 2 4"),
        ("9223372036854775806..=9223372036854775807", "9223372036854775806 9223372036854775807"),
    ] {
        for head in [format!("for (item, i) in {range}"), format!("let r = {range}; for (item, i) in r")] {
            let script = format!("fn init() {{ {head} {{ print(item); if i == 2 {{ break; }} }} }}");
            for compile in [true, false] {
                assert_eq!(printed(&script, compile).unwrap(), expected, "{script}");
            }
        }
    }
}

#[test]
fn an_error_gives_its_place_its_cure_and_the_calls_that_led_there() {
    let script = "let speed = 1;\nfn update(dt) { outer(); }\nfn outer() {\n  let e = this; e.sped }";
    let expected = "scripts/main.rhai:4:19: error: this `thing` has no field named `sped`
 4 |   let e = this; e.sped }
   |                   ^
  help: did you mean `speed`?
  in outer, called at scripts/main.rhai:2:17
  in update";
    for compile in [true, false] {
        assert_eq!(printed(script, compile).unwrap_err().to_string(), expected);
    }
}

#[test]
fn an_imported_function_with_too_few_arguments_is_shown_its_form() {
    for compile in [true, false] {
        let fault =
            printed("import \"util\" as u; fn init() { u::add(1); }", compile).unwrap_err().to_string();
        assert!(fault.contains("wrong number of arguments") && fault.contains("add(a, b)"), "{fault}");
    }
}

#[test]
fn an_import_does_not_have_the_engines_functions_or_rhais() {
    for (call, compile) in
        [("create(1)", true), ("create(1)", false), ("len([1])", true), ("len([1])", false)]
    {
        let script = format!("import \"util\" as u; fn init() {{ u::{call}; }}");
        let fault = printed(&script, compile).unwrap_err().to_string();
        assert!(fault.contains("there is no function named"), "{fault}");
    }
}

#[test]
fn a_constant_of_the_wrong_type_is_named_in_a_scripts_words() {
    for code in ["if TABLE {}", "while BAG {}", "true && TABLE;", "[1][TABLE];"] {
        let script = format!("const TABLE = [1]; const BAG = #{{}}; fn init() {{ {code} }}");
        for compile in [true, false] {
            let fault = printed(&script, compile).unwrap_err().to_string();
            assert!(fault.contains("found an array or a map"), "{fault}");
        }
    }
}

#[test]
fn what_cannot_be_state_is_refused() {
    for (code, part) in [
        ("this.f = || 1", "timer"),
        ("game.items.push(|| 1)", "timer"),
        ("this.x = 0.0 / 0.0", "NaN"),
        ("this.vx += 1.0 / 0.0", "infinity"),
    ] {
        for compile in [true, false] {
            let fault = printed(&format!("fn init() {{ {code}; }}"), compile).unwrap_err().to_string();
            assert!(fault.starts_with("scripts/main.rhai:1:") && fault.contains(part), "{fault}");
        }
    }
}

#[test]
fn only_rare_types_and_rare_syntax_leave_compiled_code() {
    for (code, output, slow) in [
        ("print(\"a\".to_upper());", "A", None),
        ("let b = blob(2, 7); b[0] = 1; print(b[0] + b.len());", "3", Some("`blob`")),
        ("const K = 1; print(inner!());", "1", Some("the whole game")),
        ("let a = 1; print(is_def_var(\"a\"));", "true", Some("the whole game")),
        (
            &format!(
                "{} print(v299);",
                String::from_iter((0..300).map(|n| format!("let v{n} = this.x + {n};")))
            ),
            "300.0",
            Some("the whole game"),
        ),
        (&format!("let a = this.x; print([{}].len());", "a, ".repeat(1000)), "1000", None),
    ] {
        let script = format!("const K = 2; fn inner() {{ K }}\nfn update(dt) {{ {code} }}");
        let (host, lines) = stepped(MANIFEST, &script, true).unwrap();
        assert_eq!(lines, [output]);
        let first = host.game.slow_lines().into_iter().next();
        assert_eq!(first.as_ref().map(|(location, _)| location.line), slow.map(|_| 2), "{code}");
        assert!(first.zip(slow).is_none_or(|((_, why), slow)| why.contains(slow)), "{code}");
    }
}
