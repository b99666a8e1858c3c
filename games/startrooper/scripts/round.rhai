// A round lasts from stage to stage, until the last trooper falls or the last boss does.
import "controls" as controls;
import "high_scores" as high_scores;
import "ui" as ui;

const TROOPERS = ["trooper", "second_trooper"];
const SPACING = 120;
const STILL_SECONDS = 0.7;

let pads = (); // how many have been shared out

// The title calls this too.
fn begin(players) {
    game.score = 0;
    game.peak = 0;
    game.shots = 0;
    game.lap = 0;
    game.crew = [];
    game.crew.pad(players, #{});
    change_scene("play", #{ transition: "iris", seconds: 0.8 });
}

fn init() {
    for (belongings, player) in game.crew {
        create(TROOPERS[player], 320 + SPACING * (player - (game.crew.len() - 1) / 2.0), 420, belongings);
    }
}

fn update(dt) {
    if game.crew.len() == 1 || this.pads == pad_count() { return; }
    this.pads = pad_count();
    controls::share_pads(this.pads);
}

// Saved at once, because the player may leave in mid-round.
fn late_update(dt) {
    game.peak = max(game.peak, game.score);
    if game.score <= game.best { return; }
    game.best = game.score;
    save("best", game.best);
}

fn move_on(next_scene) {
    // A partner who fell comes back with one life.
    game.crew = game.crew.map(|| #{ lives: 1 });
    for trooper in find_all("trooper") { game.crew[trooper.player] = trooper.send("belongings"); }
    if next_scene == () {
        for trooper in find_all("trooper") { trooper.active = false; }
        if !wants_another_lap() { return finish(); }
        game.lap += 1;
    }
    change_scene(next_scene ?? "play", #{ transition: "dither", seconds: 1.2, color: "#a6f0f5" });
}

fn wants_another_lap() {
    let headline = create("banner", 320, 130, #{ text: "THE SKIES ARE CLEAR", color: "#ffd04f", stays: true });
    play_music("title.ogg");
    wait(1.3);
    wait_for_still_fingers();
    let choice = ui::menu(["Fly again, faster", "Retire a hero"]);
    headline.destroy();
    choice == 0
}

fn game_over() {
    let headline = create("banner", 320, 200, #{ text: "GAME OVER", color: "#f2605c", stays: true });
    play_music("game_over.ogg", #{ once: true });
    wait(1.8);
    wait_for_still_fingers();
    headline.destroy();
    finish();
}

// One that is still firing would answer the next menu.
fn wait_for_still_fingers() {
    let since = time();
    while time() - since < STILL_SECONDS {
        if triggered("fire") || triggered("p2_fire") { since = time(); }
        wait();
    }
}

fn finish() {
    if high_scores::place_of(game.peak) >= 0 { high_scores::add(game.peak); }
    if ui::menu(["Play again", "Title"]) == 0 { return begin(game.crew.len()); }
    change_scene("title", #{ transition: "fade" });
}
