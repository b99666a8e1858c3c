// The title, with the moth hovering before the moon.
import "ink" as ink;
import "options" as options;
import "quest" as quest;
import "ui" as ui;

const CONTROLS = [["sword", "talk, strike"], ["roll", "roll"], ["pause", "pause"]];

fn init() {
    options::restore();
    let row = 0;
    loop {
        let choices = if quest::has_save() { ["Continue", "New game", "Options"] } else { ["New game", "Options"] };
        row = ui::menu(choices, #{ selected: row });
        switch choices[row] {
            "Continue" => return quest::resume(),
            "New game" => if is_sure() { return quest::travel("play", "start"); },
            "Options" => {
                this.visible = false;
                options::open();
                this.visible = true;
            }
        }
    }
}

fn is_sure() {
    if !quest::has_save() { return true; }
    ui::menu(["Keep it", "Start again"], #{ title: "There is a saved game.", can_cancel: true }) == 1
}

fn update(dt) {
    let moth = find("thief");
    moth.y = 46 + 4 * sin(time() * 1.5);
}

fn draw() {
    draw_sprite("logo.png", 152, 36);
    let keys = CONTROLS.map(|control| `${bindings(control[0])[0].to_upper()} ${control[1]}`);
    draw_text(keys.join("    "), 160, 168, ink::SILVER, #{ font: "chunky", align: "center" });
}
