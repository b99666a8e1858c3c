// Turns and thrusts. The ship coasts, and slows only gently.
const TURN_RATE = 230; // degrees a second
const THRUST = 165; // pixels a second each second
const DRAG = 0.9;
const NOZZLE = 11; // pixels behind the pivot

fn update(dt) {
    this.angle += axis("turn_right", "turn_left") * TURN_RATE * dt;
    let velocity = vec2(this.vx, this.vy) * (1 - DRAG * dt);
    if pressed("thrust") {
        let heading = direction(this.angle);
        velocity += heading * THRUST * dt;
        emit("exhaust", this.x - heading.x * NOZZLE, this.y - heading.y * NOZZLE, 1, #{ angle: this.angle });
        if step_number() % 9 == 0 { play_sound("thrust.wav", #{ volume: 0.5 }); }
    }
    this.animation = if pressed("thrust") { "thrust" } else { "coast" };
    this.vx = velocity.x;
    this.vy = velocity.y;
}
