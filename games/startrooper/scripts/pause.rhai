// Pauses, dims the screen, and offers the way back to the title.
import "ui" as ui;

fn update(dt) {
    if triggered("pause") && !ui::is_open() { this.send("take_a_break"); }
}

fn take_a_break() {
    set_paused(true);
    let answer = ui::show("Paused", ["Play on", "Title"], ui::MENU + #{ can_cancel: true, keys: ["pause"] });
    // A step passes first, so that the key that answered does not fire as well.
    wait();
    set_paused(false);
    if answer.choice == 1 && answer.key == () { change_scene("title", #{ transition: "fade" }); }
}

fn draw() {
    if paused() { fill_rect(0, 0, screen_width(), screen_height(), "#080418a0"); }
}
