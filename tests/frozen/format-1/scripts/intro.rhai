fn update(dt) {
    if triggered("r") { reset_game(); }
    if triggered("fire") { change_scene("play"); }
}
