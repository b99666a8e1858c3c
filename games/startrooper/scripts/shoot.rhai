// Fires each time the fire action is triggered: one shot, or three while the spread lasts.
const SHOT_SPEED = 240; // pixels a second: change it while you play
const MUZZLE = 35; // pixels above the trooper
const SPREAD_ANGLE = 14;
const SPREAD_SECONDS = 10;

let spread_until = 0.0;

fn update(dt) {
    if !triggered("fire") { return; }
    launch(0);
    if time() < this.spread_until {
        launch(SPREAD_ANGLE);
        launch(-SPREAD_ANGLE);
    }
    play_sound("shoot.wav", #{ volume: 0.6 });
}

fn launch(angle) {
    let velocity = vec2(0, -SHOT_SPEED).rotated(angle);
    create("fire", this.x, this.y - MUZZLE, #{ vx: velocity.x, vy: velocity.y, angle: angle });
    game.shots += 1;
}

fn gain_spread() {
    this.spread_until = time() + SPREAD_SECONDS;
}
