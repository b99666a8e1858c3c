// A cracked wall, which a sword brings down once the room is quiet.
import "quest" as quest;

fn init() {
    if quest::is_done(quest::name_of(this)) { this.send("clear_away"); }
}

fn strike(damage) {
    emit("shards", this.x, this.y, 12);
    if nearest("room", this.x, this.y).send("is_fight_on") { return play_sound("smash"); }
    quest::mark(quest::name_of(this));
    play_sound("boom");
    play_sound("solved");
    camera.shake(3, 0.4);
    emit("puff", this.x, this.y, 14);
    this.send("clear_away");
}
