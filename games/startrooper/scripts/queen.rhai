// The first boss: fans of eggs, then rings and an escort, then spirals.
import "eggs" as eggs;
import "formations" as fleet;

fn phase_1() {
    this.sway = 170;
    loop {
        eggs::fan("egg", this, 5, 22, 140);
        wait(1.4);
    }
}

fn phase_2() {
    this.sway = 90;
    loop {
        for turned in [0, 11, 0] {
            eggs::ring("ember", this, 16, turned, 110);
            wait(0.9);
        }
        fleet::files("swift", "weave", [80, 560], 3);
    }
}

fn phase_3() {
    this.sway = 130;
    loop {
        eggs::spiral("ember", this, 3, 19, 2.5);
        wait(0.5);
        eggs::fan("egg", this, 3, 22, 170);
        wait(0.8);
    }
}
