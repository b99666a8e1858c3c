// Bars that rise across a doorway until its room's trial is passed.
let is_shut = false;

fn init() {
    this.frame = if this.is_shut { 3 } else { 0 };
    this.send("set_solid", this.is_shut);
}

fn shut() { set_shut(true); }
fn on_solved() { set_shut(false); }

fn set_shut(is_shut) {
    if is_shut == this.is_shut { return; }
    this.is_shut = is_shut;
    this.send("set_solid", is_shut);
    this.animation = if is_shut { "shut" } else { "open" };
    emit("dust", this.x, this.y + 4, 5);
    if !sound_playing("gate") { play_sound("gate"); }
}
