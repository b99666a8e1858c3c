// Pip has lost a cat, and pays for its return.
import "loot" as loot;
import "quest" as quest;
import "talk" as talk;

fn has_news() { quest::is_done("cat") && !quest::is_done("thanks") }

fn talk() {
    if quest::is_done("thanks") {
        talk::say("child", "Biscuit is not allowed out until he is forty.");
    } else if quest::is_done("cat") {
        talk::say("child", "Biscuit came home! You can have my best stone. It's warm!");
        quest::mark("thanks");
        loot::award("heartstone");
    } else if talk::ask("child", "My cat ran into the barrow! Will you look?", ["Of course.", "No time."]) == 0 {
        talk::say("child", "He's called Biscuit. He likes dark places, and squeezing through cracks.");
    } else {
        talk::say("child", "Oh. That's all right. I'll just stand here, then. Catless.");
    }
}
