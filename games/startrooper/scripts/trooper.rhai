// What harms the trooper and what helps it. After a blow it blinks, and is safe for a while.
const CRASH_PENALTY = 50;
const SAFE_SECONDS = 2;
const MOST_LIVES = 5;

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
    this.safe_until = time() + SAFE_SECONDS;
    this.send("blink", SAFE_SECONDS);
    play_sound("hurt.wav");

    let shield = find("shield");
    if shield == () { return lose_life(); }
    shield.destroy();
    emit("glitter", this.x, this.y, 50);
    camera.shake(4, 0.25);
}

fn lose_life() {
    game.lives -= 1;
    emit("embers", this.x, this.y, 50);
    camera.shake(10, 0.5);
    if game.lives > 0 { return; }
    create("explosion", this.x, this.y, #{ scale_x: 2, scale_y: 2 });
    this.destroy();
    broadcast("game_over");
}

fn gain_life() {
    game.lives = min(game.lives + 1, MOST_LIVES);
}

fn gain_shield() {
    if count("shield") == 0 { create("shield", this.x, this.y); }
}
