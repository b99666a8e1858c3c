// Shows each trooper's lives and bombs in the status bar: the first player's from the left, the second's from the right.
const ROW_Y = 27;
const PITCH = 20;

fn draw() {
    draw_supplies(find("trooper"));
    if count("trooper") > 1 { draw_supplies(find("second_trooper")); }
}

fn draw_supplies(trooper) {
    if trooper == () { return; }
    for place in 0..trooper.lives + trooper.bombs {
        let x = 16 + PITCH * place;
        if trooper.player == 1 { x = screen_width() - x; }
        draw_sprite(if place < trooper.lives { "life.png" } else { "bomb.png" }, x, ROW_Y);
    }
}
