// Turns the sky red while a block overlaps the person, and counts the steps in between.
let is_hit = false;
let has_cheered = false;

fn init() {
    game.best = load("best", 0);
}

fn update(dt) {
    if !triggered("switch") { return; }
    game.collider = if game.collider == "box" { "pixels" } else { "box" };
    this.collider = game.collider;
    for block in find_all("block") { block.collider = game.collider; }
    play_sound("switch.wav");
}

fn late_update(dt) {
    let was_hit = this.is_hit;
    this.is_hit = false;
    for block in find_all("block") { this.is_hit = this.is_hit || this.overlaps(block); }
    set_background(if this.is_hit { "red" } else { "cornflowerblue" });

    if !this.is_hit { return survive(); }
    if !was_hit { play_sound("hit.wav"); }
    game.untouched = 0;
    this.has_cheered = false;
}

fn survive() {
    game.untouched += 1;
    if game.untouched <= game.best { return; }
    if !this.has_cheered && game.best > 0 { play_sound("best.wav"); }
    this.has_cheered = true;
    game.best = game.untouched;
    // Saved at once, because the player may leave at any time.
    save("best", game.best);
}
