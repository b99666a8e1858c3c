// The scenes before and after the fight with the queen, and the choice that picks the ending.
import "ink" as ink;
import "quest" as quest;
import "talk" as talk;

fn init() {
    wait();
    // The nest has no way out, so a hero who loses wakes outside it, and can go home for a better sword.
    quest::set_checkpoint("deep", "shrine");
    find("hero").send("face", vec2(0, -1));
    talk::set_cutscene(true);
    wait(1);
    if !quest::is_done("met queen") {
        talk::say("queen", "A little red spark, come all this way to be put out.");
        talk::say("wren", "That fire is ours. Give it back.");
        quest::mark("met queen");
    }
    talk::set_cutscene(false);
    play_sound("screech");
    play_music("boss");
    find("queen").send("fight");
}

fn win(queen) {
    talk::set_cutscene(true);
    stop_music();
    for thing in find_all("mote") + find_all("bat") {
        emit("glitter", thing.x, thing.y, 1);
        thing.destroy();
    }
    for burst in 0..8 {
        queen.flash(ink::WHITE, 0.1);
        emit("puff", queen.x + rand(-30, 30), queen.y + rand(-20, 20), 8);
        play_sound("boom", #{ volume: 0.45, pitch: rand(0.8, 1.3) });
        camera.shake(4, 0.2);
        wait(0.22);
    }
    play_music("ending", #{ fade: 2 });
    queen.tween(#{ x: 160, y: 60 }, 1, #{ ease: "in_out" });
    wait(1.2);

    let plea = "Enough! Take it. Only... it is so very cold down here.";
    if talk::ask("queen", plea, ["Come and share our fire.", "Then stay cold."]) == 0 {
        quest::mark("mercy");
        talk::say("queen", "Share? Nobody has ever... I shall try not to eat the curtains.");
    } else {
        game.quest.done.retain(|event| event != "mercy");
    }
    play_sound("prize");
    emit("glitter", queen.x, queen.y, 80);
    wait(1);
    change_scene("ending", #{ transition: "fade", seconds: 2, color: ink::WHITE });
}
