// Runs a round: ever larger waves, mines, lives and the best score.
const MOST_ROCKS = 9;
const CLEARANCE = 220; // pixels between the ship and a new rock
const BREAK_TIME = 2;
const RESPAWN_TIME = 1.5;
const WAVES_A_LIFE = 3;
let is_resting = false;

fn init() {
    game.score = 0;
    game.lives = 3;
    game.wave = 0;
    game.streak = 0;
    next_wave();
}

fn late_update(dt) {
    if this.is_resting || game.lives == 0 || count("rock") > 0 { return; }
    this.is_resting = true;
    this.cancel("launch_mine");
    let earns_life = game.wave % WAVES_A_LIFE == 0;
    if earns_life { game.lives += 1; }
    broadcast("announce", if earns_life { "EXTRA SHIP" } else { "CLEAR" });
    play_sound("wave.wav");
    this.after(BREAK_TIME, "next_wave");
}

fn next_wave() {
    this.is_resting = false;
    game.wave += 1;
    let rocks = min(2 + game.wave, MOST_ROCKS);
    let centre = ship_position();
    let first = rand(0, 360);
    for rock in 0..rocks {
        let place = centre + direction(first + rock * 360 / rocks) * CLEARANCE;
        let velocity = direction(rand(0, 360)) * (30 + 6 * game.wave);
        create("rock", place.x, place.y, #{ vx: velocity.x, vy: velocity.y });
    }
    this.every(max(16 - 2 * game.wave, 4), "launch_mine");
    broadcast("announce", `WAVE ${game.wave}`);
}

fn ship_position() {
    let ship = find("ship");
    if ship == () { vec2(screen_width(), screen_height()) / 2 } else { vec2(ship.x, ship.y) }
}

// From the side that is farther from the ship.
fn launch_mine() {
    let x = if ship_position().x > screen_width() / 2 { -20 } else { screen_width() + 20 };
    create("mine", x, rand(0, screen_height()), #{ speed: 50 + 6 * game.wave });
}

fn ship_lost() {
    game.lives -= 1;
    game.streak = 0;
    if game.lives > 0 { return this.after(RESPAWN_TIME, "respawn"); }
    this.cancel("launch_mine");
    this.cancel("next_wave");
}

fn respawn() {
    create("ship", screen_width() / 2, screen_height() / 2);
}
