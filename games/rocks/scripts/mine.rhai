// A round mine that hunts the ship, so that sitting still does not pay.
import "scoring" as scoring;

const POINTS = 200;

fn shatter() {
    scoring::award(POINTS, this.x, this.y);
    emit("blast", this.x, this.y, 40);
    play_sound("crash.wav", #{ volume: 0.5, pitch: 1.8 });
    this.destroy();
}

fn draw() {
    for spike in 0..4 {
        let tip = direction(45 * spike + 90 * time()) * 13;
        draw_line(this.x - tip.x, this.y - tip.y, this.x + tip.x, this.y + tip.y, "#ffb0a0");
    }
    fill_circle(this.x, this.y, 9, "#a02838");
    draw_circle(this.x, this.y, 9, "#ff7060");
    fill_circle(this.x, this.y, 3, if step_number() % 30 < 15 { "yellow" } else { "#401018" });
}
