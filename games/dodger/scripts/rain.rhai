// Drops blocks at random, each whole on screen.
const HALF_BLOCK = 20;
let chance = 0.1; // in each step

fn update(dt) {
    if rand() >= this.chance { return; }
    create("block", rand_int(HALF_BLOCK, screen_width() - HALF_BLOCK), -HALF_BLOCK);
}
