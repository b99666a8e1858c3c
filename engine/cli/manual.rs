//! Writes the manual's generated pages from the API's own declarations, and tests them.
//! `RHASTER_WRITE_DOCS=1 cargo test manual` brings them up to date.

use crate::script::Hook;
use crate::script::api::{Access, Native, TOPICS};
use crate::testing::{self, Suite};
use crate::world::manifest::schema::{self, Key, Kind};
use crate::world::{KeyBindings, Property};

const NOTE: &str =
    "<!-- Generated from the engine's declarations by `RHASTER_WRITE_DOCS=1 cargo test manual`. -->";

fn topics() -> impl Iterator<Item = (&'static str, &'static [Native])> {
    TOPICS.into_iter().chain([("Tests", testing::NATIVES)])
}

fn table(heads: [&str; 2], rows: impl IntoIterator<Item = (String, String)>) -> String {
    let rows = String::from_iter(rows.into_iter().map(|(name, doc)| format!("| {name} | {doc} |\n")));
    format!("| {} | {} |\n|---|---|\n{rows}", heads[0], heads[1])
}

fn code_list<S: AsRef<str>>(words: impl IntoIterator<Item = S>, parting: &str) -> String {
    Vec::from_iter(words.into_iter().map(|word| format!("`{}`", word.as_ref()))).join(parting)
}

fn reference() -> String {
    let hooks = table(
        ["Hook", "When it is called"],
        Hook::ALL.iter().map(|hook| (format!("`{}`", hook.signature()), hook.doc().into())),
    );
    let properties = table(
        ["Property", "Meaning"],
        Property::ALL.iter().map(|property| (format!("`{}`", property.name()), property.doc().into())),
    );
    let entry = |native: &Native| {
        let options = if native.options.is_empty() {
            String::new()
        } else {
            format!(" Options: {}.", code_list(native.options, ", "))
        };
        let location = if native.access == Access::Draws { " Only in `draw`." } else { "" };
        format!(
            "\n**`{}`** {}{options}{location}\n```rhai\n{}\n```\n",
            native.signature, native.doc, native.example
        )
    };
    let functions =
        String::from_iter(topics().map(|(topic, natives)| {
            format!("\n## {topic}\n{}", String::from_iter(natives.iter().map(entry)))
        }));
    let bindings = KeyBindings::default();
    let is_numbered_pad = |name: &&str| name.starts_with("pad") && !name.starts_with("pad_");
    let (pads, keys): (Vec<&str>, Vec<&str>) = bindings
        .names()
        .into_iter()
        .filter(|name| !is_numbered_pad(name))
        .partition(|name| name.starts_with("pad_"));
    format!(
        "# Script reference\n{NOTE}\n\n\
         A parameter with `?` may be left off, and `options` is a map such as `#{{ volume: 0.5 }}`. \
         `e`, `a` and `b` are entities, `m` is an entity with a `map`, and `v` is a vector. \
         Any number may be an integer or a float. [Scripting](scripting.md) explains how the parts fit.\n\n\
         ## Hooks\n\n{hooks}\n## Properties\n\nEach is a key in `game.toml` and `this.NAME` in a script.\n\n{properties}\n\
         `camera.x` and `camera.y` are the top left of the view. `camera.bounds` takes `[x, y, width, height]`, \
         an entity with a map, or `()`. `INF` is larger than any distance.\n{functions}\n\
         ## Key names\n\nLetter case makes no difference.\n\nKeyboard and mouse: {}.\n\n\
         Any gamepad: {}. Write `pad1_a` to `pad4_a` for one pad alone. \
         `pad_left` is the d-pad or the left stick, and `pad_aim_left` is the right stick.\n",
        code_list(keys, " "),
        code_list(pads, " "),
    )
}

fn cheatsheet() -> String {
    let declared = [
        ("Hooks".into(), code_list(Hook::ALL.iter().map(|hook| hook.signature()), " ")),
        ("Properties".into(), code_list(Property::ALL.iter().map(|property| property.name()), " ")),
    ];
    let functions = topics().map(|(topic, natives)| {
        let link = format!("[{topic}](reference.md#{})", topic.to_lowercase().replace(' ', "-"));
        (link, code_list(natives.iter().map(|native| native.signature), " "))
    });
    format!(
        "# Cheatsheet\n{NOTE}\n\nPixels from the top left, y down. Seconds. Degrees counter-clockwise, 0 pointing right. \
         Colours are `\"#rrggbb\"`, `\"#rrggbbaa\"` or CSS names.\n\n{}",
        table(["Topic", "Names"], declared.into_iter().chain(functions))
    )
}

/// A table's keys, and then each table inside it.
fn section(path: &str, keys: &[Key]) -> String {
    let is_listed = |key: &&Key| {
        matches!(key.kind, Kind::Value(_) | Kind::List(_))
            && Property::ALL.iter().all(|property| property.doc() != key.doc)
    };
    let mut text = table(
        ["Key", "Meaning"],
        keys.iter().filter(is_listed).map(|key| (format!("`{}`", key.name), key.doc.into())),
    );
    if keys.iter().any(|key| key.doc == Property::X.doc()) {
        text += "\nEvery [property](reference.md#properties) that is not read-only is a key too.\n";
    }
    for key in keys {
        let inner = match key.kind {
            Kind::Table(_) => format!("{path}{}", key.name),
            Kind::Named(_) => format!("{path}{}.NAME", key.name),
            _ => continue,
        };
        text +=
            &format!("\n## [{inner}]\n\n{}\n\n{}", key.doc, section(&format!("{inner}."), &key.kind.keys()));
    }
    text
}

fn game_toml() -> String {
    format!(
        "# game.toml\n{NOTE}\n\nThe [tutorial](tutorial.md) builds one, and [Assets](assets.md) has examples of the tables \
         that describe pictures, sounds and maps. An unknown key is an error that suggests the nearest one. \
         [`game.schema.json`](game.schema.json) says the same for [editors](editors.md).\n\n{}",
        section("", &schema::top())
    )
}

fn json_schema() -> String {
    let mut schema = Kind::Table(schema::top).json_schema();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    format!("{schema:#}\n")
}

#[test]
fn generated_pages_are_current() {
    let pages = [
        ("reference.md", reference()),
        ("cheatsheet.md", cheatsheet()),
        ("game-toml.md", game_toml()),
        ("game.schema.json", json_schema()),
    ];
    for (name, text) in pages {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
        if std::env::var_os("RHASTER_WRITE_DOCS").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let kept = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert!(kept == text, "docs/{name} is out of date: run RHASTER_WRITE_DOCS=1 cargo test manual");
    }
}

#[test]
fn every_example_in_the_reference_runs() {
    const MANIFEST: &str = r#"
        game.name = ""
        particles.sparks = {}
        map.level = { sprite = "brick.png", rows = ["   ", "xxx"], legend.x = { frame = 0, solid = true } }
        prototype.shot = { sprite = "shot.png" }
        prototype.ship = { sprite = "ship.png", collider = "box", x = 50, y = 50 }
        scene.play.entities = [
          { prototype = "ship" }, { map = "level", tags = ["level"] }, { prototype = "ship", behaviours = ["main"] },
        ]"#;
    for (topic, native) in
        topics().flat_map(|(topic, natives)| natives.iter().map(move |native| (topic, native)))
    {
        let (in_hook, in_test) =
            if topic == "Tests" { ("", native.example) } else { (native.example, "step(2);") };
        let hook = if native.access == Access::Draws { "draw()" } else { "update(dt)" };
        let script = format!("fn {hook} {{ {in_hook} }} fn shoot() {{}} fn hurt(amount) {{}}");
        let test = format!("fn test_it() {{ {in_test} }}");
        let project = crate::step::tests::project(&[
            ("game.toml", MANIFEST),
            ("scripts/main.rhai", &script),
            ("tests/it.rhai", &test),
        ]);
        for compile in [true, false] {
            let suite =
                Suite::load(&project, &crate::script::Settings { compile, ..Default::default() }).unwrap();
            let testing::Case::Function(function) = suite.cases[0].1 else { panic!("no test was found") };
            suite.run_function(function).0.unwrap_or_else(|fault| panic!("{}: {fault}", native.signature));
        }
    }
}
