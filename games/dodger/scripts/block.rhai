// Marks where it will land, and kicks up dust as its point goes into the ground.
import "look" as look;

const GROUND = 456;
let has_landed = false;

fn late_update(dt) {
    if this.has_landed || this.y + this.height / 2 < GROUND { return; }
    this.has_landed = true;
    emit("dust", this.x, GROUND, 10);
    play_sound("thud", #{ pitch: rand(0.8, 1.2), pan: this.x / screen_width() - 0.5 });
}

fn draw() {
    if this.has_landed { return; }
    for streak in [[-12, 12], [-2, 24], [10, 16]] {
        fill_rect(this.x + streak[0], this.y - 26 - streak[1], 2, streak[1], "#ffffff70");
    }
    let reach = 2 * round(10 * this.y / GROUND);
    fill_rect(this.x - reach, GROUND - 4, 2 * reach, 4, look::PINK);
}
