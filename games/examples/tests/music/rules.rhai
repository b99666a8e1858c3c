// Four tracks start together, keep time with each other, and can be muted.
import "music" as music;

fn test_every_track_starts_at_once_with_its_own_instrument() {
    step();
    assert_eq(sounds_played().map(|notes| notes.split()[1]), ["@lead", "@pluck", "@bass", "@drums"]);
}

fn test_every_track_is_whole_bars_that_fit_the_tune() {
    assert_eq(music::TRACKS.map(|track| track.notes.split().len()), [64, 32, 32, 16]);
}

fn test_higher_notes_are_drawn_higher() {
    assert_eq(["<b>", "c", "g", "b", ">c<"].map(|word| music::degree(word)), [-1, 0, 4, 6, 7]);
}

fn test_a_note_lights_up_as_it_sounds() {
    // At 150 beats a minute an eighth is 12 steps. The second of the drums is an `e`, 18 down the fourth lane.
    step(11);
    assert_eq(pixel(music::NOW + 10, 3 * 42 + 19), music::TRACKS[3].color);
    step();
    assert_eq(pixel(music::NOW + 10, 3 * 42 + 19), "#ffffff");
}

fn test_a_number_mutes_its_track_and_brings_it_back() {
    // The note that is coming up in the fourth lane.
    let color = || pixel(music::NOW + 20, 3 * 42 + 19);
    tap("4");
    step(2);
    assert_eq(color.call(), "#4d5266");
    tap("4");
    step(2);
    assert_eq(color.call(), music::TRACKS[3].color);
}
