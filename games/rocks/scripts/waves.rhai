// Runs a round: ever larger waves, mines, saucers and lives.
const MOST_ROCKS = 9;
const CLEARANCE = 110; // pixels between the ship and a new rock
const BREAK_TIME = 2;
const RESPAWN_TIME = 1.5;
const WAVES_A_LIFE = 3;
const FIRST_SAUCER_WAVE = 2;
const SAUCER_INTERVAL = 11;
const SAUCER_SPEED = 40;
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
    stop_launches();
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
        let velocity = direction(rand(0, 360)) * (15 + 3 * game.wave);
        create("rock", place.x, place.y, #{ stone: game.wave - 1, vx: velocity.x, vy: velocity.y });
    }
    this.every(max(16 - 2 * game.wave, 4), "launch_mine");
    if game.wave >= FIRST_SAUCER_WAVE { this.every(SAUCER_INTERVAL, "launch_saucer"); }
    broadcast("announce", `WAVE ${game.wave}`);
}

fn ship_position() {
    let ship = find("ship");
    if ship == () { vec2(screen_width(), screen_height()) / 2 } else { vec2(ship.x, ship.y) }
}

// Just off the side that is farther from the ship.
fn launch_x() {
    if ship_position().x > screen_width() / 2 { -12 } else { screen_width() + 12 }
}

// A mine hunts the ship, so that sitting still does not pay.
fn launch_mine() {
    create("mine", launch_x(), rand(0, screen_height()), #{ speed: 25 + 3 * game.wave });
}

fn launch_saucer() {
    create("saucer", launch_x(), rand(40, screen_height() - 40), #{ vx: -sign(launch_x()) * SAUCER_SPEED });
}

fn stop_launches() {
    this.cancel("launch_mine");
    this.cancel("launch_saucer");
}

fn ship_lost() {
    game.lives -= 1;
    game.streak = 0;
    if game.lives > 0 { return this.after(RESPAWN_TIME, "respawn"); }
    stop_launches();
    this.cancel("next_wave");
    play_sound("game_over");
}

fn respawn() {
    create("ship", screen_width() / 2, screen_height() / 2);
}
