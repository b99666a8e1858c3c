// Shatters the first hazard on its path. An aimed shot that misses ends the streak.
import "ink" as ink;
import "scoring" as scoring;

const TAIL_TIME = 0.024;
let is_aimed = true;
let has_hit = false;
let has_moved = false;

fn update(dt) {
    this.has_moved = true;
}

fn on_collision(hazard, hit) {
    this.has_hit = true;
    hazard.send("shatter", vec2(-hit.normal_x, -hit.normal_y));
    scoring::lengthen_streak();
    this.destroy();
}

fn on_destroy() {
    if this.is_aimed && !this.has_hit { game.streak = 0; }
}

fn draw() {
    if !this.has_moved { return fill_circle(this.x, this.y, 4, ink::CREAM); }
    let tail = vec2(this.vx, this.vy) * -TAIL_TIME;
    draw_line(this.x, this.y, this.x + tail.x, this.y + tail.y, ink::RED);
    draw_line(this.x, this.y, this.x + tail.x / 2, this.y + tail.y / 2, ink::GOLD, #{ width: 2 });
    fill_circle(this.x, this.y, 1.5, ink::WHITE);
}
