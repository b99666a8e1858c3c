// A beaten boss sinks in a string of explosions, and leaves a life behind.
let plumage = "white";

fn init() {
    play_sound("collapse");
    camera.shake(6, 1.2);
    for blast in 0..12 {
        create("explosion", this.x + rand(-0.4, 0.4) * this.width, this.y + rand(-0.4, 0.4) * this.height);
        this.flash("white", 0.03);
        wait(0.08);
    }
    create("blast", this.x, this.y);
    emit("embers", this.x, this.y, 250);
    emit("feathers", this.x, this.y, 120, #{ color: this.plumage });
    create("pickup", this.x, this.y, #{ gift: "life" });
    this.destroy();
}
