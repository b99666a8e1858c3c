// Switches between the two ways of colliding.
fn update(dt) {
    if !triggered("switch") { return; }
    game.collider = if game.collider == "box" { "pixels" } else { "box" };
    broadcast("collider_switched");
    play_sound("switch.wav");
}
