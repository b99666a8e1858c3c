// Turns green on a goal, and brightens while the keeper stands next to it.
let is_placed = false;

fn init() {
    look_around();
}

fn moved() {
    let was_placed = this.is_placed;
    look_around();
    if this.is_placed && !was_placed { play_sound("placed.wav"); }
}

fn look_around() {
    let level = find("level");
    let cell = level.cell_of(this);
    this.is_placed = level.tile_at("goals", cell[0], cell[1]) != 0;
    this.frame = if this.is_placed { 1 } else { 0 };
    this.color = if find("keeper") in level.next_to(cell[0], cell[1]) { "white" } else { "#d8d8d8" };
}
