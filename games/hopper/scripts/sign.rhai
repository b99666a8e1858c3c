// Where the hopper comes back to after any harm. Its collider is tall, so that no jump misses it.
const TILE = 16;

fn on_collision(hopper) {
    let foot = vec2(this.x, this.bounds().bottom - TILE);
    if hopper.home == foot { return; }
    hopper.home = foot;
    emit("sparkle", foot.x, foot.y + 4, 14);
    play_sound("sign");
}
