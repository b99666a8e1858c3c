// The flat track is seen in perspective, and the ship keeps to it until it is steered off.
import "road" as road;

const ASPHALT = ["#38345c", "#302c50", "#ffd850"]; // and the line down its middle

fn width_in_row(y) {
    let width = 0;
    for x in range(0, 320, 4) { if pixel(x, y) in ASPHALT { width += 4; } }
    width
}

fn test_the_road_is_painted_all_the_way_round() {
    for degrees in range(0, 360, 5) {
        let at = road::road_at(degrees);
        assert(get_pixel("track", at.x, at.y) in ASPHALT, `there is road at ${degrees} degrees`);
    }
}

fn test_the_road_narrows_towards_the_horizon() {
    step();
    // A road 52 wide, seen from 20 high, is 2.6 pixels wide for each row below the horizon.
    assert_near(width_in_row(road::HORIZON + 20), 52, 8);
    assert_near(width_in_row(road::HORIZON + 40), 104, 8);
}

fn test_the_autopilot_takes_the_bend() {
    for look in 0..6 {
        step(20);
        assert(pixel(160, 166) in ASPHALT, "there is road under the ship");
    }
}

fn test_steering_leaves_the_road() {
    press("right");
    step(50);
    assert_eq(width_in_row(166), 0);
}
