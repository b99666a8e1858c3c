// Notes what was saved. On a key, it takes the player through the library's menus and on to the concert.
import "options" as options;
import "high_scores" as high_scores;

fn init() {
    game.log.push(load("kept", ()));
    options::restore();
    note_saved();
}

fn update(dt) {
    if triggered("settings") && !this.is_waiting("visit") { this.send("visit"); }
}

fn visit() {
    options::open();
    let place = high_scores::add(70);
    game.log.push(place);
    note_saved();
    change_scene("concert", #{ transition: "wipe", seconds: 0.08 });
}

fn note_saved() {
    game.log.push(#{ music: music_volume(), sound: sound_volume(), fire: bindings("fire"), best: high_scores::list() });
}
