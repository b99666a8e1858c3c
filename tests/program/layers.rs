//! The shape of the source: dependencies run one way, and the pure step touches nothing outside.

use crate::common::{checkout, files_under};

/// A module may use only those in earlier rows.
const LAYERS: [&[&str]; 18] = [
    &["fault"],
    &["limits"],
    &["math"],
    &["raster", "collision", "audio"],
    &["value"],
    &["schema"],
    &["assets"],
    &["world"],
    &["script"],
    &["step"],
    &["replay"],
    &["debug"],
    &["testing", "inspector"],
    &["check"],
    &["session"],
    &["platform"],
    &["cli"],
    &["facade"],
];

/// Each file's top module, its path, and its code without tests or comments.
fn sources() -> Vec<(String, String, String)> {
    let root = checkout().join("engine");
    let mut sources = Vec::new();
    for file in files_under(&root) {
        let path = file.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        let module = path.split(['/', '.']).next().unwrap().to_owned();
        if path.ends_with(".rs") && !path.contains("tests") && !["lib", "main", "build"].contains(&&*module) {
            let text = std::fs::read_to_string(&file).unwrap();
            let lines = text.split("mod tests {").next().unwrap().lines();
            sources.push((module, path, lines.filter(|line| !line.trim().starts_with("//")).collect()));
        }
    }
    sources
}

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|row| row.contains(&module)).unwrap_or_else(|| panic!("`{module}` has no layer"))
}

#[test]
fn dependencies_run_one_way() {
    for (module, path, code) in sources() {
        for rest in code.split("crate::").skip(1) {
            let list = rest
                .strip_prefix('{')
                .map_or(rest.split(|c: char| !c.is_alphabetic()).next(), |list| list.split('}').next());
            for used in list.unwrap().split(", ").filter(|used| *used != module) {
                assert!(layer(used) < layer(&module), "{path} uses `{used}`");
            }
        }
    }
}

#[test]
fn script_reads_one_way() {
    let order = ["syntax", "standard", "analysis", "waiting", "code", "run"];
    let place = |part: &str| order.iter().position(|name| *name == part);
    for (_, path, code) in sources() {
        let Some(part) = path.strip_prefix("script/").filter(|rest| *rest != "mod.rs") else { continue };
        let own = place(part.split(['/', '.']).next().unwrap()).unwrap();
        // From a part's own root, `super` is `script`, which offers everything.
        assert!(
            !code.contains("super::super") && (part.contains('/') || !code.contains("super::")),
            "{path}"
        );
        // A macro that other modules call must name things as they do.
        for rest in code.replace("$crate", "").split("crate::script::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphabetic()).next().unwrap();
            assert!(place(used).unwrap_or(order.len() - 1) <= own, "{path} uses `{used}`");
        }
    }
}

#[test]
fn only_script_touches_rhai_and_only_the_top_touches_the_machine() {
    let outside = [
        "minifb",
        "cpal",
        "std::fs",
        "std::env",
        "std::net",
        "std::process",
        "Instant",
        "SystemTime",
        "println!",
    ];
    let unportable =
        [".sin()", ".cos()", ".tan()", ".atan2(", ".powf(", ".exp()", ".ln()", ".hypot(", "RandomState"];
    for (module, path, code) in sources() {
        assert!(module == "script" || !code.contains("rhai::"), "{path} uses Rhai");
        let found = outside.iter().chain(&unportable).find(|name| code.contains(**name));
        assert!(found.is_none() || layer(&module) >= layer("platform"), "{path} uses {found:?}");
    }
}

/// They are for ever, so adding one must be a decision.
#[test]
fn the_public_items_are_these_few() {
    let library = std::fs::read_to_string(checkout().join("engine/lib.rs")).unwrap();
    assert_eq!(
        Vec::from_iter(library.lines().filter(|line| line.starts_with("pub"))),
        ["pub use facade::{Engine, Error, Game, main};"]
    );
    let facade = String::from_iter(
        sources().into_iter().filter(|(module, ..)| module == "facade").map(|(.., code)| code),
    );
    let functions = facade.split("pub fn ").skip(1).map(|rest| rest.split(['(', '<']).next().unwrap());
    assert_eq!(
        Vec::from_iter(functions).join(" "),
        "step has_quit frame dump main register count_memory_with check open play main"
    );
    assert!(
        !library.contains("global_allocator")
            && sources().iter().all(|(.., code)| !code.contains("global_allocator"))
    );
}
