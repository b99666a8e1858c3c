// A locked door, which opens to a hero who walks into it with the right key.
import "quest" as quest;

fn init() {
    if quest::is_done(quest::name_of(this)) { this.send("clear_away"); }
}

fn on_collision(hero) {
    let is_royal = this.has_tag("royal_door");
    if nearest("room", this.x, this.y).send("is_fight_on") {
        refuse("No time for locks!");
    } else if is_royal && !quest::is_done("royal_key") {
        refuse("The lock is shaped like a moth");
    } else if !is_royal && game.quest.keys == 0 {
        refuse("Locked. It needs a small key");
    } else {
        if !is_royal { game.quest.keys -= 1; }
        quest::mark(quest::name_of(this));
        play_sound("gate");
        emit("puff", this.x, this.y, 10);
        this.send("clear_away");
    }
}

fn refuse(reason) {
    play_sound("denied");
    broadcast("announce", reason);
}
