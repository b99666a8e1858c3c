// Sets off a bomb when its key is triggered, and is safe while the blast spreads.
const MOST_BOMBS = 4;
const SAFE_SECONDS = 1.5;

let bomb_key = "bomb";
let bombs = 2;

fn update(dt) {
    if !triggered(this.bomb_key) || this.bombs == 0 { return; }
    this.bombs -= 1;
    this.send("keep_safe", SAFE_SECONDS);
    create("blast", this.x, this.y);
}

fn gain_bomb() {
    this.bombs = min(this.bombs + 1, MOST_BOMBS);
}
