// Shapes, the pen, canvases, fonts, order and zoom.
import "stage" as stage;

fn test_shapes() {
    change_scene("shapes");
    step();
    assert_eq([pixel(100, 70), pixel(101, 70), pixel(101, 71)], [stage::RED, stage::BACKGROUND, stage::GREEN]);
    screenshot("shapes");
}

fn test_the_pen() {
    change_scene("pen");
    step();
    // #aa5500 over #555555, in each blend.
    assert_eq([10, 30, 50, 70].map(|x| pixel(x, 16)), ["#aa5500", "#ffaa55", "#391c00", stage::BACKGROUND]);
    assert_eq([pixel(100, 40), get_pixel("board", 0, 0)], ["#ff55aa", ()]);
    screenshot("pen");
}

fn test_parts_panels_and_perspective() {
    change_scene("pictures");
    step();
    screenshot("pictures");
}

fn test_fonts() {
    change_scene("lettering");
    step();
    for form in ["text", "xml", "binary"] {
        let font = #{ font: `fonts/${form}.fnt`, size: 6, outline: 0, shadow: 0, reveal: 1 };
        assert_eq([text_width("FA", font), text_height("FA", font)], [5 - 1 + 4, 6]);
    }
    assert_eq(["tiny", "chunky"].map(|font| text_height("A", #{ font: font })), [6, 10]);
    screenshot("lettering");

    let label = find("label");
    label.set_outline();
    label.set_shadow();
    label.reveal();
    step();
    screenshot("plain_label");
}

fn test_canvases_keep_their_paint() {
    make_canvas("clear", 4, 2);
    make_canvas("wreck", "imp");
    make_canvas("plan", "maze");
    draw_to("wreck");
    flood_fill(0, 0, 11);
    draw_to("copy");
    set_clip(0, 0, 1, 1);
    fill_canvas();
    change_scene("empty");
    step();
    assert_eq([get_pixel("clear", 0, 0), get_pixel("plan", 12, 4)], [(), stage::RED]);
    assert_eq(["imp", "wreck", "copy"].map(|name| get_pixel(name, 0, 0)), [stage::RED, stage::GREEN, ()]);
    assert_eq(get_pixel("copy", 3, 0), stage::RED);
}

fn test_paint_collides() {
    let ground = create("imp", 0, 0, #{ sprite: "board", pivot: [0, 0], collider: "pixels" });
    draw_to("board");
    fill_rect(0, 4, 16, 4, 7);
    assert_eq([ground.width, entities_at(2.5, 2.5), entities_at(2.5, 5.5)], [8, [], [ground]]);
}

fn test_an_entity_has_looks_of_its_own() {
    let tiles = [10, 20, 30].map(|x| create("red", x, 10));
    tiles[0].set_blend("add");
    tiles[1].set_recolor([[8, 12]]);
    tiles[2].flash(11, 0.1);
    step();
    assert_eq([10, 20, 30].map(|x| pixel(x, 10)), ["#ff0055", stage::BLUE, stage::GREEN]);
    tiles[1].set_recolor();
    set_screen_recolor([[8, 7]]);
    step(6);
    assert_eq([20, 30].map(|x| pixel(x, 10)), [stage::WHITE, stage::WHITE]);
    set_screen_recolor();
    step();
    assert_eq(pixel(20, 10), stage::RED);
}

fn test_an_animation_can_start_again() {
    let tile = create("red", 10, 10, #{ animation: "cycle" });
    step(12);
    assert_eq(tile.frame, 2);
    tile.play_animation("cycle");
    assert_eq(tile.frame, 0);
}

fn test_the_lower_is_in_front_where_they_are_sorted() {
    change_scene("sorted");
    step();
    assert_eq([pixel(10, 11), pixel(30, 11)], [stage::RED, stage::GREEN]);
    change_scene("unsorted");
    step();
    assert_eq(pixel(10, 11), stage::GREEN);
    for tile in find_all("red") { tile.set_y_sort(true); }
    step();
    assert_eq(pixel(10, 11), stage::RED);
}

fn test_zoom_magnifies_about_the_middle() {
    create("red", 90, 60);
    camera.zoom = 2;
    step();
    assert_eq([camera.x, camera.y, camera.to_screen(vec2(90, 60))], [40, 30, vec2(100, 60)]);
    assert_eq([pixel(107, 60), pixel(108, 60)], [stage::RED, stage::BACKGROUND]);
}
