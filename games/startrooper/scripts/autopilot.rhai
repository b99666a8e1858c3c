// Flies the demo: ten times a second it picks the safest of nine ways, and it fires five times a second.
const SPEED = 300; // the trooper's
const SIGHT = 190; // pixels
const LOOK_AHEAD = [0.1, 0.22, 0.4]; // seconds
const ELBOW_ROOM = 34; // pixels
const HOME_Y = 410;

let way = vec2(0, 0);

fn init() {
    loop {
        for glance in 0..2 {
            this.way = best_way(this);
            wait(0.1);
        }
        this.send("fire");
    }
}

fn update(dt) {
    this.send("steer", this.way);
}

// Each part is -1, 0 or 1, as arrow keys would give.
fn best_way(trooper) {
    let here = vec2(trooper.x, trooper.y);
    let dangers = within("danger", here.x, here.y, SIGHT);
    let goal = goal_of(trooper);
    let best = #{ cost: INF };
    for across in -1..=1 {
        for down in -1..=1 {
            let velocity = vec2(across, down).normalized() * SPEED;
            let cost = (here + velocity * LOOK_AHEAD[0] - goal).length() + risk(here, velocity, dangers);
            if cost < best.cost { best = #{ cost: cost, way: vec2(across, down) }; }
        }
    }
    best.way
}

// A place under something to shoot or to catch.
fn goal_of(trooper) {
    let target = find("pickup") ?? find("boss") ?? find("courier") ?? nearest("condor", trooper.x, 200);
    vec2(clamp(target?.x ?? 320, 60, 580), HOME_Y)
}

fn risk(here, velocity, dangers) {
    let risk = 0.0;
    for seconds in LOOK_AHEAD {
        let there = here + velocity * min(seconds, 0.25);
        there = vec2(clamp(there.x, 24, 616), min(there.y, 456));
        for danger in dangers {
            let gap = (vec2(danger.x, danger.y) + vec2(danger.vx, danger.vy) * seconds - there).length();
            risk += max(ELBOW_ROOM + 0.4 * danger.width - gap, 0) ** 2 / seconds / 10;
        }
    }
    risk
}
