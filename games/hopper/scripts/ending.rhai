// Fireworks over the summit, and how the run went.
import "lettering" as lettering;
const COLORS = ["#ffd04f", "#f2605c", "#a6f0f5", "#e377cf", "#b4e667"];
const SUMMIT = 148;

fn init() {
    this.every(0.45, "firework");
    // A jump that was meant for the last level must not skip this.
    wait(1);
    while !triggered("start") { wait(); }
    change_scene("title", #{ transition: "fade", seconds: 0.6 });
}

fn firework() {
    emit("firework", choose([45, 275]) + rand(-25, 25), rand(25, 90), 50, #{ color: choose(COLORS) });
    play_sound("firework");
}

fn draw() {
    let lift = 14 * abs(sin(time() * 5));
    draw_sprite("hopper.png", 152, SUMMIT - 8 - lift, #{ frame: if lift > 4 { 6 } else { 1 } });
    lettering::banner("Top of the world!", 22);
    draw_sprite("panel.png", 160, 68, #{ size: [128, 62], border: 4 });
    let rows = [
        ["Coins", `${game.coins}/${game.all_coins}`],
        ["Tumbles", `${game.tumbles}`],
        ["Time", lettering::seconds(game.steps)],
        ["Best", lettering::seconds(load("best_to_peak", game.steps))],
    ];
    for (row, index) in rows {
        lettering::outlined(row[0], 106, 45 + 13 * index, lettering::PAPER, "left");
        lettering::outlined(row[1], 214, 45 + 13 * index, lettering::GOLD, "right");
    }
    lettering::outlined("Press Space", 160, 166, lettering::PAPER, "center");
}
