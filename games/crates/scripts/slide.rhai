// Is in the next cell at once, while its picture glides after it.
const CELL = 20;
const SECONDS = 0.09;

fn slide(way) {
    this.x += way.x * CELL;
    this.y += way.y * CELL;
    let middle = vec2(CELL, CELL) / 2;
    this.pivot = middle + vec2(if this.flip_x { -way.x } else { way.x }, way.y) * CELL;
    this.tween(#{ pivot: middle }, SECONDS);
}
