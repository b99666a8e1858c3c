// The hero walks, rolls, swings her sword and speaks to what is in front of her.
import "quest" as quest;

const WALK_SPEED = 78; // pixels a second
const ROLL_SPEED = 150;
const ROLL_TIME = 0.3;
const SWING_TIME = 0.24;
const PATIENCE = 0.15; // for so long, a press made too early still counts
const SIDES = ["left", "down", "right", "up", "left"];

let facing = vec2(0, 1); // along one axis
let push = vec2(0, 0); // the way that the player steers
let is_held = false; // by a cutscene
let pressed_at = #{ sword: -1.0, roll: -1.0 };

fn init() {
    if spot_named(game.quest.spot) == () { quest::skip_village(); }
    let spot = spot_named(game.quest.spot);
    this.x = spot.x;
    this.y = spot.y;
    face(this.facing);
}

fn spot_named(name) { find("level").objects().find(|spot| spot.name == name) }

fn update(dt) {
    game.quest.seconds += dt;
    if this.is_held { return; }
    this.push = vec2(axis("left", "right"), axis("up", "down"));
    if this.push.length() > 1 { this.push = this.push.normalized(); }
    for action in ["sword", "roll"] {
        if triggered(action) { this.pressed_at[action] = time(); }
    }
    if this.is_waiting("swing") || this.is_waiting("roll") || this.is_waiting("reel") { return; }

    walk();
    if take_press("roll") {
        this.send("roll");
    } else if take_press("sword") {
        act();
    }
}

fn take_press(action) {
    let is_fresh = time() - this.pressed_at[action] < PATIENCE;
    this.pressed_at[action] = -1.0;
    is_fresh
}

fn walk() {
    let push = this.push;
    set_velocity(push * WALK_SPEED);
    if push.length() == 0 { return animate("stand"); }
    // On a diagonal she keeps the way that she was facing.
    if push.normalized().dot(this.facing) < 0.6 { turn_toward(push); }
    if push.normalized().dot(this.facing) > 0.9 { slip_round_corner(); }
    animate("walk");
    if step_number() % 14 == 0 { emit("dust", this.x, this.y + 3, 1); }
}

// When only her shoulder is caught, she sidesteps toward the middle of her cell, so that gaps need no lining up.
fn slip_round_corner() {
    let ahead = this.facing * 12;
    let is_blocked = if ahead.x != 0 { this.on_wall } else { this.on_floor || this.on_ceiling };
    if !is_blocked || raycast(this.x, this.y, ahead.x, ahead.y, "level") != () { return; }
    let level = find("level");
    let cell = level.cell_of(this);
    let middle = level.cell_center(cell[0], cell[1]);
    if ahead.x != 0 {
        this.vy = sign(middle.y - this.y) * WALK_SPEED;
    } else {
        this.vx = sign(middle.x - this.x) * WALK_SPEED;
    }
}

fn act() {
    let listener = talker();
    if listener != () {
        set_velocity(vec2(0, 0));
        animate("stand");
        listener.send("talk");
    } else if quest::is_done("sword") {
        this.send("swing");
    }
}

// What she would speak to, or ().
fn talker() {
    let ahead = vec2(this.x, this.y) + this.facing * 11;
    within("talker", ahead.x, ahead.y, 12).find(|other| other.visible)
}

fn swing() {
    animate("swing");
    this.play_animation(this.animation);
    set_velocity(this.facing * 24);
    find("sword").send("slash", this.facing);
    wait(SWING_TIME);
}

fn roll() {
    let way = if this.push.length() > 0 { this.push.normalized() } else { this.facing };
    set_velocity(way * ROLL_SPEED);
    this.animation = "roll";
    play_sound("roll");
    emit("dust", this.x, this.y + 2, 6);
    wait(ROLL_TIME);
    // A moment on her feet, so that rolling again and again is not safe.
    this.send("reel", way * 40);
}

fn reel(velocity) {
    animate("stand");
    set_velocity(velocity);
    wait(0.12);
}

fn hold(is_held) {
    this.is_held = is_held;
    stop();
    animate("stand");
}

fn stop() {
    for action in ["swing", "roll", "reel"] { this.cancel(action); }
    set_velocity(vec2(0, 0));
}

// For cutscenes and doorways. `goal` is #{ x, y, seconds }, and she is held until the sender lets her go.
fn walk_to(goal) {
    this.is_held = true;
    stop();
    turn_toward(vec2(goal.x - this.x, goal.y - this.y));
    animate("walk");
    this.tween(#{ x: goal.x, y: goal.y }, goal.seconds);
}

fn turn_toward(way) {
    if way.length() == 0 { return; }
    this.facing = if abs(way.x) > abs(way.y) { vec2(sign(way.x), 0) } else { vec2(0, sign(way.y)) };
}

fn face(way) {
    turn_toward(way);
    animate("stand");
}

fn animate(action) {
    let side = SIDES[round(this.facing.angle() / 90).to_int() + 2];
    this.animation = `${action}_${side}`;
}

fn set_velocity(velocity) {
    this.vx = velocity.x;
    this.vy = velocity.y;
}
