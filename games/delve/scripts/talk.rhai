// Speech with a name and a portrait. The world is paused meanwhile, so the caller needs `run_when_paused`.
import "ui" as ui;

const NAMES = #{
    wren: "Wren", elder: "Elder Maud", smith: "Bram the smith", pedlar: "Sefa the pedlar", child: "Pip",
    fisher: "Old Noll", queen: "Gloam, Queen of Moths",
};

// `who` is a key of NAMES, or "" for no one.
fn say(who, words) { ask(who, words, []); }

fn ask(who, words, choices) {
    set_paused(true);
    let choice = ui::ask(words, choices, look_of(who) + #{ can_cancel: !choices.is_empty() });
    set_paused(false);
    choice
}

fn look_of(who) {
    // The box keeps clear of the hero.
    let hero = find("hero");
    let is_low = hero != () && hero.y - camera.y > 122;
    let look = #{ place: if is_low { "top" } else { "bottom" } };
    if who == "" { look } else { look + #{ name: NAMES[who], portrait: `${who}_face.png` } }
}
