// The title's menu. Left alone, it gives way to the demo.
import "controls" as controls;
import "high_scores" as high_scores;
import "options" as options;
import "round" as round;
import "ui" as ui;

const IDLE_SECONDS = 12;
const CHOICES = ["One player", "Two players", "High scores", "Options"];

let idle_seconds = 0.0;
let is_in_submenu = false;
let pointer = ();

fn init() {
    controls::restore();
    keep_best_in_table();
    let choice = 0;
    loop {
        let hints = [show_hint("1P", "", 420, "#a6f0f5"), show_hint("2P", "p2_", 442, "#ffd04f")];
        choice = ui::menu(CHOICES, #{ at: [320, 310], selected: choice });
        if choice <= 1 { return round::begin(choice + 1); }

        for hint in hints { hint.destroy(); }
        this.is_in_submenu = true;
        if choice == 2 { high_scores::show(); } else { options::open(); }
        this.is_in_submenu = false;
    }
}

fn show_hint(player, prefix, y, color) {
    create("caption", 320, y, #{ text: `${player}   ${controls::hint(prefix)}`, font: "tiny", font_size: 12, color: color })
}

// A best score has no initials if its round was left half way, or is older than the table.
fn keep_best_in_table() {
    let best = load("best", 0);
    if high_scores::place_of(best) == 0 { high_scores::enter("???", best); }
}

fn update(dt) {
    let pointer = vec2(mouse_x(), mouse_y());
    let is_used = this.is_in_submenu || last_key() != () || axis("up", "down") != 0 || pointer != this.pointer;
    this.pointer = pointer;
    this.idle_seconds = if is_used { 0.0 } else { this.idle_seconds + dt };
    if this.idle_seconds > IDLE_SECONDS { change_scene("demo", #{ transition: "fade" }); }
}
