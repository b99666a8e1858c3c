// Turns green on a goal and red when stuck in a corner, and brightens while the keeper stands next to it.
const PLAIN = 0;
const GREEN = 1;
const RED = 2;
let is_placed = false;
let is_stuck = false;

fn init() {
    look_around();
}

fn moved() {
    let before = this.frame;
    look_around();
    if this.frame == before { return; }
    if this.is_placed {
        this.flash("white", 0.1);
        emit("glitter", this.x, this.y, 24);
        play_sound("placed.wav");
    } else if this.is_stuck {
        camera.shake(2, 0.2);
        play_sound("stuck");
    }
}

fn look_around() {
    let level = find("level");
    let cell = level.cell_of(this);
    let is_wall = |across, down| level.tile_at("walls", cell[0] + across, cell[1] + down) != 0;
    let is_cornered = (is_wall.call(-1, 0) || is_wall.call(1, 0)) && (is_wall.call(0, -1) || is_wall.call(0, 1));
    this.is_placed = level.tile_at("goals", cell[0], cell[1]) != 0;
    this.is_stuck = is_cornered && !this.is_placed;
    this.frame = if this.is_placed { GREEN } else if this.is_stuck { RED } else { PLAIN };
    this.color = if find("keeper") in level.next_to(cell[0], cell[1]) { "white" } else { "#d8d8d8" };
}
