// A pot or a bush, which one stroke breaks.
import "loot" as loot;

let debris = "shards";
let noise = "smash";

fn strike(damage) {
    emit(this.debris, this.x, this.y, 14);
    play_sound(this.noise, #{ pitch: rand(0.9, 1.2) });
    this.send("clear_away");
    loot::drop(this.x, this.y, 0.5);
}
