// Fires on each press, and steadily while fire is held.
const SHOT_SPEED = 900; // 15 pixels a step: more than a small rock is wide
const MUZZLE = 7;
const RELOAD_TIME = 0.22;
const FAN_ANGLE = 9;
const FAN_TIME = 10.0;
let reload_left = 0.0;
let fan_left = 0.0;

fn update(dt) {
    this.reload_left -= dt;
    this.fan_left = max(this.fan_left - dt, 0.0);
    if triggered("fire") || (pressed("fire") && this.reload_left <= 0) {
        this.reload_left = RELOAD_TIME;
        shoot(this.angle, true);
        if this.fan_left > 0 {
            shoot(this.angle - FAN_ANGLE, false);
            shoot(this.angle + FAN_ANGLE, false);
        }
        play_sound("shoot.wav", #{ volume: 0.6, pitch: rand(0.95, 1.05) });
    }
}

fn shoot(angle, is_aimed) {
    let heading = direction(angle);
    create("shot", this.x + heading.x * MUZZLE, this.y + heading.y * MUZZLE, #{
        vx: heading.x * SHOT_SPEED, vy: heading.y * SHOT_SPEED, is_aimed: is_aimed
    });
}

fn give_fan() {
    this.fan_left = FAN_TIME;
}
