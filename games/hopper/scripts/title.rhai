// Shows the best times, and starts a run.
import "lettering" as lettering;

fn update(dt) {
    if !triggered("start") { return; }
    game.coins = 0;
    game.all_coins = 0;
    game.tumbles = 0;
    game.steps = 0;
    play_sound("sign");
    change_scene("play", #{ transition: "iris", seconds: 0.6 });
}

fn draw() {
    draw_sprite("logo.png", 160, 46 + 2 * sin(time() * 2));
    lettering::banner("Press Space", 86);
    lettering::outlined("Arrows run    Space jumps", 160, 165, lettering::PAPER, "center");
    draw_record("best", "Best to lake", 5, "left");
    draw_record("best_to_peak", "Best to peak", 315, "right");
}

fn draw_record(name, label, x, align) {
    let steps = load(name, 0);
    if steps > 0 { lettering::outlined(`${label} ${lettering::seconds(steps)}`, x, 5, lettering::GOLD, align); }
}
