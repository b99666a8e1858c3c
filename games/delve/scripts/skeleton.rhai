// A skeleton marches round walls by `seek`. Close to, it raises its sword and then lunges in a straight line.
import "ink" as ink;

const MARCH_SPEED = 36;
const LUNGE_SPEED = 150;
const LUNGE_RANGE = 44; // pixels

let lunge = vec2(0, 0);

fn hunt() {
    let hero = find("hero");
    loop {
        this.animation = "default";
        this.speed = MARCH_SPEED;
        while this.way_to(hero).length() > LUNGE_RANGE { wait(0.1); }

        this.speed = 0;
        this.animation = "wind_up";
        this.flash(ink::RED, 0.1);
        let aim = this.way_to(hero).normalized();
        wait(0.45);
        play_sound("swing", #{ pitch: 0.7 });
        this.lunge = aim * LUNGE_SPEED;
        wait(0.3);
        this.animation = "default";
        wait(0.6);
    }
}

fn update(dt) {
    // The lunge ends as the sword comes down, or when a blow stops the hunt.
    if this.animation != "wind_up" { this.lunge = vec2(0, 0); }
    let is_lunging = this.lunge.length() > 0;
    this.halves = if is_lunging { 2 } else { 1 };
    if is_lunging {
        this.vx = this.lunge.x;
        this.vy = this.lunge.y;
    }
    if this.speed > 0 && abs(this.vx) > 10 { this.flip_x = this.vx < 0; }
}
