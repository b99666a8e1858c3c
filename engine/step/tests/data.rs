//! `data`, `extends` and `include`.

use serde_json::json;

use super::{holds, project, reload, started};
use crate::step;

const SCENE: &str = "scene.play.entities = [{ behaviours = ['main'] }]";

fn read(name: &str, bytes: &[u8]) -> Result<String, String> {
    let files = [("game.toml", &b"scene.play = {}"[..]), (&format!("assets/{name}"), bytes)];
    let mut host = started(&project(&files), true).unwrap();
    step::evaluate(&mut host, 0, &format!("data(\"{name}\")")).map_err(|fault| fault.to_string())
}

#[test]
fn data_is_the_same_however_its_file_was_saved() {
    let expected = r#"#{"$vec2": [1, 2.5], "name": "Épée"}"#;
    for (name, text, expected) in [
        ("a.json", "{\n\"name\": \"Épée\",\n\"$vec2\": [1, 2.5]\n}\n", expected),
        ("a.TOML", "name = 'Épée'\n'$vec2' = [1, 2.5]\n", expected),
        ("a.txt", "Épée\nbow\n", r#""Épée\nbow\n""#),
    ] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), windows.as_bytes(), &utf16] {
            assert_eq!(read(name, bytes).as_deref(), Ok(expected));
        }
    }
}

#[test]
fn a_mistake_in_data_is_named_at_its_line() {
    for (name, text, start) in [
        ("a.json", "{\n \"é\": 1,\n}", "assets/a.json:3:1: error: this is not valid JSON: trailing comma"),
        ("a.json", "", "assets/a.json:1:1: error: this is not valid JSON"),
        ("a.json", &"[".repeat(9999), "assets/a.json:1:128: error: this is not valid JSON"),
        ("a.toml", "a = 1\nb = sword", "assets/a.toml:2:5: error:"),
    ] {
        let fault = read(name, text.as_bytes()).unwrap_err();
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn data_reloads_and_a_change_to_a_copy_does_not_reach_it() {
    let script = r#"const ITEMS = data("items.json");
        fn init() { let own = data("items.json"); own.price = 0; }
        fn on_reload() { this.prices = [ITEMS.price, data("items.json").price]; }"#;
    let version =
        |json| project(&[("game.toml", SCENE), ("scripts/main.rhai", script), ("assets/items.json", json)]);
    let mut host = started(&version(r#"{"price": 5}"#), true).unwrap();
    for (json, price) in [(r#"{"price": 5}"#, 5), (r#"{"price": 7}"#, 7)] {
        reload(&mut host, &version(json));
        assert_eq!(step::dump(&host)["entities"][0]["fields"]["prices"], json!([price, price]));
    }
}

#[test]
fn a_prototype_starts_from_those_that_it_extends_in_any_order() {
    let manifest = "
        prototype.king = { extends = 'knight', fields.hp = 9, tags = ['royal'] }
        prototype.knight = { extends = 'foe', color = 'blue', fields.armour = 2, collider = { box = [4, 4] } }
        prototype.foe = { color = 'red', layer = 3, behaviours = ['main'], fields = { hp = 1, speed = 5 }, tags = ['common'], children = [{ tags = ['shadow'] }] }
        prototype.shot = { collider = { box = [4, 4] }, hits = ['foe'] }
        scene.play.entities = [{ prototype = 'king', tags = ['crowned'] }, { prototype = 'foe', x = 50 }]";
    let test = r#"let king = find("king");
        assert_eq([king.hp, king.armour, king.speed, king.color, king.layer, king.attached().len()], [9, 2, 5, "blue", 3, 1]);
        assert_eq(["foe", "knight", "king", "crowned", "royal", "common", "shadow"].map(|tag| count(tag)), [2, 1, 1, 1, 0, 1, 2]);
        create("shot", 1, 1); step(); assert_eq(king.hp, 8);
        assert(create("king", 0, 0).has_tag("foe"));"#;
    holds(manifest, &[("main", "fn on_collision() { this.hp -= 1; }")], test);
}

#[test]
fn included_files_are_read_as_one_and_reload() {
    let main =
        "include = ['parts/foes.toml', 'Parts/Look.toml']\ngame.score = 1\nprototype.boss.extends = 'foe'
        scene.play.entities = [{ prototype = 'boss' }]";
    let version = |foes| {
        let look = "format = 1\ninclude = ['game.toml', 'parts/foes.toml']\npalette = ['black', '#123456']";
        project(&[("game.toml", main), ("parts/foes.toml", foes), ("parts/look.toml", look)])
    };
    let mut host =
        started(&version("game.kills = 2\nprototype.foe = { layer = 4, outline = 1 }"), true).unwrap();
    let dump = step::dump(&host);
    assert_eq!(
        json!([dump["game"], dump["entities"][0]["outline"]]),
        json!([{ "kills": 2, "score": 1 }, "#123456"])
    );
    reload(&mut host, &version("prototype.foe.layer = 7"));
    assert_eq!(step::dump(&host)["entities"][0]["layer"], 7);
}

#[test]
fn a_mistake_in_extends_or_include_is_named_in_its_own_file() {
    for (more, start) in [
        ("\nprototype.a.extends = 'fooe'", "more.toml:2:23: error: there is no prototype named `fooe`"),
        ("prototype.a.extends = 'b'\nprototype.b.extends = 'a'", "more.toml:2:23: error: `a` extends itself"),
        ("\n[prototype.foe]", "more.toml:2:12: error: `foe` is also given at game.toml:3:11"),
        ("fps = 20", "more.toml:1:1: error: `fps` is also given at game.toml:2:1"),
        ("include = 'mroe.toml'", "more.toml:1:11: error: there is no file named `mroe.toml`"),
        ("include = '../x.toml'", "more.toml:1:11: error: `../x.toml` lies outside"),
        ("[prototype.a]\ncolour = 'red'", "more.toml:2:1: error: there is no key named `colour`"),
        ("format = 2", "more.toml:1:10: error: `format`: this Rhaster reads format 1"),
    ] {
        let main = "include = 'more.toml'\nfps = 30\nprototype.foe = {}\nscene.play = {}";
        let fault =
            started(&project(&[("game.toml", main), ("more.toml", more)]), true).err().unwrap().to_string();
        assert!(fault.starts_with(start), "{fault}");
    }
}
