// The picture stays as it was painted, and only the colours of its water move.
import "palette" as palette;

fn test_water_moves_one_place_along_the_ramp_every_five_steps() {
    step(2);
    let painted = get_pixel("falls", 160, 100);
    let place = palette::WATER.index_of(painted);
    let rock = pixel(20, 100);
    assert(place >= 0, "the middle of the picture is water");
    assert_eq(pixel(160, 100), painted);
    step(5);
    assert_eq(pixel(160, 100), palette::WATER[(place + 7) % 8]);
    assert_eq(get_pixel("falls", 160, 100), painted);
    assert_eq(pixel(20, 100), rock);
}

fn test_space_turns_water_to_lava() {
    tap("space");
    step(2);
    assert_eq(pixel(160, 100), palette::LAVA[palette::WATER.index_of(get_pixel("falls", 160, 100))]);
}
