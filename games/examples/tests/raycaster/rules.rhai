// Rays find the nearest wall, and walls stop the player.
import "raycaster" as raycaster;

fn test_a_ray_along_a_corridor_reaches_its_end() {
    let hit = raycaster::cast(vec2(1.5, 3.5), vec2(1, 0));
    assert_eq(hit, #{ distance: 10.5, is_side: true, tint: raycaster::TINTS.b });
}

fn test_a_slanting_ray_meets_the_end_of_a_pillar() {
    // It crosses x = 3 at y = 3.25, and y = 3 at x = 3.5, under the pillar in column 3.
    let hit = raycaster::cast(vec2(2.5, 3.5), vec2(1, -0.5));
    assert_eq(hit, #{ distance: 1.0, is_side: false, tint: raycaster::TINTS.y });
}

fn test_a_wall_is_as_tall_as_its_distance_says() {
    step();
    // The far wall is 9.8 cells away, so it is 200 / 9.8 pixels tall: rows 80 to 99. Above it the sky is red.
    let is_blue = |color| color.sub_string(5, 2) > color.sub_string(1, 2);
    assert(is_blue.call(pixel(160, 81)), "the wall reaches this row");
    assert(!is_blue.call(pixel(160, 78)), "this row is sky");
}

fn test_backing_into_a_wall_stops() {
    let row = || [0, 1, 2, 3, 4, 5, 6, 7].map(|index| pixel(40 * index, 150));
    press("down");
    step();
    let at_first = row.call();
    // The wall behind is 1.2 cells away, and 30 steps would go 1.25.
    step(30);
    let at_the_wall = row.call();
    step(5);
    assert(at_first != at_the_wall, "it has moved");
    assert_eq(row.call(), at_the_wall);
}
