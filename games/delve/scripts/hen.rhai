// A hen strolls and pecks, and runs from a sword.
fn init() { this.send("stroll"); }

fn stroll() {
    loop {
        this.halt();
        this.animation = "peck";
        wait(rand(1, 3));
        run(rand(0, 360), 16);
        wait(rand(0.4, 1));
    }
}

fn strike(damage) { scatter(); }

fn scatter() {
    play_sound("cluck", #{ pitch: rand(0.9, 1.2), volume: 0.6 });
    emit("dust", this.x, this.y, 8);
    this.cancel();
    run(find("hero").way_to(this).angle(), 90);
    this.after(0.5, "stroll");
}

fn run(degrees, speed) {
    let velocity = direction(degrees) * speed;
    this.vx = velocity.x;
    this.vy = velocity.y;
    this.flip_x = velocity.x < 0;
    this.animation = "default";
}
