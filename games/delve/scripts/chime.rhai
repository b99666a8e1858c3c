// One of the crystals that are to be struck in order. A wrong one silences them all.
import "ink" as ink;

const PITCHES = [1, 1.25, 1.5, 2];
const DIM = 30; // the reach of its light
const BRIGHT = 90;

let turn = 0; // its place in the order
let is_ringing = false;

fn init() { this.reach = DIM; }

fn strike(damage) {
    this.flash(ink::WHITE, 0.1);
    let chimes = find_all("chime");
    if this.turn > chimes.filter(|chime| chime.is_ringing).len() {
        play_sound("denied");
        for chime in chimes { chime.send("set_ringing", false); }
    } else {
        play_sound("chime", #{ pitch: PITCHES[this.turn] });
        emit("glitter", this.x, this.y - 8, 16);
        set_ringing(true);
    }
}

fn on_solved() { set_ringing(true); }

fn set_ringing(is_ringing) {
    this.is_ringing = is_ringing;
    this.tween(#{ reach: if is_ringing { BRIGHT } else { DIM } }, 0.4, #{ ease: "out" });
}
