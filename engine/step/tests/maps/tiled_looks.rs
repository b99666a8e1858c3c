use image::ImageFormat;
use serde_json::json;

use super::{Trial, layer, tmx};
use crate::assets::tests::{aseprite::blended, encoded};

#[test]
fn tile_objects_and_offsets_are_rounded_and_objects_have_their_opacity() {
    let objects = "<objectgroup><object gid='1' x='4.67' y='16'/><object gid='2147483650' x='30.5' y='16.4'/>
        <object gid='4' x='60' y='16' width='0' height='0' opacity='0.5'/></objectgroup>";
    let layers = layer("offsetx='0.6' y='2'", &[3]) + objects;
    Trial::new("m.tmx", tmx("", &layers), "", "").finds(&[]).holds(
        r##"assert_eq([pixel(4, 0), pixel(5, 0), pixel(30, 0), pixel(31, 0)], ["#000000", "#010000", "#000000", "#020f00"]);
        assert_eq([pixel(68, 12), pixel(0, 32), pixel(1, 32)], ["#020406", "#000000", "#030000"]);"##,
    );
}

#[test]
fn tiles_can_be_drawn_at_the_grids_size_stretched_or_in_proportion() {
    let fitted = |attributes: &str| {
        let objects = "<objectgroup><object gid='2' x='100' y='32' width='64' height='32'/></objectgroup>";
        let map = tmx("", &(layer("", &[1]) + objects))
            .replacen("tilewidth='16' tileheight='16'", "tilewidth='64' tileheight='32'", 1)
            .replace("name='t'", &format!("tilerendersize='grid' {attributes}"));
        Trial::new("m.tmx", map, "", "")
    };
    fitted("").holds(
        r##"assert_eq([pixel(0, 0), pixel(63, 31), pixel(104, 2)], ["#010000", "#010f0f", "#020101"]);"##,
    );
    fitted("fillmode='preserve-aspect-fit'").holds(
        r##"assert_eq([pixel(15, 0), pixel(16, 0), pixel(47, 31), pixel(48, 31)], ["#000000", "#010000", "#010f0f", "#000000"]);
        assert_eq([pixel(115, 0), pixel(118, 2)], ["#000000", "#020101"]);"##,
    );
}

#[test]
fn a_layers_blend_mode_follows_the_standard() {
    let modes = "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion";
    for ((mode, number), opacity) in
        modes.split(' ').zip(0..).chain([("add", 16)]).zip([1.0, 0.6].into_iter().cycle())
    {
        // Wide enough for vectors, and for the pixels that they leave.
        let glass = encoded(ImageFormat::Png, 19, &[[40, 100, 180, 255]; 19]);
        let layers = format!(
            "<group mode='{mode}'><imagelayer opacity='{opacity}'><image source='glass.png'/></imagelayer></group>"
        );
        let wanted = blended(number, [200, 60, 40], [40, 100, 180], opacity);
        Trial::new("m.tmx", tmx("", &layers), "background = '#c83c28'", "")
            .with("assets/glass.png", glass)
            .holds(&format!(
                r##"for x in [0, 18] {{ for at in 0..3 {{
                assert_near(parse_int(pixel(x, 0).sub_string(1 + 2 * at, 2), 16), {wanted:?}[at], 2);
            }} }}
            assert_eq(pixel(19, 0), "#c83c28");"##
            ));
    }
    Trial::new("m.tmx", tmx("", &layer("mode='sreen'", &[])), "", "").finds(&["did you mean `screen`?"]);
}

#[test]
fn the_json_of_old_tiled_has_its_properties_animations_and_shapes() {
    let triangle = json!([{ "x": 0, "y": 0 }, { "x": 16, "y": 16 }, { "x": 0, "y": 16 }]);
    let map = json!({
        "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": { "gravity": 9.5 },
        "tilesets": [{
            "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16,
            "tileproperties": { "0": { "tint": "#80ff0000" }, "3": { "solid": "true" } },
            "tilepropertytypes": { "0": { "tint": "color" } },
            "tiles": { "0": {
                "animation": [{ "tileid": 1, "duration": 100 }, { "tileid": 2, "duration": 100 }],
                "objectgroup": { "type": "objectgroup", "objects": [{ "x": 0, "y": 0, "polygon": triangle }] },
            } },
        }],
        "layers": [
            { "type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 4] },
            { "type": "objectgroup", "objects": [{ "type": "door", "properties": { "to": "cave", "keys": 2 }, "propertytypes": { "keys": "int" } }] },
        ],
    });
    Trial::new("m.json", map, "prototype.door = {}\nmap.'m.json'.tile_shapes = true", "").finds(&[]).holds(
        r##"assert_eq([level.tile_info(1).tint, level.tile_info(4).solid, level.map_info().properties.gravity], ["#ff000080", true, 9.5]);
        assert_eq([find("door").to, find("door").keys, pixel(0, 0)], ["cave", 2, "#020000"]);
        assert_near(raycast(4, -9, 0, 40).y, 4, 0.001);
        step(7);
        assert_eq(pixel(0, 0), "#030000");"##,
    );
}

#[test]
fn a_number_in_quotes_is_read_or_refused() {
    let map = |data: serde_json::Value| {
        let properties =
            json!([{ "name": "solid", "value": "1" }, { "name": "layer", "type": "string", "value": "5" }]);
        let own = [("speed", "50"), ("code", "007"), ("alpha", "0.5")]
            .map(|(name, value)| json!({ "name": name, "value": value }));
        let map = json!({
            "width": "2", "height": "1", "tilewidth": "16", "tileheight": "16",
            "tilesets": [{ "firstgid": 1.0, "image": "sheet.png", "tilewidth": "16", "tileheight": "16" }],
            "layers": [
                { "type": "tilelayer", "name": "a", "width": "2", "height": "1", "data": data, "properties": properties },
                { "type": "objectgroup", "objects": [{ "type": "foe", "x": "40.5", "name": null, "properties": own }] },
            ],
        });
        Trial::new(
            "m.tmj",
            map,
            "prototype.foe.fields = { speed = 1.0, code = '' }",
            "{ sprite = 'sheet.png', layer = 4 }",
        )
    };
    map(json!(["2", 3.0])).holds(
        r##"let foe = find("foe");
        assert_eq([level.tile_at("a", 0, 0), level.tile_at("a", 1, 0), raycast(4, -9, 0, 40).y, pixel(0, 0)], [2, 3, 0, "#020000"]);
        assert_eq([foe.x, foe.speed, foe.code, foe.alpha], [40.5, 50, "007", 0.5]);"##,
    );
    for data in [json!(["2", "x"]), json!([2, 3.5]), json!([2, null]), json!(7)] {
        map(data).finds(&["m.tmj: error: the layer's data is damaged"]);
    }
}

#[test]
fn another_of_tileds_files_is_named_for_what_it_is() {
    for (file, expected) in [
        (
            json!({ "maps": [{ "fileName": "a.tmx" }], "type": "world" }),
            "a Tiled world, which only lists maps, and not a map\n  help: name one of its maps, such as `a.tmx`",
        ),
        (json!({ "patterns": [] }), "a Tiled world"),
        (json!({ "tilecount": 4, "tilewidth": 16, "tileheight": 16 }), "a Tiled tileset"),
        (json!({ "type": "template" }), "a Tiled template"),
    ] {
        Trial::new("a.world", file, "", "").finds(&[expected]);
    }
}

#[test]
fn a_tileset_that_is_missing_is_an_error_only_if_it_is_used() {
    let gone = "<tileset firstgid='3' source='../../gone.tsx'/>
        <tileset firstgid='9'><tile id='0'><image source='lost.png'/></tile><tile id='1'><image source='sheet.png'/></tile>
        <tile id='2'><image source='sheet.png'/><animation><frame tileid='0'/></animation></tile></tileset>";
    let using = |id| Trial::new("m.tmx", tmx("", &[gone, &layer("", &[id])].concat()), "", "");
    using(10)
        .finds(&["warning: tiles that the map does not use are left out: `../../gone.tsx`", "`lost.png`"]);
    using(3).finds(&["m.tmx:3:1: error: `../../gone.tsx` lies outside"]);
    using(9).finds(&["error: there is no file named `lost.png`"]);
    using(11).finds(&["error: there is no file named `lost.png`"]);
    using(12).finds(&["error: tile 12 is in none"]);
    Trial::new("m.tmx", tmx("", "").replace("name='t'", "columns='3'"), "", "").finds(&["has 3 `columns`"]);
}
