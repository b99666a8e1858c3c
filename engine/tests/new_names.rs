//! A name that the engine gains never takes a script's own.

use std::collections::BTreeSet;

use crate::check::check;
use crate::fault::{Fault, Result};
use crate::schema::flattened;
use crate::script::api::Native;
use crate::script::{CAMERA_PROPERTIES, GLOBALS, Hook, Settings};
use crate::step::tests::project;
use crate::testing::{self, Case, Suite};
use crate::world::Property;
use crate::world::manifest::top_keys;

/// One to a line, each after its kind. It never changes.
const FIRST_RELEASE: &str = include_str!("first_release_names.txt");

/// The kind counts too, since a name that was only a key may become a property.
fn declared(settings: &Settings) -> BTreeSet<String> {
    let functions =
        settings.natives_outside_tests().chain(testing::NATIVES).map(|native| ("function", native.name()));
    let hooks = Hook::ALL.iter().map(|hook| ("hook", hook.name()));
    let properties = Property::ALL.iter().map(|property| ("property", property.name()));
    let keys = flattened(top_keys()).into_iter().map(|key| ("key", key.name));
    let others = [
        GLOBALS.map(|name| ("global", name)).to_vec(),
        CAMERA_PROPERTIES.map(|name| ("camera", name)).to_vec(),
    ];
    let all = functions.chain(hooks).chain(properties).chain(keys).chain(others.concat());
    all.map(|(kind, name)| format!("{kind} {name}")).collect()
}

fn added(settings: &Settings) -> Vec<String> {
    let mut added = declared(settings);
    added.retain(|line| !FIRST_RELEASE.lines().any(|released| released == line));
    // What was a property of entities from the start was never a script's own.
    let was_free =
        |name: &&str| !FIRST_RELEASE.lines().any(|released| released == format!("property {name}"));
    added.iter().filter_map(|line| Some(line.split_once(' ')?.1)).filter(was_free).map(String::from).collect()
}

/// Checks and plays a game that has `name` as its own field, variable, constant and functions.
fn use_as_own(name: &str, settings: &Settings) -> Result<()> {
    let manifest = "game.NAME = 1
        scene.play.entities = [{ behaviours = ['declares', 'defines'], tags = ['it'], fields.NAME = 2 }, { behaviours = ['assigns'], tags = ['other'] }]";
    let declares = "let NAME = 0; fn init() { this.NAME += 10; game.NAME += 10; }";
    let assigns = "const NAME = 7; fn init() { this.NAME = [NAME]; this.NAME.push(8); }";
    let defines = "fn NAME() { 100 } fn NAME(a) { a + 200 } fn NAME(a, b) { a + b + 300 }
        fn NAME(a, b, c) { a + b + c + 400 } fn NAME(a, b, c, d) { a + b + c + d + 500 }
        fn results() {
            let NAME = 3;
            NAME += 1;
            [NAME, NAME(), NAME(1), NAME(1, 2), NAME(1, 2, 3), NAME(1, 2, 3, 4), this.NAME(), this.NAME(1)]
        }";
    let test = r#"fn test_it() {
        step(2);
        assert_eq([game.NAME, find("it").NAME, find("other").NAME], [11, 12, [7, 8]]);
        assert_eq(find("it").send("results"), [4, 100, 201, 303, 406, 510, 100, 201]);
    }"#;
    let files = [
        ("game.toml", manifest),
        ("scripts/declares.rhai", declares),
        ("scripts/assigns.rhai", assigns),
        ("scripts/defines.rhai", defines),
        ("tests/it.rhai", test),
    ];
    let project = project(&files.map(|(path, text)| (path, text.replace("NAME", name))));
    for compile in [true, false] {
        let suite = Suite::load(&project, &Settings { compile, ..settings.clone() })?;
        if let Some(error) = check(&suite.game).into_iter().find(|finding| !finding.is_warning) {
            return Err(error);
        }
        let Case::Function(function) = suite.cases[0].1 else { return Err(Fault::new("no test was found")) };
        suite.run_function(function, false).outcome?;
    }
    Ok(())
}

#[test]
fn a_script_can_use_each_name_added_since_the_first_release_as_its_own() {
    // This one stands for a function to come, and shows that the list finds it.
    let newcomer = Native::registered("newcomer(a, b?)", |_: (i64, Option<i64>)| Ok(-1), &[]).unwrap();
    let settings = Settings { registered: vec![newcomer], ..Settings::default() };
    let added = added(&settings);
    assert!(added.contains(&"newcomer".into()));
    for name in added {
        use_as_own(&name, &settings)
            .unwrap_or_else(|fault| panic!("the new name `{name}` takes a script's own: {fault}"));
    }
}

#[test]
fn a_name_that_does_take_a_scripts_own_is_caught() {
    for name in ["alpha", "on_arrive"] {
        assert!(use_as_own(name, &Settings::default()).is_err(), "{name}");
    }
}

#[test]
fn every_name_of_the_first_release_is_still_declared() {
    let declared = declared(&Settings::default());
    assert_eq!(Vec::from_iter(FIRST_RELEASE.lines().filter(|&line| !declared.contains(line))), [""; 0]);
}
