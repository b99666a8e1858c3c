// What harms a trooper and what helps it. After a blow it blinks, and is safe for a while.
const CRASH_PENALTY = 50;
const SAFE_SECONDS = 2;
const MOST_LIVES = 5;

let player = 0;
let lives = 3;
let safe_until = 0.0;

fn on_collision(other) {
    if other.has_tag("condor") {
        other.send("explode");
        game.score -= CRASH_PENALTY;
        create("points", other.x, other.y, #{ text: -CRASH_PENALTY, color: "tomato" });
        take_blow();
    } else if other.has_tag("egg") {
        other.destroy();
        take_blow();
    }
}

fn on_collision_stay(other) {
    if other.has_tag("boss") { take_blow(); }
}

fn take_blow() {
    if time() < this.safe_until { return; }
    keep_safe(SAFE_SECONDS);
    this.flash("white", 0.1);
    freeze(0.15);
    play_sound("hurt.wav");
    if this.attached().is_empty() { lose_life(); } else { lose_shield(); }
}

fn keep_safe(seconds) {
    this.safe_until = max(this.safe_until, time() + seconds);
    this.send("blink", seconds);
}

fn lose_shield() {
    this.attached()[0].destroy();
    emit("glitter", this.x, this.y, 50);
    camera.shake(4, 0.25);
}

fn lose_life() {
    this.lives -= 1;
    emit("embers", this.x, this.y, 50);
    emit("shockwave", this.x, this.y, 1);
    camera.shake(10, 0.5);
    this.send("on_life_lost");
    find("chain").send("lapse");
    if this.lives > 0 { return; }
    create("explosion", this.x, this.y, #{ scale_x: 2, scale_y: 2 });
    this.destroy();
    if count("trooper") == 0 { broadcast("game_over"); }
}

fn gain_life() {
    this.lives = min(this.lives + 1, MOST_LIVES);
}

fn gain_shield() {
    if this.attached().is_empty() { create("shield", this.x, this.y).attach_to(this); }
}

// What it takes with it to the next stage.
fn belongings() {
    #{ lives: this.lives, bombs: this.bombs, weapon: this.weapon, power: this.power }
}
