// Points, multiplied by the streak.
const HITS_A_LEVEL = 4;
const TOP_MULTIPLIER = 5;

fn multiplier() {
    min(1 + game.streak / HITS_A_LEVEL, TOP_MULTIPLIER)
}

fn award(points, x, y) {
    let earned = points * multiplier();
    game.score += earned;
    create("points", x, y, #{ text: earned, color: if earned > points { "gold" } else { "white" } });
}
