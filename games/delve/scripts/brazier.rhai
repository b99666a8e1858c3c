// A hearth that a sword lights. Its fire dwindles and goes out, unless all in the room are lit in time.
const BURN_TIME = 12;

let is_lit = false;
let is_everlasting = false;

fn strike(damage) {
    if this.is_everlasting { return; }
    play_sound("ignite");
    emit("sparks", this.x, this.y - 4, 12);
    kindle().tween(#{ reach: 14 }, BURN_TIME);
    this.after(BURN_TIME, "go_out");
}

fn on_solved() {
    this.is_everlasting = true;
    kindle();
}

// Gives a fire at full strength, in place of any other.
fn kindle() {
    this.cancel("go_out");
    for fire in this.attached() { fire.destroy(); }
    let fire = create("fire", this.x, this.y, #{ reach: 72 });
    fire.attach_to(this);
    this.is_lit = true;
    fire
}

fn go_out() {
    for fire in this.attached() { fire.destroy(); }
    this.is_lit = false;
    emit("puff", this.x, this.y - 6, 3);
    play_sound("rustle");
}
