// Points, multiplied by the streak.
import "ink" as ink;

const HITS_A_LEVEL = 4;
const TOP_MULTIPLIER = 5;

fn multiplier() {
    min(1 + game.streak / HITS_A_LEVEL, TOP_MULTIPLIER)
}

fn lengthen_streak() {
    let before = multiplier();
    game.streak += 1;
    if multiplier() > before { play_sound("streak", #{ pitch: 0.875 + before / 8.0 }); }
}

fn award(points, x, y) {
    let earned = points * multiplier();
    game.score += earned;
    create("caption", x, y, #{ text: earned, color: if earned > points { ink::GOLD } else { ink::WHITE } });
}
