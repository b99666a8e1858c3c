// Spikes that peep out as a warning, and then stab.
const DOWN = 0; // frames
const PEEPING = 1;
const UP = 2;

let delay = 0.0; // before its first round, so that rows take turns

fn init() {
    wait(this.delay);
    loop {
        this.frame = DOWN;
        wait(1.3);
        this.frame = PEEPING;
        wait(0.4);
        this.frame = UP;
        wait(0.7);
    }
}

fn on_collision_stay(hero) {
    if this.frame == UP { hero.send("hurt", #{ from: this, halves: 1 }); }
}
