// Pauses, dims the screen, and offers the way back to the title.
import "ui" as ui;

fn update(dt) {
    if triggered("pause") && !paused() && find_all("trooper").some(|trooper| trooper.active) { this.send("take_a_break"); }
}

fn take_a_break() {
    set_paused(true);
    let choice = ui::menu(["Play on", "Title"], #{ title: "Paused", can_cancel: true, back: ["pause", "pad_b"] });
    // A step passes first, so that the key that answered does not fire as well.
    wait();
    set_paused(false);
    if choice == 1 { change_scene("title", #{ transition: "fade" }); }
}

fn draw() {
    if paused() { fill_rect(0, 0, screen_width(), screen_height(), "#080418a0"); }
}
