// The story goes on by itself, in order, and faster while Space is held.
fn is_speaking() {
    for x in 60..260 { if pixel(x, 158) == palette_colors()[14] { return true; } }
    false
}

fn test_the_alien_speaks_once_the_ship_has_landed_and_it_has_come_up() {
    // The landing takes 0.8 seconds, the pilot's walk 0.3 and the alien's leap 0.3.
    step(48);
    assert_eq(sounds_played(), []);
    step();
    assert_eq(sounds_played(), ["hit.wav"]);
    step(35);
    assert_eq(sounds_played(), ["hit.wav", "jump.wav"]);
    assert(!is_speaking());
    step(15);
    assert(is_speaking());
}

fn test_hurried_the_whole_story_plays_and_starts_again() {
    // It lasts ten seconds, or 150 steps at four times the speed. The iris takes 45 more to close.
    press("space");
    step(150);
    assert_eq(sounds_played(), ["hit.wav", "jump.wav", "coin.wav"]);
    step(70);
    assert_eq(sounds_played()[3], "hit.wav");
}
