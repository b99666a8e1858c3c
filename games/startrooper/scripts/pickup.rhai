// Drifts down, and gives its gift to the trooper that catches it.
let gift = "spread"; // or "shield" or "life"

fn init() {
    this.sprite = `pickup_${this.gift}.png`;
}

fn update(dt) {
    this.vx = 40 * cos(3 * time());
}

fn on_collision(trooper) {
    trooper.send(`gain_${this.gift}`);
    create("points", this.x, this.y - 30, #{ text: this.gift.to_upper(), color: "aquamarine" });
    emit("glitter", this.x, this.y, 30);
    play_sound("pickup.wav");
    this.destroy();
}
