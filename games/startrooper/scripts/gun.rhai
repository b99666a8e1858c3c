// Throws eggs every so often, if it has a `gun`. It holds its fire off screen and at close range.
import "eggs" as eggs;
import "field" as field;

const FAIR_RANGE = 130;

let gun = ""; // "aimed", "fan" or "ring"
let reload = 2.5; // seconds

fn init() {
    if this.gun == "" { return; }
    loop {
        wait(this.reload * rand(0.6, 1.4) / game.pace);
        if field::holds(this) && within("trooper", this.x, this.y, FAIR_RANGE).is_empty() { this.send(this.gun); }
    }
}

fn aimed() { eggs::fan("egg", this, 1, 0, 150); }
fn fan() { eggs::fan("egg", this, 3, 24, 130); }
fn ring() { eggs::ring("egg", this, 12, rand(0, 30), 100); }
