// Turns the sky red while a block overlaps the person, and counts the steps in between.
let is_hit = false;

fn late_update(dt) {
    let was_hit = this.is_hit;
    this.is_hit = find_all("block").some(|block| this.overlaps(block));
    set_background(if this.is_hit { "red" } else { "cornflowerblue" });
    if this.is_hit && !was_hit { flinch(); }
    game.untouched = if this.is_hit { 0 } else { game.untouched + 1 };
}

fn flinch() {
    broadcast("touched");
    this.flash("white", 0.1);
    emit("stars", this.x, this.bounds().top, 8);
    camera.shake(6, 0.3);
    play_sound("hit.wav");
}
