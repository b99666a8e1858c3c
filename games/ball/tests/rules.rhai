fn click(x, y) {
    move_mouse(x, y);
    tap("mouse_left");
    step(2);
}

fn place() {
    let ball = find("ball");
    [ball.x, ball.y]
}

fn test_the_ball_starts_in_the_corner_on_cornflower_blue() {
    assert_eq(find("ball").bounds(), #{ left: 0, top: 0, right: 64, bottom: 64 });
    assert_eq([screen_width(), screen_height(), pixel(799, 479)], [800, 480, "#6495ed"]);
}

fn test_it_sets_off_on_release_at_5_px_a_step() {
    move_mouse(332, 432);
    press("mouse_left");
    step(10);
    assert_eq(place(), [32, 32]);
    release("mouse_left");
    step(10);
    assert_eq(place(), [62, 72]);
}

fn test_a_new_click_turns_it_at_once() {
    click(700, 32);
    step(8);
    click(82, 400);
    assert_eq(place(), [82, 37]);
}

fn test_it_stops_exactly_in_the_step_that_would_have_passed_the_target() {
    let ball = find("ball");
    for speed in [7, 300, 1234.5, 1e9] {
        ball.x = 32;
        ball.y = 32;
        ball.speed = speed;
        click(62, 72);
        let steps = 1;
        while place() != [62.0, 72.0] {
            assert(ball.x < 62 && ball.y < 72, "it overshot");
            step();
            steps += 1;
        }
        assert_eq(steps, ceiling(50 * 60.0 / speed));
        step(5);
        assert(place() == [62.0, 72.0], "it trembles");
    }
}

fn test_a_click_on_its_own_position_changes_nothing() {
    click(32, 32);
    step(3);
    assert_eq([place(), find("ball").angle, sounds_played()], [[32, 32], 0, []]);
}

fn test_a_release_outside_the_window_is_passed_over() {
    click(-1, 100);
    click(800, 100);
    assert_eq(place(), [32, 32]);
}
