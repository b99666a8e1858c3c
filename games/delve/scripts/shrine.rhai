// A waystone heals and saves. One in the dungeon leads home, and the village's leads back to the last of those.
import "quest" as quest;
import "talk" as talk;

fn talk() {
    let is_home = scene_name() == "play";
    if !is_home { game.quest.waystone = scene_name(); }
    quest::heal(game.quest.most_health);
    quest::set_checkpoint(scene_name(), "shrine");
    play_sound("heal");
    emit("glitter", this.x, this.y - 10, 30);

    let words = "The waystone hums. You are rested, and your game is saved.";
    if game.quest.waystone == "" { return talk::say("", words); }
    if talk::ask("", words, ["Stay here", if is_home { "Return below" } else { "Go to the village" }]) == 1 {
        quest::travel(if is_home { game.quest.waystone } else { "play" }, "shrine");
    }
}
