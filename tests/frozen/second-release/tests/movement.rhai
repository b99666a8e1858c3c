// Slopes, crushing, crowds, finding, attaching, and the library's behaviours that move.
import "stage" as stage;

fn test_a_walker_stands_on_a_slope_that_is_not_too_steep() {
    stage::level("hill");
    let bodies = ["walker", "slipper", "walker"].map(|name| create(name, 18, 17));
    bodies[2].set_max_slope(());
    step(30);
    assert_eq(bodies.map(|body| body.max_slope()), [50, 30, ()]);
    assert_near(bodies[0].x, 18, 0.01);
    assert_near(bodies[0].y, 18, 0.01);
    assert(bodies[1].x < 15 && bodies[2].x < 15, "the others slide to its foot");
}

fn test_one_way_tiles_can_be_dropped_through() {
    stage::level("hill");
    let bodies = [60, 68].map(|x| create("walker", x, -3));
    step(10);
    assert(bodies[0].drop_through());
    step(15);
    assert_eq([bodies[0].y, bodies[1].y, bodies[0].drop_through()], [22, -2, false]);
    press("down");
    tap("space");
    step(15);
    assert_eq(bodies[1].y, 22);
}

fn test_a_crate_is_crushed_once() {
    change_scene("press");
    step();
    step(20);
    assert_eq(game.crushes, [[22, false]]);
}

fn test_a_crowd_eases_apart() {
    let flock = [49, 51].map(|x| create("sheep", x, 50));
    step(30);
    assert_eq(flock[0].x + flock[1].x, 100);
    assert_near(flock[1].x - flock[0].x, 8, 2);
}

fn test_a_polyline_has_no_inside() {
    create("wire", 0, 20);
    assert_eq([raycast(10, 0, 0, 50).y, entities_at(20, 24)], [25, []]);
}

fn test_the_nearest_come_first() {
    let imps = [30, 10, 20].map(|x| create("imp", x, 0));
    assert_eq([nearest("imp", 0, 0), nearest("foe", 0, 0)], [imps[1], ()]);
    assert_eq(within("imp", 0, 0, 20), [imps[1], imps[2]]);
}

fn test_a_path_goes_round_a_wall() {
    let maze = stage::level("maze");
    let way = [vec2(4, 12), vec2(4, 20), vec2(12, 20), vec2(20, 20), vec2(20, 12)];
    assert_eq([maze.path(way[0], way[4]), maze.path(way[0], vec2(12, 4))], [way, ()]);
    assert_eq(maze.way_toward(way[0], way[4]), vec2(0, 1));
    assert_eq(maze.path(way[1], vec2(12, 28), #{ diagonal: true }), [way[1], vec2(12, 28)]);
    assert_near(maze.way_toward(way[1], vec2(12, 28), #{ diagonal: true }).angle(), -45, 0.001);
}

fn test_children_keep_their_places() {
    let tank = create("tank", 100, 50);
    let gun = find("gun");
    let flag = create("red", 100, 40);
    flag.attach_to(tank);
    tank.flip_x = true;
    tank.y += 5;
    assert_eq([stage::place(gun), stage::place(flag)], [[90, 51], [100, 45]]);
    assert_eq([tank.attached(), gun.attached_to()], [[gun, find("imp"), flag], tank]);
    flag.detach();
    tank.destroy();
    step();
    assert_eq([gun.alive, flag.alive, flag.attached_to()], [false, true, ()]);
}

fn test_top_down_gains_speed_by_its_grip() {
    let stroller = create("stroller", 80, 60);
    step();
    press("left");
    step(2);
    assert_eq([stroller.vx, stroller.flip_x, stroller.facing], [-20, true, vec2(-1, 0)]);
    step(8);
    assert_eq(stroller.vx, -50);
}

fn test_seek_goes_round_a_wall() {
    stage::level("maze");
    create("stroller", 20, 4);
    let seeker = create("seeker", 4, 4);
    step(5);
    assert_eq([seeker.vx, seeker.vy], [0, 50]);
    step(55);
    assert_eq(stage::place(seeker), [20, 4]);
}

// The view is then from 40 to 120 across, and a body is 4 wide.
fn test_the_edges_of_the_screen_follow_the_zoom() {
    camera.zoom = 2;
    let bodies = ["kept", "wrapped", "lost"].map(|name| create(name, 125, 60));
    step(2);
    assert_eq([bodies[0].x, bodies[1].x, bodies[2].alive], [118, 41, false]);
}
