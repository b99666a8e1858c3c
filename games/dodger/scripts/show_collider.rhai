// Takes the collider that is switched on, and shows it: as a frame for a box, or as a bright outline for pixels.
import "hint" as hint;
import "look" as look;

fn init() {
    collider_switched();
}

fn collider_switched() {
    this.collider = game.collider;
    this.set_recolor(if game.collider == "pixels" { [[look::OUTLINE, hint::color_of("pixels")]] } else { [] });
}

fn draw() {
    if game.collider != "box" { return; }
    let edges = this.bounds();
    draw_rect(edges.left, edges.top, this.width, this.height, hint::color_of("box"), #{ width: 2 });
}
