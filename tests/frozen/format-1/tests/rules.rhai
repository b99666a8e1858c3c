fn test_the_test_functions() {
    tap("fire");
    step(2);
    press("mouse_left");
    move_mouse(3, 4);
    type_text("é");
    step(30);
    release("mouse_left");
    step();
    assert_eq([game.typed, game.calls.pressed, music_name()], ["é", 30, "tone.wav"]);
    assert("zap" in sounds_played() && !has_quit(), "it zaps, and goes on");
    assert_near(mouse_x(), 3, 0.1);
    assert_eq(pixel(159, 60), "#141e3c");
}
