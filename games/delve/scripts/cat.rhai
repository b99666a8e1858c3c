// The lost cat, who calls from behind the wall and runs home once found.
import "quest" as quest;
import "talk" as talk;

const EARSHOT = 200; // pixels

fn init() {
    if quest::is_done("cat") { return this.destroy(); }
    this.every(4, "cry");
}

fn cry() {
    let distance = this.way_to(find("hero")).length();
    if distance < EARSHOT && !paused() { play_sound("meow", #{ volume: 1.2 - distance / EARSHOT }); }
}

fn talk() {
    play_sound("meow");
    talk::say("wren", "There you are, Biscuit! Straight home, now. Pip is waiting.");
    quest::mark("cat");
    play_sound("solved");
    emit("puff", this.x, this.y, 5);
    this.destroy();
}
