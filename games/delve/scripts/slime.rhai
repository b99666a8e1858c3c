// A slime comes on in hops. `seek` finds the way.
const HOP_SPEED = 62;

fn hunt() {
    loop {
        this.play_animation("hop");
        wait(0.1);
        this.speed = HOP_SPEED;
        wait(0.4);
        this.speed = 0;
        wait(rand(0.3, 0.7));
    }
}
