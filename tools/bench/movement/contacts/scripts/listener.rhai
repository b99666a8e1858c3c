let total = 0.0;

fn on_collision_stay(other, hit) {
    this.total += hit.depth;
}
