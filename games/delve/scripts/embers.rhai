// Sparks that rise from a fire.
let height_of_fire = 10;

fn init() { this.every(rand(0.2, 0.4), "spit"); }

fn spit() {
    if this.visible { emit("embers", this.x, this.y - this.height_of_fire, 1); }
}
