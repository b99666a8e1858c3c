// Gives the ship a shield, or a fan of three shots.
let is_shield = false;

fn init() {
    this.vx = rand(-20, 20);
    this.vy = rand(-20, 20);
}

fn on_collision(ship) {
    if this.is_shield { ship.send("give_shield"); } else { ship.send("give_fan"); }
    play_sound("pickup");
    this.destroy();
}

fn draw() {
    let color = if this.is_shield { "#80e0ff" } else { "gold" };
    fill_circle(this.x, this.y, 11, "#102040");
    draw_circle(this.x, this.y, 12 + sin(8 * time()), color);
    if this.is_shield { return fill_circle(this.x, this.y, 5, color); }
    for lean in [-6, 0, 6] { draw_line(this.x, this.y + 6, this.x + lean, this.y - 6, color); }
}
