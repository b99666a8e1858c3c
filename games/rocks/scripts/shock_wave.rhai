// A ring that spreads to `reach` and thins away.
import "ink" as ink;

let reach = 20.0;
let progress = 0.0;

fn init() {
    this.tween(#{ progress: 1 }, 0.2 + this.reach / 200.0, #{ ease: "out", done: "vanish" });
}

fn vanish() {
    this.destroy();
}

fn draw() {
    set_dither(min(2.5 - 2.5 * this.progress, 1));
    let color = if this.progress < 0.5 { ink::WHITE } else { ink::SKY };
    draw_circle(this.x, this.y, this.reach * this.progress, color, #{ width: 4 - 3 * this.progress });
}
