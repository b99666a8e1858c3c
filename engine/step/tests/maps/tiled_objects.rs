use serde_json::json;

use super::{Trial, layer, sheet, tmx};
use crate::step::tests::{play, reload, started};

const SHAPES: &str = "<objectgroup name='things' offsetx='100'>
    <object id='1' type='zone' x='0' y='16'><polygon points='0,0 32,-16 32,0'/></object>
    <object id='2' type='zone' x='0' y='40' width='40' height='20'><ellipse/></object>
    <object id='3' type='zone' x='0' y='70' width='40' height='20'><capsule/></object>
    <object id='4' type='zone' x='50' y='0' rotation='90'><polyline points='0,0 20,0 20,-30'/></object>
    <object id='5' type='zone' x='90' y='5'><point/></object>
    <object id='6' name='patrol' x='1' y='2'><polyline points='0,0 10,5'/></object>
    <object id='7' type='guard' x='0' y='99'><properties><property name='route' type='object' value='6'/></properties></object>
    </objectgroup>";

/// A map with every kind of object, for damaging.
pub fn sample() -> String {
    let tile = "<tile id='0'><objectgroup><object x='1' y='2'><polygon points='0,0 9,1 3,7'/></object></objectgroup></tile>";
    let pictured = "<objectgroup mode='screen'><object id='9' type='a' gid='2' x='3' y='9' width='5' height='7'/></objectgroup>";
    tmx(tile, &[&layer("", &[1]), SHAPES, pictured].concat())
}

#[test]
fn objects_collide_as_their_shapes_and_scripts_can_read_those() {
    let tables = "prototype.zone.collider = 'box'\nprototype.guard = {}";
    Trial::new("m.tmx", tmx("", SHAPES), tables, "").finds(&[]).holds(
        r#"let zones = find_all("zone");
        assert_eq([entities_at(125, 12), entities_at(105, 4)], [[zones[0]], []]);
        // The ellipse is 20 by 10 about (120, 50), and the capsule has ends of radius 10.
        assert_near(raycast(130, 30, 0, 20).y, 50 - 10 * sqrt(0.75), 0.1);
        assert_near(raycast(130, 65, 0, 20).y, 70, 0.001);
        assert_near(raycast(134, 65, 0, 20).y, 80 - sqrt(84.0), 0.1);
        // The line runs down from (150, 0), and then right. What it bends round is open.
        assert_near(raycast(170, 0, 0, 50).y, 20, 0.001);
        assert_eq([entities_at(155, 15), zones[3].collider.keys()], [[], ["polyline"]]);
        assert_eq(zones.map(|zone| zone.object_info().shape), ["polygon", "ellipse", "capsule", "polyline", "point"]);
        assert_eq(zones[3].object_info().points, [vec2(150, 0), vec2(150, 20), vec2(180, 20)]);
        assert_eq([zones[4].x, zones[4].object_info().points], [190, [vec2(190, 5)]]);

        let route = level.objects(find("guard").route)[0];
        assert_eq([route.name, route.points, route.entity], ["patrol", [vec2(101, 2), vec2(111, 7)], ()]);
        assert_eq(["patrol", "zone", "things", "other"].map(|key| level.objects(key).len()), [1, 5, 7, 0]);
        assert_eq([level.objects(7)[0].entity, level.object_info()], [find("guard"), ()]);
        level.x += 1000;
        assert_eq(level.objects("patrol")[0].points[0], vec2(1101, 2));"#,
    );
}

#[test]
fn a_polygon_that_crosses_itself_collides_by_its_edges_and_is_named() {
    let objects = "<objectgroup><object id='8' type='zone'><polygon points='0,0 20,20 20,0 0,20'/></object></objectgroup>";
    Trial::new("m.tmx", tmx("", objects), "prototype.zone.collider = 'box'", "")
        .finds(&["m.tmx:3:1: warning: object 8: only its edges collide: the polygon crosses itself"])
        .holds(r#"assert_near(raycast(5, -9, 0, 30).y, 5, 0.001); assert_eq(level.objects()[0].points.len(), 4);"#);
}

const DOWNLOADED: &str = "<objectgroup name='things' draworder='index'>
    <object id='1' gid='1' x='0' y='16'/>
    <object id='2' type='Coin' gid='2' x='4' y='16' width='32' height='16'><properties>
        <property name='worth' type='int' value='5'/><property name='text' value='Hello'/></properties></object>
    <object id='3' gid='3' x='20' y='16'/>
    <object id='4' type='way out' x='50' y='50' width='10' height='10'/>
    </objectgroup>";

#[test]
fn a_class_with_no_prototype_is_scenery_in_its_place_and_one_warning_has_the_tables() {
    let map = tmx("", &[DOWNLOADED, &layer("offsety='8'", &[4])].concat());
    Trial::new("m.tmx", &map, "prototype.coin = {}", "")
        .finds(&["has no prototype: `Coin`, `way out`\n  help: to give them behaviours, add to game.toml:
    [prototype.Coin]  # or did you mean `coin`?
    map_picture = true
    [prototype.\"way out\"]"])
        .holds(
            r##"let coin = find("Coin");
            assert_eq([coin.worth, coin.text, coin.prototype, entities_at(55, 55)], [5, "Hello", (), [find("way out")]]);
            // Over the stamp before it, and under the stamp and the layer after it. Its text does not show.
            assert_eq([pixel(3, 0), pixel(6, 0), pixel(21, 0), pixel(6, 8)], ["#010300", "#020100", "#030100", "#040600"]);
            for x in 36..80 { for y in 0..24 { assert_eq(pixel(x, y), "#000000"); } }
            level.show_layer("things", false); coin.layer = 2; step();
            assert_eq(pixel(6, 0), "#000000");
            level.show_layer("things", true); coin.x += 100; step();
            assert_eq([pixel(6, 0), pixel(106, 0)], ["#010600", "#020100"]);
            coin.destroy(); step();
            assert_eq([pixel(106, 0), level.objects(2)[0].entity], ["#000000", ()]);"##,
        );
    let tables = "[prototype.Coin]\nmap_picture = true\n[prototype.'way out']";
    Trial::new("m.tmx", &map, tables, "").finds(&[]).holds(
        r##"assert_eq([pixel(6, 0), find("Coin").width, find("Coin").sprite], ["#020100", 32, "m.tmx#2"]);"##,
    );
}

#[test]
fn scenery_turns_with_its_map_and_a_script_may_name_its_tags_and_fields() {
    let script = r#"fn init() { create("room", 100, 100, #{ map: `m${1}.tmx`, angle: 90 }); find("Coin").send("no"); }
        fn no() { this.worth }"#;
    Trial::new("m.tmx", tmx("", ""), "prototype.room = {}", "{ behaviours = ['main'] }")
        .with("assets/m1.tmx", tmx("", DOWNLOADED))
        .with("scripts/main.rhai", script)
        .finds(&["m1.tmx:5:1: warning: objects are only scenery"])
        .holds(r##"assert_eq([pixel(100, 96), pixel(100, 93), pixel(100, 78)], ["#010300", "#020100", "#030100"]);"##);
}

#[test]
fn a_typed_maps_prototype_must_still_exist() {
    let tables =
        "prototype.coin = {}\nmap.typed = { sprite = 'sheet.png', rows = ['c'], legend.c.prototype = 'con' }";
    Trial::new("typed", "", tables, "").finds(&["error: there is no prototype named `con`"]);
}

#[test]
fn a_property_that_is_named_as_the_engines_never_stops_the_level() {
    for (name, value) in [
        ("map", "cave"),
        ("map", "m.tmx"),
        ("sprite", "wooden"),
        ("width", "3"),
        ("x", "99"),
        ("color", "key one"),
    ] {
        let door = format!(
            "<objectgroup><object type='door'><properties><property name='{name}' value='{value}'/></properties></object></objectgroup>"
        );
        Trial::new("m.tmx", tmx("", &door), "prototype.door = {}", "")
            .finds(&["help: rename the property in the editor"])
            .holds(&format!(r#"let door = find("door"); assert_eq([door.map, door.object_info().properties.{name}], [(), "{value}"]);"#));
    }
}

#[test]
fn file_class_and_list_properties_read_alike_in_xml_and_json() {
    let member = |name, kind, value: serde_json::Value| json!({ "name": name, "type": kind, "value": value });
    let project = json!({ "propertyTypes": [
        { "name": "Loot", "type": "class", "members": [member("gold", "float", 1.into()), member("icon", "file", "".into()), member("rare", "bool", false.into())] },
        { "name": "chest", "type": "class", "members": [member("locked", "bool", true.into()), member("speed", "int", 0.into()), member("vx", "float", 30.into()), member("layer", "int", 0.into())] },
    ] });
    let xml = "<map width='1' height='1' tilewidth='16' tileheight='16'><objectgroup><object type='chest'><properties>
        <property name='frame' type='int' value='2'/><property name='sprite' type='file' value='../sheet.png'/>
        <property name='loot' type='class' propertytype='Loot'><properties>
            <property name='gold' type='float' value='7'/><property name='icon' type='file' value='x/a.png'/></properties></property>
        <property name='stops' type='list'><item type='int' value='10'/><item type='list'><item type='color' value='#ff010203'/></item></property>
        </properties></object></objectgroup></map>";
    let inner = json!([{ "type": "color", "value": "#ff010203" }]);
    let properties = json!([
        member("frame", "int", 2.into()),
        member("sprite", "file", "../sheet.png".into()),
        { "name": "loot", "type": "class", "propertytype": "Loot", "value": { "gold": 7, "icon": "x/a.png" } },
        member("stops", "list", json!([{ "type": "int", "value": 10 }, { "type": "list", "value": inner }])),
    ]);
    let json = json!({ "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
        "layers": [{ "type": "objectgroup", "objects": [{ "type": "chest", "properties": properties }] }] });
    for map in [xml.to_owned(), json.to_string()] {
        let tables =
            "prototype.chest = { layer = 3, fields.speed = 50 }\nsprite.'sheet.png'.frame_size = [16, 16]";
        let trial = Trial::new("maps/m", map, tables, "");
        trial.finds(&["the `propertytype` Loot is not known", "a field named `speed`"]);
        trial.with("a.tiled-project", project.to_string()).finds(&["a field named `speed`"]).holds(
            r##"let chest = find("chest");
            assert_eq([chest.sprite, chest.frame, chest.stops, chest.locked, chest.speed], ["sheet.png", 2, [10, ["#010203"]], true, 50]);
            assert_eq([chest.vx, chest.layer], [30, 3]);
            assert_eq([chest.loot, type_of(chest.loot.gold)], [#{ gold: 7.0, icon: "maps/x/a.png", rare: false }, "f64"]);"##,
        );
    }
}

#[test]
fn what_the_editor_shows_and_the_game_does_not_is_named() {
    let objects = "<objectgroup><object id='1' name='title'><text>Hi</text></object><object id='2' type='foe' visible='0'/></objectgroup>";
    Trial::new("m.tmx", tmx("", objects), "prototype.foe.sprite = 'sheet.png'", "")
        .finds(&["`text` objects are not drawn", "object 2: `visible` is off"])
        .holds(r#"assert_eq(level.objects("title")[0].text, "Hi");"#);
}

#[test]
fn scenery_follows_its_tileset_and_an_object_its_redrawn_path() {
    let before = Trial::new("m.tmx", tmx("", &[SHAPES, DOWNLOADED].concat()), "", "");
    let mut host = started(&before.project(), true).unwrap();
    let mut repainted = image::load_from_memory(&sheet()).unwrap().into_rgba8();
    repainted.put_pixel(17, 0, [9, 9, 9, 255].into());
    let pixels = Vec::from_iter(repainted.pixels().map(|pixel| pixel.0));
    let after = before
        .with("assets/m.tmx", tmx("", &[SHAPES, DOWNLOADED].concat()).replace("32,-16", "32,-8"))
        .with("assets/sheet.png", crate::assets::tests::encoded(image::ImageFormat::Png, 64, &pixels));
    reload(&mut host, &after.project());
    play(&mut host, 1);
    let asked = r#"[get_pixel(find("Coin").sprite, 1, 0), find("zone").object_info().points[1].y]"#;
    assert_eq!(host.evaluate(asked, None).unwrap(), r##"["#090909", 8.0]"##);
}
