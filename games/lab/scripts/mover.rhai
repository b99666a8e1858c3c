// Lights up while it overlaps another mover.
let contacts = 0;

fn on_collision(other) {
    if other.solid { return; }
    this.contacts += 1;
    this.frame = 1;
}

fn on_collision_end(other) {
    if other.alive && other.solid { return; }
    this.contacts -= 1;
    if this.contacts == 0 { this.frame = 0; }
}
