// Ends the level with a dance, and saves the time so far if the level keeps a record.
const DANCE_STEPS = 120;
const HOP_STEPS = 30;
const HOP_HEIGHT = 14;

fn on_collision(hopper) {
    let level = find("level");
    if level.record != "" { save(level.record, min(game.steps, load(level.record, game.steps))); }
    hopper.send("stop_blinking");
    hopper.active = false;
    play_sound("win.wav");
    find("hud").send("announce", "Well hopped!");
    dance(hopper);
    change_scene(level.next, #{ transition: "iris", seconds: 0.9 });
}

fn dance(hopper) {
    let standing = this.y + 9; // the hopper's y when its feet are at the foot of the pole
    for count in 0..DANCE_STEPS {
        let lift = HOP_HEIGHT * sin(PI() * (count % HOP_STEPS) / HOP_STEPS);
        hopper.y = lerp(hopper.y, standing - lift, 0.3);
        hopper.animation = if lift > 4 { "jump" } else { "default" };
        if count % HOP_STEPS == 0 { emit("sparkle", this.x, this.y - 12, 30); }
        wait();
    }
}
