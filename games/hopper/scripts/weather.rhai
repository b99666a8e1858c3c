// Keeps the view full of drifting particles, of the kind that `weather` names.
const MARGIN = 60; // beyond the view, so that a run does not leave them behind
let weather = "petals";

fn init() {
    this.every(0.06, "drift");
}

fn drift() {
    let x = camera.x + rand(-MARGIN, screen_width() + 2 * MARGIN);
    emit(this.weather, x, camera.y + rand(-MARGIN, screen_height()), 1);
}
