//! Writes the manual's generated pages from the engine's own declarations, and tests them.
//! `RHASTER_WRITE_DOCS=1 cargo test manual` brings them up to date.

use super::json_schema;
use crate::assets::AssetKind;
use crate::limits;
use crate::schema::{Key, KeyType};
use crate::script::Hook;
use crate::script::api::{Access, Native, TOPICS};
use crate::testing::{self, Suite};
use crate::world::manifest::top_keys;
use crate::world::{KeyBindings, Property};

const NOTE: &str =
    "<!-- Generated from the engine's declarations by `RHASTER_WRITE_DOCS=1 cargo test manual`. -->";

fn topics() -> impl Iterator<Item = (&'static str, &'static [Native])> {
    TOPICS.into_iter().chain([("Tests", testing::NATIVES)])
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows = String::from_iter(rows.into_iter().map(|cells| format!("| {} |\n", cells.join(" | "))));
    format!("| {} |\n|{}\n{rows}", heads.join(" | "), "---|".repeat(N))
}

fn first_value(property: Property) -> String {
    match property.first_value() {
        _ if !property.is_writable() => "read-only".into(),
        Some(value) => format!("`{value}`"),
        None => String::new(),
    }
}

fn code_list<S: AsRef<str>>(words: impl IntoIterator<Item = S>, parting: &str) -> String {
    Vec::from_iter(words.into_iter().map(|word| format!("`{}`", word.as_ref()))).join(parting)
}

fn reference() -> String {
    let hooks = table(
        ["Hook", "When it is called"],
        Hook::ALL.iter().map(|hook| [format!("`{}`", hook.signature()), hook.doc().into()]),
    );
    let properties = table(
        ["Property", "At first", "Meaning"],
        Property::ALL.iter().map(|&property| {
            [format!("`{}`", property.name()), first_value(property), property.doc().into()]
        }),
    );
    let entry = |native: &Native| {
        let options = if native.options.is_empty() {
            String::new()
        } else {
            format!(" Options: {}.", code_list(native.options, ", "))
        };
        let restriction = match native.access {
            Access::Draws => " In `draw`, or on a canvas.",
            Access::OnlyInDraw => " Only in `draw`.",
            _ => "",
        };
        format!(
            "\n**`{}`** {}{options}{restriction}\n```rhai\n{}\n```\n",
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
         `camera.x` and `camera.y` are the top left of the view, and `camera.zoom` [magnifies](drawing.md#zoom) it. `camera.bounds` takes `[x, y, width, height]`, \
         an entity with a map, or `()`. `camera.run_when_paused` is as an entity's. `INF` is larger than any distance.\n{functions}\n\
         ## Key names\n\nLetter case makes no difference.\n\nKeyboard and mouse: {}.\n\n\
         Any gamepad: {}. Write `pad1_a` to `pad4_a` for one pad alone. \
         `pad_left` is the d-pad or the left stick, and `pad_aim_left` is the right stick.\n",
        code_list(keys, " "),
        code_list(pads, " "),
    )
}

fn cheatsheet() -> String {
    let declared = [
        ["Hooks".into(), code_list(Hook::ALL.iter().map(|hook| hook.signature()), " ")],
        ["Properties".into(), code_list(Property::ALL.iter().map(|property| property.name()), " ")],
    ];
    let functions = topics().map(|(topic, natives)| {
        let link = format!("[{topic}](reference.md#{})", topic.to_lowercase().replace(' ', "-"));
        [link, code_list(natives.iter().map(|native| native.signature), " ")]
    });
    format!(
        "# Cheatsheet\n{NOTE}\n\nPixels from the top left, y down. Seconds. Degrees counter-clockwise, 0 pointing right. \
         Colours are `\"#rrggbb\"`, `\"#rrggbbaa\"`, CSS names or numbers of the palette.\n\n{}",
        table(["Topic", "Names"], declared.into_iter().chain(functions))
    )
}

/// A table's keys, and then each table inside it.
fn section(path: &str, keys: &[Key]) -> String {
    let is_property = |key: &Key| Property::ALL.iter().any(|property| property.doc() == key.doc);
    let row = |key: &Key| {
        let takes = match &key.takes {
            KeyType::Value(value) if !is_property(key) => value.description.clone(),
            KeyType::ListOfTables(_) => "a list of tables".into(),
            _ => return None,
        };
        let default = match key.default {
            Some(toml) => format!("`{toml}`"),
            None if key.is_required => "required".into(),
            None => String::new(),
        };
        Some([format!("`{}`", key.name), takes, default, key.doc.into()])
    };
    let mut text = table(["Key", "Takes", "Default", "Meaning"], keys.iter().filter_map(row));
    if keys.iter().any(is_property) {
        text += "\nEvery [property](reference.md#properties) that is not read-only is a key too.\n";
    }
    for key in keys {
        let inner = match key.takes {
            KeyType::Table(_) => format!("{path}{}", key.name),
            KeyType::NamedTables(_) => format!("{path}{}.NAME", key.name),
            _ => continue,
        };
        text +=
            &format!("\n## [{inner}]\n\n{}\n\n{}", key.doc, section(&format!("{inner}."), &key.takes.keys()));
    }
    text
}

fn game_toml() -> String {
    format!(
        "# game.toml\n{NOTE}\n\nThe [tutorial](tutorial.md) builds one, and [Assets](assets.md) and [Maps](maps.md) have examples of the tables \
         that describe pictures, sounds and maps. An unknown key is an error that suggests the nearest one. \
         [`game.schema.json`](game.schema.json) says the same for [editors](editors.md).\n\n{}\n## Files\n\n\
         A file in `assets/` is read by its content. These endings are the ones that editors complete.\n\n{}",
        section("", &top_keys()),
        table(
            ["Asset", "Endings"],
            AssetKind::ALL
                .iter()
                .filter(|kind| !kind.endings().is_empty())
                .map(|kind| [kind.word().into(), code_list(kind.endings(), " ")])
        )
    )
}

fn limits_table() -> String {
    table(["Thing", "Limit"], limits::ALL.iter().map(|(what, amount)| [what.to_string(), amount.to_string()]))
}

/// `page`, with `part` in place of the paragraph that follows [`NOTE`].
fn with_generated_part(page: &str, part: &str) -> String {
    let page = page.replace('\r', "");
    let (before, rest) = page.split_once(NOTE).unwrap();
    let (_, after) = rest.trim_start().split_once("\n\n").unwrap();
    format!("{before}{NOTE}\n\n{part}\n{after}")
}

#[test]
fn generated_pages_are_current() {
    let pages = [
        ("reference.md", reference()),
        ("cheatsheet.md", cheatsheet()),
        ("game-toml.md", game_toml()),
        ("game.schema.json", json_schema::page()),
        ("limits.md", with_generated_part(include_str!("../../docs/limits.md"), &limits_table())),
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
        sprite.bird = { rows = ["78"], frame_size = [1, 1], animations.fly.frames = [0, 1] }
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
        let hook = match native.access {
            Access::Draws | Access::OnlyInDraw => "draw()",
            _ if topic == "Waiting" => "init()",
            _ => "update(dt)",
        };
        let script =
            format!("import \"banner\"; fn {hook} {{ {in_hook} }} fn shoot() {{}} fn hurt(amount) {{}}");
        let test = format!("fn test_it() {{ {in_test} }}");
        let project = crate::step::tests::project(&[
            ("game.toml", MANIFEST),
            ("scripts/main.rhai", &script),
            ("scripts/banner.rhai", ""),
            ("assets/items.json", r#"{ "sword": { "price": 5 } }"#),
            ("tests/it.rhai", &test),
        ]);
        for compile in [true, false] {
            let suite =
                Suite::load(&project, &crate::script::Settings { compile, ..Default::default() }).unwrap();
            let testing::Case::Function(function) = suite.cases[0].1 else { panic!("no test was found") };
            suite
                .run_function(function, true)
                .outcome
                .unwrap_or_else(|fault| panic!("{}: {fault}", native.signature));
        }
    }
}
