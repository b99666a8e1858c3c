// Drifts down, and gives its gift to the trooper that catches it.
export const WEAPONS = ["spread", "lance", "seeker"];
const MARGIN = 40; // keeps it within reach as it sways

let gift = "spread"; // a weapon, "shield", "bomb" or "life"

fn init() {
    this.x = clamp(this.x, MARGIN, screen_width() - MARGIN);
    this.sprite = `pickup_${this.gift}.png`;
}

fn update(dt) {
    this.vx = 40 * cos(3 * time());
}

fn on_collision(trooper) {
    if this.gift in WEAPONS { trooper.send("gain_weapon", this.gift); } else { trooper.send(`gain_${this.gift}`); }
    create("points", this.x, this.y - 30, #{ text: this.gift.to_upper(), color: "aquamarine", font: "chunky", font_size: 20 });
    emit("glitter", this.x, this.y, 30);
    play_sound("pickup.wav");
    this.destroy();
}
