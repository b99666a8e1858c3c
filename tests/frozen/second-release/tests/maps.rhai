// Tiled's shapes and objects, LDtk, and typed maps.
import "stage" as stage;

fn named(map, name) { map.objects(name) }

fn test_tiled_tiles_and_lines_are_solid_by_their_shapes() {
    let yard = stage::level("yard.tmx");
    // A brick, a slope and its mirror image, and the line from (40, 40) to (60, 30).
    assert_eq([4, 10, 18, 50].map(|x| stage::ground_at(x)), [8, 14, 10, 35]);
    assert(yard.tile_info(3).one_way);
}

fn test_tiled_objects() {
    let yard = stage::level("yard.tmx");
    let shapes = ["rectangle", "ellipse", "capsule", "polygon", "point", "tile", "tile", "text"];
    assert_eq(named(yard, "things").map(|object| object.shape), shapes);
    assert_eq([yard.objects().len(), named(yard, "zone").len()], [9, 4]);
    assert_eq(named(yard, "words")[0].text, "Keep out");

    let box = named(yard, "box")[0].entity;
    let info = box.object_info();
    assert_eq([info.id, info.name, info.class, info.layer, info.visible], [2, "box", "zone", "things", true]);
    assert_eq([info.x, info.y, info.width, info.height, info.angle], [-2, 24, 8, 4, -90]);
    assert_eq(yard.objects(box.route)[0].points, [vec2(40, 40), vec2(60, 30)]);
    assert_eq([box.loot, box.prices], [#{ gold: 5, cursed: true }, [3, "free"]]);
    assert_eq([box.song, info.properties.tint], ["modules/tune.it", "#ff8000"]);

    // A point in each shape, and then one that is only in its box.
    let points = [[18, 24], [11, 21], [33, 21], [30.5, 20.5], [52, 22], [56, 26]];
    assert_eq(points.map(|at| entities_at(at[0], at[1]).len()), [1, 0, 1, 0, 1, 0]);
    assert_eq([find("sign").width, count("shrub")], [16, 1]);
}

fn test_a_tiled_map_has_properties_and_layers_that_hide() {
    let yard = stage::level("yard.tmx");
    let info = yard.map_info();
    assert_eq([info.class, info.properties.wind], ["outdoors", 1.5]);
    assert_eq([info.layers.walls.properties.damp, info.tilesets.tiles.properties.season], [true, "fall"]);
    create("imp", 100, 10, #{ sprite: "yard.tmx#3" });
    step();
    assert_eq([pixel(4, 12), pixel(100, 10)], ["#ff00ff", stage::BLUE]);
    yard.show_layer("decor", false);
    step();
    assert_eq(pixel(4, 12), stage::RED);
}

fn test_ldtk_tiles() {
    let cave = stage::level("world.ldtk");
    assert_eq([4, 12, 20].map(|x| stage::ground_at(x)), [8, (), 8]);
    assert_eq([cave.tile_at("Walls", 1, 1), cave.tile_at("Front", 3, 1)], [2, 2]);
    assert_eq(cave.tile_info(2, "Walls").class, "ladder");
    assert_eq(cave.tile_info(2, "Front"), #{ class: "", solid: false, one_way: true, tags: ["Ice"], data: "cold" });
}

fn test_ldtk_entities() {
    stage::level("world.ldtk#Cave");
    let lever = find("usable");
    assert_eq([lever.x, lever.y, lever.speed, lever.tint, lever.uses], [12, 5, 2, "#ff8000", 2]);
    assert_eq([lever.patrol, lever.icon], [[vec2(28, 12)], #{ sprite: "tiles.png", source: [8, 0, 8, 8] }]);
    assert_eq(lever.opens, [find("Door"), #{ map: "world.ldtk#Sky", id: "gate" }]);
    assert_eq(named(stage::level("world.ldtk#Sky"), "gate")[0].class, "Door");
}

fn test_ldtk_levels() {
    let info = stage::level("world.ldtk").map_info();
    assert_eq([info.name, info.world, info.world_x, info.world_y, info.depth], ["Cave", "Over", 100, 0, 1]);
    assert_eq(info.properties.song, "modules/tune.xm");
    assert_eq(info.neighbours, [#{ map: "world.ldtk#Sky", direction: "n", x: -8, y: -16, width: 32, height: 16 }]);
    let before = stage::level("world.ldtk#Under/Cave").map_info().neighbours[0];
    assert_eq([before.map, before.direction, before.x], ["world.ldtk#Hall", "w", -32]);
}

fn test_maps_look_as_in_their_editors_and_can_be_turned() {
    create("level", 10, 10, #{ map: "yard.tmx" });
    create("level", 100, 10, #{ map: "world.ldtk" });
    create("level", 100, 40, #{ map: "world.ldtk#Sky" });
    create("level", 80, 80, #{ map: "maze", angle: 90, scale_x: 2, flip_y: true });
    step();
    screenshot("maps");
}

fn test_legend_entries_share_a_frame() {
    let hill = stage::level("hill");
    assert_eq([hill.tile_at("tiles", 0, 3), hill.tile_at("tiles", 7, 0), stage::ground_at(18)], [1, 5, 22]);
}
