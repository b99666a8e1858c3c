// Gives the ship a shield, or a fan of three shots. It blinks before it goes.
import "ink" as ink;

const DRIFT = 10; // pixels a second
const WARNING_TIME = 2;
let is_shield = false;

fn init() {
    this.frame = if this.is_shield { 1 } else { 0 };
    this.vx = rand(-DRIFT, DRIFT);
    this.vy = rand(-DRIFT, DRIFT);
    wait(this.lifetime - WARNING_TIME);
    this.send("blink", WARNING_TIME);
}

fn on_collision(ship) {
    if this.is_shield { ship.send("give_shield"); } else { ship.send("give_fan"); }
    let name = if this.is_shield { "SHIELD" } else { "TRIPLE SHOT" };
    create("caption", this.x, this.y - 12, #{ text: name, color: ink::ICE });
    create("shock_wave", this.x, this.y);
    play_sound("pickup");
    this.destroy();
}
