// Destroys the entity after `lifetime` seconds.
let lifetime = 1.0;

fn init() {
    this.after(this.lifetime, "expire");
}

fn expire() {
    this.destroy();
}
