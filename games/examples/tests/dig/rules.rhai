// The painted ground is solid, and a shot takes a round bite out of both.
import "dig" as dig;

fn surface(x) { raycast(x, 0, 0, 180, "ground").y }

fn test_the_ground_is_solid_exactly_where_it_is_painted() {
    for x in range(10, 320, 50) {
        let top = surface(x + 0.5);
        assert_eq(get_pixel("ground", x, top - 1), ());
        assert_eq(get_pixel("ground", x, top), "#68cf4e");
    }
}

fn test_the_hero_lands_on_it() {
    step(28);
    assert(find("ground").hero.on_floor);
}

fn test_a_shot_digs_a_crater_that_the_hero_drops_into() {
    let top = surface(160);
    move_mouse(160, 179);
    tap("mouse_left");
    step(15);
    assert_near(surface(160), top + dig::CRATER, 2);
    assert_eq(get_pixel("ground", 160, top + 5), ());
    assert_eq(sounds_played(), ["explosion.wav"]);
    step(15);
    assert(find("ground").hero.bounds().bottom > top + 8, "the hero is in the crater");
}

fn test_a_fall_through_the_bottom_brings_the_ground_back() {
    let top = surface(160);
    draw_to("ground");
    fill_canvas();
    let hero = find("ground").hero;
    hero.y = 250;
    step(2);
    assert_eq(surface(160), top);
}
