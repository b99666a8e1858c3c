// One screen of the dungeon. It takes the camera and wakes its foes as the hero comes in, and may set her a trial.
import "quest" as quest;

const SIZE = vec2(320, 176);
const HEADROOM = 4; // the screen is this much taller than a room
const SLIDE_TIME = 0.45;

let name = "";
let trial = ""; // "foes", "plates", "braziers", "chimes" or none
let is_current = false;
let members = []; // what the map placed in it

fn init() {
    let placed = find("level").objects().map(|object| object.entity);
    this.members = placed.filter(|thing| thing != () && holds(thing));
    if is_solved() { tell_all("on_solved"); }
}

fn update(dt) {
    let hero = find("hero");
    if holds(hero) == this.is_current { return check_trial(); }
    this.is_current = !this.is_current;
    if this.is_current { this.send("enter", hero); } else { leave(); }
}

fn enter(hero) {
    let view = #{ x: this.x - SIZE.x / 2, y: this.y - SIZE.y / 2 - HEADROOM };
    quest::mark(`seen ${this.name}`);
    broadcast("announce", this.name);
    broadcast("chart", this);
    // A doorway is left far enough behind for a gate to shut in it.
    let inside = #{ x: clamp(hero.x, view.x + 26, view.x + 294), y: clamp(hero.y, view.y + 44, view.y + 156) };
    if inside.x == hero.x && inside.y == hero.y {
        camera.x = view.x;
        camera.y = view.y;
        wait(SLIDE_TIME);
    } else {
        camera.tween(view, SLIDE_TIME, #{ ease: "in_out" });
        hero.send("walk_to", inside + #{ seconds: SLIDE_TIME });
        wait(SLIDE_TIME);
        hero.send("hold", false);
    }
    tell_all("on_enter");
    if is_fight_on() { tell_all("shut"); }
}

fn leave() {
    this.cancel("enter");
    for mote in find_all("mote") { mote.destroy(); }
    tell_all("on_leave");
}

fn check_trial() {
    if !this.is_current || this.trial == "" || is_solved() || !is_passed() { return; }
    quest::mark(`solved ${this.name}`);
    play_sound("solved");
    tell_all("on_solved");
}

fn is_solved() { quest::is_done(`solved ${this.name}`) }
fn is_fight_on() { this.trial == "foes" && !is_solved() }

fn is_passed() {
    switch this.trial {
        "foes" => contents("foe").is_empty(),
        "plates" => contents("block").all(|block| block.is_on_plate),
        "braziers" => contents("brazier").all(|brazier| brazier.is_lit),
        "chimes" => contents("chime").all(|chime| chime.is_ringing),
    }
}

fn holds(thing) {
    let offset = this.way_to(thing) + SIZE / 2;
    offset.x >= 0 && offset.x < SIZE.x && offset.y >= 0 && offset.y < SIZE.y
}

fn contents(tag) { this.members.filter(|member| member.alive && member.has_tag(tag)) }

fn tell_all(message) {
    for member in this.members {
        if member.alive { member.send(message); }
    }
}
