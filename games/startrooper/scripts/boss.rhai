// The queen sweeps across the top and throws fans of eggs, wider and sooner once she is half beaten.
const HOVER_Y = 120;
const SWEEP = 200; // pixels to each side
const EGG_SPEED = 170;
const EGG_GAP = 22; // degrees
const BAR_WIDTH = 300;

let full_hp = 0;
let age = 0.0;

fn init() {
    this.full_hp = this.hp;
    this.after(2.5, "throw_eggs");
}

fn update(dt) {
    this.age += dt;
    this.vx = SWEEP * 0.7 * cos(0.7 * this.age);
    this.vy = 1.5 * (HOVER_Y + 30 * sin(1.9 * this.age) - this.y);
}

fn throw_eggs() {
    let trooper = find("trooper");
    if trooper == () { return; }
    let is_angry = this.hp * 2 <= this.full_hp;
    let each_side = if is_angry { 2 } else { 1 };
    let aim = vec2(trooper.x - this.x, trooper.y - this.y).angle();
    for place in -each_side..=each_side {
        let velocity = direction(aim + place * EGG_GAP) * EGG_SPEED;
        create("egg", this.x, this.y + 12, #{ vx: velocity.x, vy: velocity.y });
    }
    play_sound("egg.wav");
    this.after(if is_angry { 1.2 } else { 1.6 }, "throw_eggs");
}

fn on_destroy() {
    for blast in 0..7 {
        create("explosion", this.x + rand(-80, 80), this.y + rand(-40, 40), #{ scale_x: 2, scale_y: 2 });
    }
    for egg in find_all("egg") { egg.destroy(); }
    create("pickup", this.x, this.y, #{ gift: "life" });
    emit("embers", this.x, this.y, 250);
    camera.shake(14, 1.2);
    play_sound("boss_die.wav");
    broadcast("boss_beaten");
}

fn draw() {
    let left = (screen_width() - BAR_WIDTH) / 2;
    fill_rect(left - 2, 26, BAR_WIDTH + 4, 10, "#301030");
    fill_rect(left, 28, BAR_WIDTH * this.hp / this.full_hp, 6, "deeppink");
}
