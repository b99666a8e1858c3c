// The last boss: flowers, then spirals that cross, then a firestorm with its brood.
import "eggs" as eggs;
import "formations" as fleet;

const PETALS = 6;

fn phase_1() {
    this.sway = 120;
    loop {
        let turned = rand(0, 60);
        for angle in range(0, 360, 6) {
            eggs::lay("ember", this, turned + angle, 95 + 25 * cos(PETALS * angle * PI() / 180));
        }
        wait(1.2);
        eggs::fan("egg", this, 3, 14, 170);
        wait(1.2);
    }
}

fn phase_2() {
    this.sway = 40;
    loop {
        for beat in 0..20 {
            eggs::ring("ember", this, 5, 9 * beat, 100);
            eggs::ring("egg", this, 5, -9 * beat, 100);
            wait(0.26);
        }
        eggs::fan("egg", this, 5, 18, 160);
        wait(1);
    }
}

fn phase_3() {
    this.sway = 160;
    loop {
        for twist in [13, -13] {
            eggs::spiral("ember", this, 6, twist, 2);
            eggs::fan("egg", this, 7, 16, 150);
            wait(0.6);
        }
        fleet::files("firebird", "weave", [80, 560], 3);
    }
}
