// The pause menu, which also says what to do next.
import "options" as options;
import "quest" as quest;
import "ui" as ui;

fn update(dt) {
    if triggered("pause") && !paused() && !find("hero").is_held { this.send("open_menu"); }
}

fn open_menu() {
    set_paused(true);
    let look = #{ name: "Paused", title: quest::errand(), can_cancel: true, back: game.ui_look.back + ["pause"] };
    let choices = ["Resume", "Options", "Save and leave"];
    // The way out for a hero who has walled herself in with blocks, or is no match for the queen.
    if count("room") > 0 { choices.push("Retrace your steps"); }
    loop {
        switch ui::menu(choices, look) {
            1 => options::open(),
            2 => {
                quest::store();
                return reset_game();
            }
            3 => return quest::go_to_checkpoint(),
            _ => break,
        }
    }
    set_paused(false);
}
