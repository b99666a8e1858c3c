// The ending: the Ember is lit again, the village celebrates, and the journey is summed up.
import "ink" as ink;
import "quest" as quest;
import "talk" as talk;
import "ui" as ui;

const FIREWORKS = [ink::GOLD, ink::PINK, ink::ICE, ink::RED, ink::GRASS];
const FIRE_HEIGHT = 40;
// Where each stands, from the foot of the beacon.
const CROWD = #{
    elder: [24, 6], smith: [-44, 4], pedlar: [44, 16], child: [-24, 16], fisher: [44, -12], house_cat: [-38, 20],
};

let is_over = false;

fn init() {
    let fire = find("beacon_fire");
    gather(fire);
    fire.visible = false;
    wait(2);

    fire.visible = true;
    fire.reach = 0;
    fire.tween(#{ reach: 130 }, 2, #{ ease: "out" });
    play_sound("ignite");
    emit("sparks", fire.x, fire.y, 60);
    wait(1.5);
    this.every(0.7, "firework");
    talk::say("elder", "There. A hundred years, and one short interruption. Well done, Wren.");
    if quest::is_done("mercy") { welcome_moth(fire); }
    if quest::is_done("cat") { talk::say("child", "Biscuit says thank you too. He just doesn't show it."); }

    this.is_over = true;
    wait(2);
    ui::say(summary(), #{ speed: 0 });
    reset_game();
}

fn gather(fire) {
    camera.x = fire.x - 160;
    camera.y = fire.y - 58;
    for name in CROWD.keys() {
        let guest = find(name);
        guest.x = fire.x + CROWD[name][0];
        guest.y = fire.y + FIRE_HEIGHT + CROWD[name][1];
    }
    let cat = find("house_cat");
    cat.visible = quest::is_done("cat");
    create("villager", fire.x, fire.y + FIRE_HEIGHT + 18, #{ sprite: "hero.png" });
}

fn welcome_moth(fire) {
    create("thief", fire.x + 220, fire.y - 80).tween(#{ x: fire.x + 104, y: fire.y - 8 }, 2, #{ ease: "out" });
    wait(2);
    talk::say("queen", "Oh. It is warmer with people round it.");
}

fn firework() {
    emit("firework", camera.x + rand(20, 300), camera.y + rand(14, 60), 50, #{ color: choose(FIREWORKS) });
    play_sound("smash", #{ volume: 0.3, pitch: 0.5 });
}

fn summary() {
    let seconds = game.quest.seconds.to_int();
    let deeds = ["star_blade", "cat", "seen The Hoard"].filter(|deed| quest::is_done(deed)).len();
    let tally = `${seconds / 60} min ${seconds % 60} s    Falls: ${game.quest.falls}    Secrets: ${deeds} of 3`;
    tally + "\nThank you for playing."
}

fn draw() {
    if this.is_over { draw_sprite("the_end.png", 160, 24); }
}
