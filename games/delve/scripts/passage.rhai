// Stairs or a doorway to a spot in another scene.
import "quest" as quest;

let to = "";
let spot = "";

fn on_collision(hero) {
    play_sound("roll", #{ pitch: 0.6 });
    quest::travel(this.to, this.spot);
}
