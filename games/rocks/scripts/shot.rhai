// Shatters the first hazard on its path. An aimed shot that misses ends the streak.
const TAIL_TIME = 0.016;
let is_aimed = true;
let has_hit = false;
let has_moved = false;

fn update(dt) {
    this.has_moved = true;
}

fn on_collision(hazard, hit) {
    this.has_hit = true;
    hazard.send("shatter", vec2(-hit.normal_x, -hit.normal_y));
    game.streak += 1;
    this.destroy();
}

fn on_destroy() {
    if this.is_aimed && !this.has_hit { game.streak = 0; }
}

fn draw() {
    if !this.has_moved { return fill_circle(this.x, this.y, 5, "#fff0b0"); }
    draw_line(this.x - this.vx * TAIL_TIME, this.y - this.vy * TAIL_TIME, this.x, this.y, "#ffd060");
    fill_circle(this.x, this.y, 2, "white");
}
