// The title, over the village by night.
import "ink" as ink;
import "options" as options;
import "quest" as quest;
import "ui" as ui;

const LETTERING = #{ align: "center", outline: ink::BLACK };

fn init() {
    options::restore();
    loop {
        let choices = if quest::has_save() { ["Continue", "New game", "Options"] } else { ["New game", "Options"] };
        switch choices[ui::menu(choices, #{ place: "center" })] {
            "Continue" => return quest::resume(),
            "New game" => if is_sure() { return quest::travel("play", "start"); },
            "Options" => options::open(),
        }
    }
}

fn is_sure() {
    !quest::has_save() || ui::menu(["Keep it", "Start again"], #{ title: "There is a saved game.", can_cancel: true }) == 1
}

fn update(dt) {
    camera.x = 90 + 10 * sin(time() / 4);
    camera.y = 100;
}

fn draw() {
    draw_sprite("logo.png", 160, 30);
    let keys = ["sword", "roll", "pause"].map(|action| `${bindings(action)[0].to_upper()} ${action}`);
    draw_text(keys.join("    "), 160, 166, ink::SILVER, LETTERING);
}
