// Speech with a name and a portrait. The world is paused meanwhile, so the caller needs `run_when_paused`.
import "ui" as ui;

const NAMES = #{
    wren: "Wren", elder: "Elder Maud", smith: "Bram the smith", pedlar: "Sefa the pedlar", child: "Pip",
    fisher: "Old Noll", queen: "Gloam, Queen of Moths",
};

// `who` is a key of NAMES, or "" for no one.
fn say(who, words) {
    set_paused(true);
    ui::say(words, look_of(who));
    set_paused(false);
}

// Gives the index of the choice, or -1 if the player backs out.
fn ask(who, words, choices) {
    set_paused(true);
    let choice = ui::ask(words, choices, look_of(who) + #{ can_cancel: who != "queen" });
    set_paused(false);
    choice
}

// Holds the hero and draws the letterbox, or lets both go.
fn set_cutscene(is_on) {
    find("hero").send("hold", is_on);
    broadcast("set_letterbox", is_on);
}

fn look_of(who) {
    // The box keeps clear of the hero, or of the queen overhead.
    let hero = find("hero");
    let is_low = who != "queen" && hero != () && hero.y - camera.y > 126;
    let look = #{ place: if is_low { "top" } else { "bottom" } };
    if who == "" { look } else { look + #{ name: NAMES[who], portrait: `${who}_face.png` } }
}
