// Starts a round when asked.
fn update(dt) {
    if triggered("start") { change_scene("play"); }
}
