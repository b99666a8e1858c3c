// Counts the time until the flag, and shows it with the coins.
import "lettering" as lettering;

fn update(dt) {
    if find("hopper").active { game.steps += 1; }
}

fn draw() {
    draw_sprite("coin.png", 10, 9);
    lettering::outlined(`${game.coins}/${game.all_coins}`, 20, 4, "white", "left");
    lettering::outlined(lettering::seconds(game.steps), 315, 4, "white", "right");
    if !find("hopper").active { lettering::outlined("Well hopped!", 160, 50, "gold", "center"); }
}
