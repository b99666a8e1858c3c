// Flies a condor along its `route`, which is one of the functions below. Most end in a dive at a trooper.
const DOWN = -90;
const PULL_OUT = 70; // a dive stops steering this near, so that it can be sidestepped

let route = "dive";
let side = 1; // 1 turns towards the right of the screen, and -1 is its mirror image
let perch_y = 120; // where `perch` and `hook` level out
let speed = 100.0; // pixels a second
let heading = -90.0; // degrees
let turn_rate = 0.0; // degrees a second
let throttle = 1.0;
let sink = 0.0; // a drift downwards, on top of its flight
let is_diving = false;

fn init() {
    this.speed *= game.pace;
    this.send(this.route);
}

fn update(dt) {
    if this.is_diving { steer_at_trooper(); }
    this.heading += this.turn_rate * dt;
    let velocity = direction(this.heading) * this.speed * this.throttle;
    this.vx = velocity.x;
    this.vy = velocity.y + this.sink;
}

fn steer_at_trooper() {
    let trooper = nearest("trooper", this.x, this.y);
    this.is_diving = trooper != () && trooper.y - this.y > PULL_OUT;
    if this.is_diving { this.heading = this.way_to(trooper).angle(); }
}

// The parts of a route. They are measured in pixels, so that a faster condor flies the same shape.

fn cruise(distance) {
    wait(distance / this.speed);
}

fn turn(degrees, radius) {
    let goal = this.heading + degrees * this.side;
    let seconds = abs(degrees).to_float().to_radians() * radius / this.speed;
    this.turn_rate = degrees * this.side / seconds;
    wait(seconds);
    this.turn_rate = 0.0;
    this.heading = goal;
}

// The routes.

fn dive() {
    this.is_diving = true;
}

fn straight() {}

fn weave() {
    turn(55, 60);
    loop {
        turn(-110, 60);
        turn(110, 60);
    }
}

fn loop_and_dive() {
    cruise(200);
    turn(360, 80);
    dive();
}

// Across the screen, and back lower down.
fn hook() {
    cruise(this.perch_y - 50 - this.y);
    turn(90, 50);
    cruise(380);
    turn(-180, 45);
    cruise(160);
    dive();
}

fn perch() {
    cruise(this.perch_y - this.y);
    this.throttle = 0.35;
    for sway in [1, -1, -1, 1] {
        this.heading = DOWN + 90 * sway * this.side;
        wait(rand(0.95, 1.05));
    }
    this.throttle = 0.0;
    wait(rand(0, 3));
    this.heading = DOWN;
    this.throttle = 1.2;
    dive();
}

// Its formation gives it a `heading` and a `sink`.
fn circle() {
    loop { turn(360, 90); }
}
