// 60 boids steer by cohesion, alignment and separation, with vectors and small helpers.
const COUNT = 60;
const SIGHT = 40.0;
const ELBOW_ROOM = 14.0;
const TOP_SPEED = 2.0;
let seed = 12345;
let boids = [];

fn roll(n) { this.seed = this.seed * 16807 % 2147483647; this.seed % n }

fn init() {
    for i in 0..COUNT {
        let pos = vec2(this.roll(3200) / 10.0, this.roll(1800) / 10.0);
        let vel = vec2(this.roll(41) - 20, this.roll(41) - 20) / 10.0;
        this.boids.push(#{ pos: pos, vel: vel });
    }
}

fn limited(v, most) { if v.length() > most { v.normalized() * most } else { v } }

fn wrapped(v) { vec2((v.x + 320.0) % 320.0, (v.y + 180.0) % 180.0) }

fn steering(boid, index) {
    let center = vec2(0, 0);
    let heading = vec2(0, 0);
    let away = vec2(0, 0);
    let seen = 0;
    for (other, i) in this.boids {
        if i == index { continue; }
        let offset = other.pos - boid.pos;
        let distance = offset.length();
        if distance < SIGHT {
            center += offset;
            heading += other.vel;
            seen += 1;
            if distance < ELBOW_ROOM { away -= offset.normalized(); }
        }
    }
    if seen == 0 { return away; }
    limited(center / seen * 0.002 + (heading / seen - boid.vel) * 0.05 + away * 0.3, 0.25)
}

fn update(dt) {
    let forces = this.boids.map(|boid, i| steering(boid, i));
    let sum = 0;
    for (force, i) in forces {
        let vel = limited(this.boids[i].vel + force, TOP_SPEED);
        let pos = wrapped(this.boids[i].pos + vel);
        this.boids[i].vel = vel;
        this.boids[i].pos = pos;
        sum += to_int(pos.x * 97.3 + pos.y * 31.7);
    }
    if step_number() == 3 { print(sum); }
}
