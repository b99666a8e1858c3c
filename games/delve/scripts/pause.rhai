// The pause menu, which also says what to do next.
import "options" as options;
import "quest" as quest;
import "ui" as ui;

fn update(dt) {
    if triggered("pause") && !paused() && !find("hero").is_held { this.send("open_menu"); }
}

fn open_menu() {
    set_paused(true);
    let look = #{ name: "Paused", title: errand(), can_cancel: true, back: game.ui_look.back + ["pause"] };
    let choices = ["Resume", "Options", "Save and leave"];
    // The way out for a hero who has walled herself in with blocks.
    if count("room") > 1 { choices.push("Retrace your steps"); }
    loop {
        switch ui::menu(choices, look) {
            1 => options::open(),
            2 => {
                quest::store();
                return reset_game();
            }
            3 => return quest::travel(scene_name(), game.quest.spot),
            _ => break,
        }
    }
    set_paused(false);
}

fn errand() {
    if !quest::is_done("theft") { return "Meet Elder Maud at the beacon."; }
    if !quest::is_done("sword") { return "Get a sword from the smithy."; }
    if !quest::is_done("seen The Deep") { return "Find the way down through the barrow."; }
    if !quest::is_done("royal_key") { return "Find the Moth Key."; }
    "Win back the Ember."
}
