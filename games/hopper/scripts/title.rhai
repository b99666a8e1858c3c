// Shows how the last run went, and starts the next.
import "lettering" as lettering;

fn update(dt) {
    if !triggered("start") { return; }
    game.coins = 0;
    game.all_coins = 0;
    game.steps = 0;
    change_scene("play");
}

fn draw() {
    if game.steps > 0 {
        let result = `${game.coins} of ${game.all_coins} coins in ${lettering::seconds(game.steps)} seconds`;
        lettering::outlined(result, 160, 116, "gold", "center");
    }
    if load("best", 0) > 0 { lettering::outlined(`Best ${lettering::seconds(load("best", 0))}`, 315, 4, "gold", "right"); }
    if step_number() % 60 < 40 { lettering::outlined("Press Space", 160, 136, "white", "center"); }
    lettering::outlined("Arrows run   Space jumps", 160, 160, "white", "center");
}
