// What scripts can ask of sound. The replay's loudness guards what is heard.
fn test_a_playing_is_stopped_by_its_number_its_name_or_with_all() {
    let hums = [0, 1].map(|index| play_sound("hum", #{ looped: true }));
    let tune = play_notes(["c8", "e8"], #{ looped: true });
    step(20);
    stop_sound(hums[0]);
    assert_eq((hums + [tune]).map(|playing| sound_playing(playing)), [false, true, true]);
    stop_sound("hum");
    assert_eq([sound_playing("hum"), sound_playing(tune)], [false, true]);
    stop_sound();
    assert(!sound_playing(tune));
}

fn test_twice_the_pitch_takes_half_the_time() {
    play_sound("hum");
    let tune = play_notes("a8");
    set_sound("hum", #{ pitch: 2 });
    step(10);
    assert_eq([sound_playing("hum"), sound_playing(tune), sounds_played()], [false, true, ["hum", "a8"]]);
}

fn test_music_goes_back_to_where_its_loop_starts() {
    play_music("march");
    step(45);
    assert_near(music_time(), 0.9 - 0.5, 0.021);
}
