// Is in the next cell at once, while its picture glides after it.
const CELL = 20;
const SECONDS = 0.09;
const RECOIL = 3; // pixels

fn slide(way) {
    this.x += way.x * CELL;
    this.y += way.y * CELL;
    glide_from(way * -CELL);
}

// For a step that cannot be taken.
fn recoil(way) {
    glide_from(way * RECOIL);
}

fn glide_from(offset) {
    let middle = vec2(CELL, CELL) / 2;
    this.pivot = middle - vec2(if this.flip_x { -offset.x } else { offset.x }, offset.y);
    this.tween(#{ pivot: middle }, SECONDS);
}
