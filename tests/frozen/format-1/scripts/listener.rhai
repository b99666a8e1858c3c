import "notes" as notes;

fn on_collision(other, hit) { notes::note([step_number(), other.prototype, hit]); }
fn on_collision_stay(other) { notes::tally(`stay ${[this.on_floor, this.on_wall, this.on_ceiling]}`); }
fn on_collision_end(other) { notes::tally("end"); }
fn on_animation_end(name) { notes::tally(name); }
fn on_destroy() { notes::note([this.alive, this.x, this.y, this.width, this.height]); }
fn on_reload() { notes::tally("reload"); }
fn ping(amount) { amount + this.x }
