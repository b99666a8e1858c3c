use serde_json::{Value as Json, json};

use super::Trial;
use crate::assets::tests::aseprite;
use crate::step::tests::{reload, started};

fn instance(name: &str, kind: &str, uid: i64, grid: i64, rest: Json) -> Json {
    let mut layer = json!({ "__identifier": name, "__type": kind, "layerDefUid": uid, "__gridSize": grid, "__cWid": 64 / grid, "__cHei": 32 / grid });
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn tile(number: i64, x: i64, y: i64, flips: i64) -> Json {
    json!({ "px": [x, y], "src": [16 * (number - 1), 0], "f": flips })
}

fn field(name: &str, kind: &str, value: Json) -> Json {
    json!({ "__identifier": name, "__type": kind, "__value": value })
}

fn cave() -> Json {
    let mut faint = tile(4, 32, 0, 0);
    faint["a"] = 0.5.into();
    let reference = |entity, level| json!({ "entityIid": entity, "levelIid": level });
    let fields = [
        field("speed", "Float", 2.into()),
        field("tint", "Color", "#FF8000".into()),
        field("patrol", "Array<Point>", json!([{ "cx": 1, "cy": 0 }, { "cx": 3, "cy": 1 }])),
        field("opens", "Array<EntityRef>", json!([reference("door", "cave"), reference("far", "sky")])),
        field("icon", "Tile", json!({ "tilesetUid": 9, "x": 16, "y": 0, "w": 16, "h": 16 })),
        field("text", "String", Json::Null),
    ];
    let picture = json!({ "tilesetUid": 9, "x": 0, "y": 0, "w": 16, "h": 16 });
    let entities = json!([
        { "__identifier": "Lever", "iid": "lever", "defUid": 20, "px": [100, 60], "__pivot": [0.5, 1], "width": 20, "height": 30, "__tags": ["usable"], "fieldInstances": fields },
        { "__identifier": "Door", "iid": "door", "defUid": 21, "px": [200, 0], "width": 32, "height": 64, "__tile": picture },
    ]);
    let layers = [
        instance("Front", "Tiles", 1, 16, json!({ "__tilesetDefUid": 9, "gridTiles": [tile(2, 48, 16, 0)] })),
        instance("Things", "Entities", 2, 16, json!({ "__pxTotalOffsetX": 4, "entityInstances": entities })),
        instance(
            "Spikes",
            "IntGrid",
            3,
            8,
            json!({ "intGridCsv": Vec::from_iter((0..32).map(|at| i32::from(at == 6))) }),
        ),
        instance(
            "Walls",
            "IntGrid",
            4,
            16,
            json!({
                "__tilesetDefUid": 9, "intGridCsv": [1, 0, 0, 0, 2, 3, 0, 0],
                "autoLayerTiles": [tile(1, 0, 0, 0), tile(2, 0, 0, 3), tile(3, 20, 2, 1), tile(1, 16, 16, 0), faint],
            }),
        ),
    ];
    json!({
        "identifier": "Cave", "iid": "cave", "worldX": 100, "worldY": 0, "pxWid": 60, "pxHei": 32, "__bgColor": "#000000",
        "fieldInstances": [field("music", "FilePath", "tunes/a.ogg".into())], "layerInstances": layers,
        "__neighbours": [{ "levelIid": "sky", "dir": "n" }],
    })
}

pub fn world() -> Json {
    let value = |value, name: Json, group| json!({ "value": value, "identifier": name, "color": "#ff00ff", "groupUid": group });
    json!({
        "defs": {
            "layers": [
                { "uid": 1 }, { "uid": 2 }, { "uid": 3, "intGridValues": [value(1, Json::Null, 0)] },
                { "uid": 4, "intGridValuesGroups": [{ "uid": 1, "identifier": "rock" }],
                  "intGridValues": [value(3, "ladder".into(), 0), value(1, "dirt".into(), 1), value(2, "stone".into(), 1)] },
            ],
            "entities": [{ "uid": 20 }, { "uid": 21, "tileRenderMode": "Stretch", "nineSliceBorders": [2, 3, 4, 5] }],
            "tilesets": [{
                "uid": 9, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16,
                "enumTags": [{ "enumValueId": "Ice", "tileIds": [1] }], "customData": [{ "tileId": 1, "data": "cold" }],
            }],
        },
        "levels": [cave(), { "identifier": "Sky", "iid": "sky", "worldX": 90, "worldY": -48, "pxWid": 64, "pxHei": 48, "layerInstances": [] }],
    })
}

const PROTOTYPES: &str = "prototype.Lever = { sprite = 'sheet.png' }\nprototype.Door.map_picture = true\n";

fn changed(changes: &[(&str, Json)]) -> Trial {
    let mut world = world();
    for (pointer, value) in changes {
        let (holder, key) = pointer.rsplit_once('/').unwrap();
        world.pointer_mut(holder).unwrap()[key] = value.clone();
    }
    Trial::new("w.ldtk", serde_json::to_string_pretty(&world).unwrap(), PROTOTYPES, "")
}

#[test]
fn tiles_are_stacked_flipped_shifted_and_faded_and_layers_over_entities_stay_over_them() {
    Trial::new("w.ldtk", world(), PROTOTYPES, "{ sprite = 'sheet.png', pivot = [0, 0], x = 40, y = 24 }").finds(&[]).holds(
        r##"assert_eq([pixel(1, 2), pixel(20, 2), pixel(19, 2), pixel(20, 17), pixel(40, 12)], ["#020e0d", "#030f00", "#000000", "#010401", "#020406"]);
        // An IntGrid shows its colours only if it has no tiles.
        assert_eq([pixel(50, 4), pixel(4, 20)], ["#ff00ff", "#000000"]);
        assert_eq([pixel(47, 24), pixel(48, 24), level.width], ["#010700", "#020008", 60]);
        level.set_tile("Walls", 0, 0, 0); level.set_tile("Walls", 2, 1, 1); level.set_tile("Front", 3, 1, 3); step();
        assert_eq([pixel(1, 2), pixel(33, 17), pixel(48, 24)], ["#000000", "#ff00ff", "#030008"]);"##,
    );
    changed(&[
        ("/levels/0/layerInstances/0/__opacity", 0.5.into()),
        ("/levels/0/layerInstances/0/__pxTotalOffsetY", 100.into()),
        ("/levels/0/layerInstances/3/visible", false.into()),
    ])
    .holds(r##"assert_eq([pixel(56, 120), pixel(1, 2)], ["#010402", "#000000"]);"##);
}

#[test]
fn values_groups_and_layers_are_tags_and_the_table_says_which_are_solid() {
    let table = "[map.'w.ldtk']\nsolid = ['rock', 'Spikes:1']\none_way = ['Ice']";
    let climber = "{ x = 20, y = 20, collider = { box = [30, 2] }, hits = ['ladder'], behaviours = ['notes'], tags = ['it'] }";
    Trial::new("w.ldtk#Cave", world(), &format!("{PROTOTYPES}{table}"), climber)
        .with("scripts/notes.rhai", "let met = []; fn on_collision(other, hit) { this.met.push([hit.layer, hit.tile]); }")
        .finds(&["an IntGrid collides by its values"])
        .holds(
            r#"step();
            assert_eq(find("it").met, [["Walls", 3]]);
            find("it").destroy();
            assert_eq([level.tile_at("Walls", 0, 1), level.tile_at("Spikes", 6, 0), level.tile_at("Front", 3, 1)], [2, 1, 2]);
            assert_eq([4, 20, 52, 60].map(|x| raycast(x, -9, 0, 90)?.y), [0, (), 0, 16]);
            assert_eq(["stone", "rock", "ladder", "Spikes"].map(|tag| raycast(4, -9, 0, 90, tag)?.y), [16, 0, (), ()]);
            assert_eq(level.tile_info(3, "Walls"), #{ class: "ladder", solid: false, one_way: false });
            assert_eq(level.tile_info(2, "Front"), #{ class: "", solid: false, one_way: true, tags: ["Ice"], data: "cold" });
            // Paths go by the finest solid grid.
            assert_eq([level.cell_at(44, 4), level.path([44, 4], [60, 4]).len(), level.path([20, 4], [12, 4])], [[5, 0], 5, ()]);
            level.set_tile("Walls", 0, 0, 0);
            assert_eq(level.path([20, 4], [4, 12]).len(), 4);"#,
        );
}

#[test]
fn a_table_for_the_first_level_serves_it_by_either_name_and_an_enum_tag_holds_under_other_tiles() {
    let manifest = format!(
        "scene.play.entities = [{{ map = 'w.ldtk', tags = ['level'] }}]\n{PROTOTYPES}map.'w.ldtk#Cave'.solid = 'Ice'"
    );
    changed(&[("/levels/0/layerInstances/0/gridTiles", json!([tile(2, 48, 16, 0), tile(1, 48, 16, 0)]))])
        .with("game.toml", manifest)
        .finds(&["layer `Walls`: an IntGrid collides by its values"])
        .holds("assert_eq(raycast(60, -9, 0, 90).y, 16);");
}

#[test]
fn a_field_that_is_not_set_leaves_the_prototypes_and_an_icon_of_any_size_stops_nothing() {
    let entities = "/levels/0/layerInstances/1/entityInstances";
    let unset = json!(["hp", "sprite", "note"].map(|name| field(name, "String", Json::Null)));
    let manifest = "scene.play.entities = [{ map = 'w.ldtk', tags = ['level'] }]
        prototype = { Lever = { sprite = 'sheet.png', fields.hp = 4 }, Door = {} }";
    changed(&[(&format!("{entities}/0/fieldInstances"), unset), (&format!("{entities}/1/width"), 20_000.into())])
        .with("game.toml", manifest)
        .holds(r#"let lever = find("Lever"); assert_eq([lever.hp, lever.sprite, lever.note], [4, "sheet.png", ()]);"#);
}

#[test]
fn check_knows_the_names_of_levels_that_are_not_shown_yet_and_names_one_that_is_broken() {
    let manifest = "scene.play.entities = [{ behaviours = ['main'], collider = 'box', hits = ['rock', 'usable'], response = 'slide' }]
        prototype = { room = {}, Lever = {}, Door = {} }";
    let script = r#"fn init() { let how = #{ map: "w.ldtk" }; create("room", 0, 0, how); }
        fn update() { if find("Boss") != () || find("big") != () { print(this.rage); } }"#;
    let boss = json!([{ "uid": 22, "identifier": "Boss", "tags": ["big"], "fieldDefs": [{ "identifier": "rage" }] }]);
    changed(&[
        ("/defs/entities", boss),
        ("/levels/1/layerInstances", Json::Null),
        ("/levels/1/externalRelPath", "gone.ldtkl".into()),
    ])
    .with("game.toml", manifest)
    .with("scripts/main.rhai", script)
    .finds(&["w.ldtk: warning: there is no file named `gone.ldtkl`"]);
}

#[test]
fn entities_have_their_places_tags_fields_and_references() {
    changed(&[]).holds(
        r##"let lever = find("Lever");
        // Its sprite of 64 by 16 stands on the pivot, at the bottom of the entity.
        assert_eq([lever.x, lever.y, lever.has_tag("usable"), lever.tint, type_of(lever.speed)], [104, 52, true, "#ff8000", "f64"]);
        assert_eq(lever.patrol, [vec2(28, 8), vec2(60, 24)]);
        assert_eq(lever.opens, [find("Door"), #{ map: "w.ldtk#Sky", id: "far" }]);
        assert_eq([lever.icon, level.objects("door")[0].entity], [#{ sprite: "sheet.png", source: [16, 0, 16, 16] }, find("Door")]);"##,
    );
}

#[test]
fn an_entitys_tile_fills_it_as_its_render_mode_says() {
    // The entity is 32 by 64 from (204, 0), and its pivot is its top left.
    for (mode, wanted) in [
        ("Stretch", "010302 010f0f"),
        ("FitInside", "010304 000000"),
        ("Cover", "010102 01070f"),
        ("Repeat", "010609 010f0f"),
        ("FullSizeCropped", "010609 000000"),
        ("FullSizeUncropped", "010609 000000"),
        ("NineSlice", "010609 010f0f"),
    ] {
        changed(&[("/defs/entities/1/tileRenderMode", mode.into())]).holds(&format!(
            r#"assert_eq([pixel(210, 9), pixel(235, 63)].map(|c| c.sub_string(1)).join(" "), "{wanted}");"#
        ));
    }
    changed(&[("/defs/entities/1/tileRenderMode", "NineSlice".into())])
        .holds(r##"assert_eq(pixel(217, 12), "#010502");"##);
}

#[test]
fn a_level_knows_its_fields_and_neighbours_in_every_layout() {
    let neighbour = |direction: &str, x: i64, y: i64| {
        format!(
            r#"assert_eq(level.map_info().neighbours, [#{{ map: "w.ldtk#Sky", direction: "{direction}", x: {x}, y: {y}, width: 64, height: 48 }}]);"#
        )
    };
    changed(&[]).holds(&neighbour("n", -10, -48)).holds(
        r#"let info = level.map_info();
        assert_eq([info.name, info.world_x, info.properties], ["Cave", 100, #{ music: "tunes/a.ogg" }]);"#,
    );
    changed(&[("/worldLayout", "LinearHorizontal".into())]).holds(&neighbour("e", 60, 0));
    let worlds = json!([
        { "identifier": "One", "worldLayout": "LinearVertical", "levels": world()["levels"] },
        { "identifier": "Two", "levels": [cave()] },
    ]);
    changed(&[("/levels", json!([])), ("/worlds", worlds)])
        .holds(&neighbour("s", 0, 32))
        .holds(r#"level.map = "w.ldtk#Two/Cave"; assert_eq(level.map_info().world, "Two");"#);
}

#[test]
fn parallax_moves_a_layer_about_the_levels_middle_or_shrinks_it_towards_the_views() {
    let far = |is_scaled: bool| {
        let definition = "/defs/layers/0";
        changed(&[
            (&format!("{definition}/parallaxFactorX"), 0.5.into()),
            (&format!("{definition}/parallaxFactorY"), 0.5.into()),
            (&format!("{definition}/parallaxScaling"), is_scaled.into()),
            ("/levels/0/layerInstances/1/entityInstances", json!([])),
        ])
    };
    // The view's middle is (160, 90), the level's (30, 16), and the tile is at (48, 16).
    far(false).holds(r##"assert_eq([pixel(112, 53), pixel(113, 53), pixel(128, 68)], ["#000000", "#020000", "#020f0f"]);"##);
    far(true).holds(r##"assert_eq([pixel(103, 53), pixel(104, 53), pixel(111, 60), pixel(112, 60)], ["#000000", "#020101", "#020f0f", "#000000"]);"##);
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeated_inside_its_level() {
    let sky = |place: Json, how: &str| {
        let level = json!({ "identifier": "Sky", "pxWid": 100, "pxHei": 40, "__bgColor": "#102030", "bgRelPath": "sheet.png", "bgPos": how, "__bgPos": place, "layerInstances": [] });
        changed(&[("/levels", json!([level]))])
    };
    sky(json!({ "topLeftPx": [10, 0], "scale": [2, 2], "cropRect": [16, 4, 32, 12] }), "Cover")
        .holds(r##"assert_eq([pixel(9, 0), pixel(10, 0), pixel(73, 23), pixel(74, 23)], ["#102030", "#020004", "#030f0f", "#102030"]);"##);
    sky(Json::Null, "Repeat").holds(
        r##"assert_eq([pixel(99, 39), pixel(100, 39), pixel(99, 40)], ["#030307", "#102030", "#102030"]);"##,
    );
}

#[test]
fn a_level_in_its_own_file_with_an_aseprite_tileset_reloads_as_either_changes() {
    let version = |number: i64, picture: Vec<u8>| {
        let tile = json!({ "px": [0, 0], "src": [2 * number, 0] });
        let mut level = cave();
        level["layerInstances"] =
            json!([instance("Front", "Tiles", 1, 2, json!({ "__tilesetDefUid": 9, "gridTiles": [tile] }))]);
        let tileset = json!([{ "uid": 9, "identifier": "A", "relPath": "a.aseprite", "tileGridSize": 2 }]);
        let trial = changed(&[
            ("/levels/0/layerInstances", Json::Null),
            ("/levels/0/externalRelPath", "w/Cave.ldtkl".into()),
            ("/defs/tilesets", tileset),
        ]);
        trial.with("assets/w/Cave.ldtkl", level.to_string()).with("assets/a.aseprite", picture).project()
    };
    let mut host = started(&version(1, aseprite::sliced()), true).unwrap();
    let mut corners = Vec::new();
    for (number, picture) in [(1, aseprite::sliced()), (2, aseprite::sliced()), (2, aseprite::tilemap())] {
        reload(&mut host, &version(number, picture));
        corners.push(crate::step::tests::drawing::frame_of(&mut host).pixels[1] & 0xff_ffff);
    }
    assert_eq!(corners, [0x03_0000, 0x05_0000, 0x03_0303]);
}

#[test]
fn a_mistake_is_named_with_its_cure() {
    let walls = "/levels/0/layerInstances/3";
    for (pointer, value, expected) in [
        ("/levels/0/pxWid", json!("60"), "error: this cannot be read: invalid type: string \"60\""),
        (
            &format!("{walls}/intGridCsv"),
            json!([1]),
            "w.ldtk: error: level `Cave`: layer `Walls`: its `intGridCsv` should hold 8",
        ),
        (&format!("{walls}/intGridCsv"), json!([7, 0, 0, 0, 0, 0, 0, 0]), "does not define its value 7"),
        (
            &format!("{walls}/autoLayerTiles/0/src"),
            json!([64, 0]),
            "warning: layer `Walls`: tiles whose `src` is outside",
        ),
        (
            "/levels/0/layerInstances/1/entityInstances/0/fieldInstances/0/__value",
            json!("2"),
            "the field `speed` cannot be \"2\"",
        ),
        ("/defs/tilesets/0/relPath", json!("shet.png"), "did you mean `sheet.png`?"),
        (
            "/defs/tilesets/0/pxWid",
            json!(48),
            "warning: the picture of the tileset `Sheet` is no longer its `pxWid`",
        ),
        ("/defs/tilesets/0/relPath", Json::Null, "warning: the tileset `Sheet` has no picture"),
    ] {
        changed(&[(pointer, value)]).finds(&[expected]);
    }
    Trial::new("w.ldtk#Cav", world(), "", "").finds(&["did you mean `Cave`?"]);
    Trial::new("Cave.ldtkl", cave(), "", "").finds(&["this is one level of an LDtk project"]);
}
