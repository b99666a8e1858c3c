// Freezes, slow motion, transitions, and the input that goes with them.
import "stage" as stage;

fn test_a_freeze_stops_play_and_keeps_a_press() {
    let waiter = create("waiter", 0, 0);
    let exempt = create("waiter", 0, 0, #{ run_when_paused: true });
    step();
    let before = [waiter.seconds, exempt.seconds];
    freeze(0.1);
    tap("fire");
    step(8);
    assert_eq([waiter.seconds - before[0], exempt.seconds - before[1], waiter.presses], [0.06, 0.16, 1]);
}

fn test_slow_motion_scales_time_and_movement() {
    let imp = create("imp", 0, 0);
    set_time_scale(0.5);
    step();
    let before = time();
    imp.vx = 100;
    step(10);
    assert_eq([time_scale(), time() - before, imp.x], [0.5, 0.1, 10]);
}

fn test_the_camera_and_particles_can_play_through_a_pause() {
    set_paused(true);
    camera.run_when_paused = true;
    camera.tween(#{ x: 10, y: 20 }, 0.1);
    emit("spark", 50, 50, 1);
    step(10);
    assert_eq([camera.x, camera.y, pixel(50, 30)], [10, 20, stage::WHITE]);
}

fn test_transitions_change_the_scene_halfway() {
    for transition in ["fade", "wipe", "iris", "dither"] {
        change_scene("sorted");
        step();
        change_scene("empty", #{ transition: transition, seconds: 0.4, color: 9 });
        step(6);
        screenshot(transition);
        assert_eq(scene_name(), "sorted");
        step(6);
        assert_eq(scene_name(), "empty");
        step(10);
    }
}

fn test_an_action_can_be_bound_again() {
    assert_eq([actions(), last_key()], [["fire", "settings"], ()]);
    bind("fire", ["k", "pad_y"]);
    press("k");
    step();
    assert_eq([bindings("fire"), last_key(), pressed("fire")], [["k", "pad_y"], "k", true]);
    bind("fire", ());
    assert_eq(bindings("fire"), ["x", "pad_x"]);
}

fn test_fullscreen_is_granted_in_the_next_step() {
    set_fullscreen(true);
    assert(!fullscreen());
    step();
    assert(fullscreen());
}
