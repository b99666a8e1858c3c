// A coin or a heart. It springs out, and then flies to the hero when she is near.
import "quest" as quest;

const PULL_RANGE = 28; // pixels
const PULL_SPEED = 130;

let is_settled = false;

fn init() {
    let toss = direction(rand(0, 360)) * 50;
    this.vx = toss.x;
    this.vy = toss.y;
    this.tween(#{ vx: 0, vy: 0 }, 0.3, #{ done: "settle" });
}

// From here on it crosses walls and water, so that none is out of reach.
fn settle() {
    this.is_settled = true;
    this.hits = ["hero"];
}

fn update(dt) {
    if !this.is_settled { return; }
    let way = this.way_to(find("hero"));
    let pull = way.normalized() * if way.length() < PULL_RANGE { PULL_SPEED } else { 0 };
    this.vx = pull.x;
    this.vy = pull.y;
}

fn on_collision_stay(other) {
    if !this.is_settled || !other.has_tag("hero") { return; }
    if this.has_tag("heart") {
        quest::heal(2);
        play_sound("heal");
    } else {
        game.quest.coins += 1;
        play_sound("coin");
    }
    emit("sparks", this.x, this.y, 4);
    this.destroy();
}
