// The levels in order, with the moves that earn each one's three stars. Level 1 is assets/level1.tmx.
const LEVELS = [
    #{ name: "The shed", par: 14 },
    #{ name: "Round the corner", par: 48 },
    #{ name: "Two rooms", par: 68 },
    #{ name: "The pillars", par: 54 },
    #{ name: "Loading bay", par: 80 },
    #{ name: "The warehouse", par: 76 },
    #{ name: "The gatehouse", par: 88 },
    #{ name: "The vault", par: 100 },
];
const MOST_STARS = 3;

fn current() {
    LEVELS[game.level - 1]
}

// The fewest moves that it has been solved in, or ().
fn best(level) {
    load(`best ${level}`, ())
}

fn stars(level, moves) {
    let par = LEVELS[level - 1].par;
    if moves == () { 0 } else if moves <= par { MOST_STARS } else if moves <= 1.5 * par { 2 } else { 1 }
}
