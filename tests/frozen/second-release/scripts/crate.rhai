// Notes where it was crushed, and whether by the wall that stands still.
fn on_crush(other) { game.crushes = (game.crushes ?? []) + [[this.x, other.has_tag("anvil")]]; }
