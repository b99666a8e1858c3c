// A saved table of the best scores, with initials.
//   import "high_scores" as high_scores;
//   fn init() { high_scores::add(game.score); reset_game(); }
import "ui" as ui;

const PLACES = 8;
const INITIALS = 3;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Each is #{ name, score }, the best first.
fn list() { load("high_scores", []) }

// From 0, or -1 if it would not get in. It goes below its equals.
fn place_of(score) {
    let place = list().filter(|entry| entry.score >= score).len();
    if place < PLACES && score > 0 { place } else { -1 }
}

// Saves a score under a name, if it gets in, and asks nothing.
fn enter(name, score) {
    if place_of(score) < 0 { return; }
    let entries = list();
    entries.insert(place_of(score), #{ name: name, score: score });
    entries.truncate(PLACES);
    save("high_scores", entries);
}

// Asks for initials if the score gets in, shows the table, and gives the place. `look` takes any option of `ui`.
fn add(score) { add(score, #{}) }
fn add(score, look) {
    let place = place_of(score);
    if place >= 0 { enter(ask_initials(score, look), score); }
    show(look + #{ selected: if place >= 0 { place } else { list().len() } });
    place
}

fn show() { show(#{ selected: list().len() }); }
fn show(look) {
    let rows = list().map(|entry, place| [`${place + 1}. ${entry.name}`, entry.score]);
    ui::menu(rows + ["OK"], #{ title: "High scores", can_cancel: true } + look);
}

// They can be typed, or picked from a grid.
fn ask_initials(score, look) {
    let letters = LETTERS.to_chars().map(|letter| `${letter}`);
    let cells = letters + ["<", "OK"];
    let options = ui::MENU + look + #{ columns: 7, can_cancel: true, keys: letters };
    let name = "";
    let cell = 0;
    loop {
        let shown = name;
        shown.pad(INITIALS, "_");
        let answer = ui::show(`High score: ${score}` + "\n" + `Your initials: ${shown}`, cells, options + #{ selected: cell });
        let picked = answer.key ?? if answer.choice < 0 { "<" } else { cells[answer.choice] };
        if answer.choice >= 0 { cell = answer.choice; }
        if picked == "OK" { return if name == "" { "???" } else { name }; }
        if picked == "<" { name.pop(); } else { name += picked; }
        // No box is listening in this one step, and fast fingers can hit it.
        name += letters.find(|letter| triggered(letter)) ?? "";
        name.truncate(INITIALS);
        if name.len() == INITIALS && picked != "<" { cell = cells.len() - 1; }
    }
}
