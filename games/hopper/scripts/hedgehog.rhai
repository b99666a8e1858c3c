// Rolls at a hopper that it sees ahead, and then lies dizzy: the one time that it can be stomped.
const SIGHT = 80;
const WALK_SPEED = 18;
const ROLL_SPEED = 110;
const WARNING = 0.4; // seconds, as are the next two
const ROLL = 1.0;
const REST = 1.6;

fn init() {
    loop {
        act("default", WALK_SPEED);
        while raycast(this.x, this.y, SIGHT * this.way, 0, "hopper") == () { wait(); }
        act("bristle", 0);
        play_sound("bristle");
        wait(WARNING);
        act("roll", ROLL_SPEED);
        wait(ROLL);
        act("dizzy", 0);
        wait(REST);
    }
}

fn act(animation, speed) {
    this.animation = animation;
    this.speed = speed;
    this.is_spiny = animation != "dizzy";
}

fn late_update(dt) {
    if this.animation == "roll" && step_number() % 3 == 0 { emit("dust", this.x, this.y + 5, 1); }
}
