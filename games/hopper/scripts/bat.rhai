// Hangs from the roof until the hopper comes near, swoops at where it was, and flies home.
const HEARING = 64; // pixels to either side
const WARNING = 0.35; // seconds, as are the next three
const SWOOP = 0.8;
const CLIMB = 1.1;
const REST = 1.0;

fn init() {
    let roost = vec2(this.x, this.y);
    let hopper = find("hopper");
    loop {
        while abs(hopper.x - this.x) > HEARING || hopper.y < this.y { wait(); }
        let prey = vec2(hopper.x, hopper.y);
        this.animation = "wake";
        this.flash("white", 0.08);
        play_sound("squeak");
        wait(WARNING);
        this.animation = "fly";
        fly_to(prey, SWOOP, "out");
        fly_to(roost, CLIMB, "in_out");
        this.animation = "default";
        wait(REST);
    }
}

// Easing only the height bends the path into a curve.
fn fly_to(point, seconds, ease) {
    this.tween(#{ x: point.x }, seconds);
    this.tween(#{ y: point.y }, seconds, #{ ease: ease });
    wait(seconds);
}
