// A chest that holds one prize. A hidden one appears when its room's trial is passed.
import "loot" as loot;
import "quest" as quest;

const OPEN = 1; // the frame

let holds = "purse";
let is_hidden = false;

fn init() {
    if quest::is_done(quest::name_of(this)) { show_open(); }
    if this.is_hidden {
        this.visible = false;
        this.send("set_solid", false);
    }
}

fn on_solved() {
    if this.visible { return; }
    // It would trap a hero who stood on its cell.
    while this.gap(find("hero")) < 0 { wait(); }
    this.visible = true;
    this.send("set_solid", true);
    emit("glitter", this.x, this.y, 30);
}

fn talk() {
    show_open();
    quest::mark(quest::name_of(this));
    loot::award(this.holds);
}

fn show_open() {
    this.frame = OPEN;
    this.tags = [];
}
