//! What a reload keeps, and what it replaces.

use serde_json::{Value as Json, json};

use super::{project, scripted, started};
use crate::script::{Host, Project};
use crate::step;
use crate::world::{Button, Event};

fn reload(host: &mut Host, project: &Project) -> Json {
    super::reload(host, project);
    step::dump(host)
}

const PAIR: &str = r#"game.lives = 3
    input.fire = ["a"]
    prototype.thing = { behaviours = ["main"], color = "red" }
    scene.play.entities = [{ prototype = "thing" }, { prototype = "thing", x = 5 }]"#;

#[test]
fn a_new_starting_value_reaches_only_those_that_still_hold_the_old() {
    let script = "let hp = 3; let inits = 0; fn init() { this.inits += 1; if this.x > 0 { this.hp = 1; this.color = \"blue\"; } }";
    let mut host = started(&scripted(PAIR, &[("main", script)]), true).unwrap();
    let script = script.replace("hp = 3", "hp = 9; let fresh = 7") + "fn on_reload() { this.fresh += 1; }";
    let dump = reload(
        &mut host,
        &scripted(&PAIR.replace("red", "lime").replace("lives = 3", "lives = 5"), &[("main", &script)]),
    );
    let [first, second] =
        [0, 1].map(|index| json!([dump["entities"][index]["fields"], dump["entities"][index]["color"]]));
    assert_eq!(first, json!([{ "fresh": 8, "hp": 9, "inits": 1 }, "lime"]));
    assert_eq!(second, json!([{ "fresh": 8, "hp": 1, "inits": 1 }, "blue"]));
    assert_eq!(dump["game"]["lives"], 5);
}

#[test]
fn timers_imports_bindings_and_behaviour_lists_follow_the_new_files() {
    let main = r#"import "util" as util; fn init() { this.after(0, "ring"); } fn ring() { this.y = util::height(); }"#;
    let mut host = started(&scripted(PAIR, &[("main", main), ("util", "fn height() { 1 }")]), true).unwrap();
    step::advance(&mut host, &[]).unwrap();
    let manifest = PAIR.replace("[\"a\"]", "[\"b\"]").replace("[\"main\"]", "[\"main\", \"gun\"]");
    let gun = r#"fn update(dt) { if triggered("fire") { game.lives -= 1; } }"#;
    reload(&mut host, &scripted(&manifest, &[("main", main), ("util", "fn height() { 2 }"), ("gun", gun)]));
    step::advance(&mut host, &[Event::Down(Button::key("b").unwrap())]).unwrap();
    let dump = step::dump(&host);
    assert_eq!(json!([dump["entities"][0]["y"], dump["game"]["lives"]]), json!([2.0, 1]));
}

#[test]
fn a_sprite_brings_its_new_mask_and_a_damaged_one_leaves_the_last_good() {
    let manifest = r#"scene.play.entities = [{ sprite = "it.png", collider = "pixels" }]"#;
    let with_sprite = |bytes: &[u8]| project(&[("game.toml", manifest.as_bytes()), ("assets/it.png", bytes)]);
    let coin = include_bytes!("../../../assets/coin.png");
    let brick = include_bytes!("../../../assets/paddle.png");
    let mut host = started(&with_sprite(coin), true).unwrap();
    let width = |host: &Host| host.world.entities[0].body().bounds().size().x as u32;
    let expected = image::load_from_memory(brick).unwrap().width();
    assert_ne!(width(&host), expected);
    for (bytes, faults) in [(&brick[..], 0), (&coin[..40], 1)] {
        reload(&mut host, &with_sprite(bytes));
        assert_eq!((width(&host), host.game.stale_assets.len()), (expected, faults));
    }
}

#[test]
fn a_typed_map_takes_its_new_rows_and_keeps_what_set_tile_changed() {
    let manifest = r#"map.level = { sprite = "brick.png", rows = ["x.."], legend.x.frame = 0 }
        scene.play.entities = [{ map = "level", behaviours = ["main"] }]"#;
    let script = r#"fn init() { this.set_tile("tiles", 0, 0, 0); }
        fn on_reload() { this.row = [0, 1, 2].map(|x| this.tile_at("tiles", x, 0)); }"#;
    let mut host = started(&scripted(manifest, &[("main", script)]), true).unwrap();
    let dump = reload(&mut host, &scripted(&manifest.replace("x..", "x.x"), &[("main", script)]));
    assert_eq!(dump["entities"][0]["fields"]["row"], json!([0, 0, 1]));
}

#[test]
fn a_gained_behaviour_has_its_init_and_an_unrelated_entry_is_a_new_entity() {
    let scripts = [("a", "fn init() { this.a = this.x; }"), ("b", "fn init() { this.b = this.x; }")];
    let scene = |entry: &str| scripted(&format!("scene.play.entities = [{{ {entry} }}]"), &scripts);
    let mut host = started(&scene("behaviours = ['a'], x = 1"), true).unwrap();
    for (entry, expected) in [
        ("behaviours = ['a', 'b'], x = 2", json!([1, { "a": 1.0, "b": 2.0 }])),
        ("behaviours = [], x = 3", json!([2, {}])),
    ] {
        let dump = reload(&mut host, &scene(entry));
        assert_eq!(json!([dump["entities"][0]["id"], dump["entities"][0]["fields"]]), expected);
    }
}

#[test]
fn a_mistake_in_a_prototypes_name_can_be_undone_and_a_renamed_scene_starts_afresh() {
    let manifest = "prototype.foe.behaviours = ['main']\nscene.play = {}";
    let version = |manifest: &str| scripted(manifest, &[("main", "fn update(dt) { this.x += 1; }")]);
    let mut host = started(&version(manifest), true).unwrap();
    step::evaluate(&mut host, 0, r#"create("foe", 0, 0)"#).unwrap();
    reload(&mut host, &version(&manifest.replace("foe", "fo")));
    reload(&mut host, &version(manifest));
    (0..30).for_each(|_| step::advance(&mut host, &[]).unwrap());
    assert_eq!(host.world.entities[0].position.x, 30.0);

    let dump = reload(&mut host, &version(&format!("fps = 120\n{}", manifest.replace("play", "main"))));
    assert!(dump["scene"] == "main" && step::evaluate(&mut host, 0, "time()").unwrap() == "0.5");
}
