// The smith gives the hero her sword, and forges a better one from star iron.
import "loot" as loot;
import "quest" as quest;
import "talk" as talk;

fn has_news() {
    if !quest::is_done("sword") { return quest::is_done("theft"); }
    quest::is_done("iron") && !quest::is_done("star_blade")
}

fn talk() {
    if !quest::is_done("theft") {
        talk::say("smith", "Maud wants you at the beacon. Off you go.");
    } else if !quest::is_done("sword") {
        talk::say("smith", "I saw. Wings like barn doors! Here, take this, and hold the blunt end.");
        loot::award("sword");
        talk::say("smith", "They say a star is buried in that barrow. Bring me a lump, and I'll better this.");
    } else if quest::is_done("star_blade") {
        talk::say("smith", "Best thing I ever made. Try not to drop it down a hole.");
    } else if quest::is_done("iron") {
        talk::say("smith", "Star iron! Give it here, and stand well back.");
        forge();
        loot::award("star_blade");
    } else {
        talk::say("smith", "The barrow is north, behind the brambles. Keep an eye out for that star iron.");
    }
}

fn forge() {
    set_paused(true);
    for blow in 0..3 {
        play_sound("chime", #{ pitch: 2 + blow * 0.25 });
        emit("sparks", this.x - 16, this.y - 6, 20);
        wait(0.4);
    }
}
