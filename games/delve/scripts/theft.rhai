// The opening cutscene, which starts as the hero steps into the square: the moth takes the beacon's fire.
import "quest" as quest;
import "talk" as talk;
import "village" as village;

const STRIDE_TIME = 0.2; // for each cell

fn on_collision(hero) {
    if quest::is_done("theft") || this.is_waiting("play_out") { return; }
    this.send("play_out", hero);
}

fn approach(hero, goal) {
    for point in find("level").path(hero, goal) {
        hero.send("walk_to", #{ x: point.x, y: point.y, seconds: STRIDE_TIME });
        wait(STRIDE_TIME);
    }
    hero.send("hold", true);
    hero.send("face", vec2(1, 0));
    wait(0.3);
}

fn play_out(hero) {
    let fire = find("beacon_fire");
    talk::set_cutscene(true);
    camera.follow(());
    camera.tween(#{ x: fire.x - 160, y: fire.y - 62 }, 0.8, #{ ease: "in_out" });
    approach(hero, vec2(fire.x - 32, fire.y + 40));
    talk::say("elder", "Wren! A hundred years tonight our Ember has burned, and never once... Hush. Wings?");

    play_music("deep");
    play_sound("screech");
    let moth = create("thief", fire.x + 210, fire.y - 90);
    moth.tween(#{ x: fire.x, y: fire.y - 8 }, 1.4, #{ ease: "out" });
    find("lighting").tween(#{ ambient: village::DUSK }, 1.4);
    camera.shake(2, 1.4);
    for hen in find_all("hen") { hen.send("scatter"); }
    wait(1.6);
    talk::say("queen", "Such a lovely light, and wasted on things that sleep at night. It is mine.");

    play_sound("ignite");
    emit("sparks", fire.x, fire.y, 40);
    fire.y += 14;
    fire.attach_to(moth);
    moth.tween(#{ y: moth.y - 150 }, 1.1, #{ ease: "in" });
    wait(1.4);
    moth.destroy();
    camera.tween(#{ y: hero.y - 74 }, 0.5, #{ ease: "in_out" });
    wait(0.5);

    let question = "She has flown into the barrow! With no Ember, we will not last the winter.";
    if talk::ask("elder", question, ["I will bring it back.", "Why look at me?"]) == 1 {
        talk::say("elder", "Because you have been sneaking in there since you were six, dear.");
    }
    talk::say("elder", "See Bram at the smithy first, just west of here. You will want a sword.");
    quest::mark("theft");
    play_music("village");
    camera.follow(hero, #{ lag: 0.12 });
    talk::set_cutscene(false);
}
