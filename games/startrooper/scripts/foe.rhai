// Loses health to shots and bombs. When one brings it down, it adds its `points` to the chain and drops any `gift`.
import "field" as field;

let points = 100;
let plumage = "white"; // the colour of the feathers that it sheds
let hit_stop = 0.0; // seconds
let gift = "";

// What is still hidden by the status bar cannot be shot.
fn init() {
    let collider = this.collider;
    this.collider = ();
    while this.y < field::TOP { wait(); }
    this.collider = collider;
}

fn on_collision(other) {
    if "damage" !in other || !this.send("hurt", other.damage) { return; }
    if this.alive { return flinch(); }

    let won = find("chain").send("score", this.points);
    create("points", this.x, this.y - 30, #{ text: won });
    if this.hit_stop > 0 { freeze(this.hit_stop); }
    explode();
}

// A boss is hit all the time, and would never be seen if it flashed for each.
fn flinch() {
    find("chain").send("prolong");
    if this.is_waiting("flinch") { return; }
    this.flash("white", 0.04);
    play_sound("hit.wav");
    wait(0.35);
}

fn explode() {
    create("explosion", this.x, this.y);
    emit("shockwave", this.x, this.y, 1);
    emit("embers", this.x, this.y, 16);
    emit("feathers", this.x, this.y, 7, #{ color: this.plumage });
    camera.shake(2, 0.12);
    play_sound("die.wav", #{ pitch: rand(0.9, 1.15), pan: clamp(this.x / screen_width() - 0.5, -1, 1) });
    if this.gift != "" { create("pickup", this.x, this.y, #{ gift: this.gift }); }
    this.destroy();
}
