// The title, which explains the two ways of colliding. Setting off in either direction starts the round too.
import "hint" as hint;
import "look" as look;

const MIDDLE = 400;
const MEANINGS = #{
    box: "THE WHOLE FRAME\nCOUNTS, EVEN ITS\nEMPTY CORNERS.",
    pixels: "ONLY WHAT IS DRAWN\nCOUNTS. GRAZE A\nCORNER FOR 50!",
};

fn update(dt) {
    if ["start", "left", "right"].some(|action| triggered(action)) {
        change_scene("play", #{ transition: "wipe", seconds: 0.5, color: look::OUTLINE });
    }
}

fn draw() {
    look::hanging_board(210, 32, 380, 132);
    draw_sprite("logo.png", MIDDLE, 86);
    look::large(`Best: ${look::seconds(game.best)}, ${game.best_score} points`, MIDDLE, 134, look::GOLD, "center");

    look::board(100, 176, 600, 164);
    draw_way("box", 120);
    draw_way("pixels", 410);
    look::large("Near misses score. A touch loses all.", MIDDLE, 288, look::WHITE, "center");
    look::small("ARROWS, OR HOLD EITHER SIDE, TO RUN     P SWITCHES THE COLLISION", MIDDLE, 314, look::GREY, "center");
    let blink = if step_number() % 20 < 10 { look::GOLD } else { look::WHITE };
    look::large("MOVE TO START", MIDDLE, 362, blink, "center");
}

fn draw_way(collider, x) {
    let is_on = collider == game.collider;
    let text_x = x + hint::WIDTH + 14;
    hint::card(collider, x, 196);
    let heading = hint::WAYS[collider].name + if is_on { ": ON" } else { "" };
    look::large(heading, text_x, 198, hint::color_of(collider), "left");
    look::small(MEANINGS[collider], text_x, 226, if is_on { look::WHITE } else { look::GREY }, "left");
}
