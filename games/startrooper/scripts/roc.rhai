// The second boss: bursts from its two turrets, then curtains with one gap, then charges.
import "eggs" as eggs;
import "field" as field;

const TURRET = 59; // pixels to each side
const GAP = 60; // half of the opening in a curtain

fn turret(side) {
    vec2(this.x + side * TURRET, this.y + 36)
}

fn phase_1() {
    this.sway = 150;
    loop {
        for side in [-1, 1] {
            for round in 0..4 {
                eggs::fan("egg", turret(side), 3, 32, 170);
                wait(0.12);
            }
            wait(0.7);
        }
    }
}

fn phase_2() {
    this.sway = 60;
    loop {
        let opening = rand(170, 470);
        for x in range(10, 640, 20) {
            if abs(x - opening) > GAP { eggs::lay("ember", vec2(x, field::TOP), -90, 105); }
        }
        wait(1);
        eggs::fan("egg", turret(choose([-1, 1])), 1, 0, 190);
        wait(1.1);
    }
}

fn phase_3() {
    this.sway = 0;
    loop {
        let prey = nearest("trooper", this.x, this.y) ?? this;
        this.post = vec2(clamp(prey.x, 130, 510), 250);
        wait(1);
        this.post.y = 130;
        wait(0.7);
        for volley in 0..4 {
            eggs::ring(["egg", "ember"][volley % 2], turret(volley % 2 * 2 - 1), 18, 10 * volley, 115);
            wait(0.45);
        }
    }
}
