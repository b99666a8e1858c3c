// Fires a shot each time its key is triggered. A weapon that has been picked up adds its own beside it.
const SHOT_SPEED = 240; // pixels a second: change it while you play
const MUZZLE = 35; // pixels above the trooper
const MOST_POWER = 2;

let fire_key = "fire";
let weapon = ""; // "spread", "lance" or "seeker"
let power = 0; // how many pairs of shots the weapon adds

fn update(dt) {
    if triggered(this.fire_key) { fire(); }
}

fn fire() {
    launch("fire", 0, 0, SHOT_SPEED);
    for pair in 1..=this.power {
        for side in [-1, 1] {
            switch this.weapon {
                "spread" => launch("spark", 8 * side, 13 * pair * side, 1.3 * SHOT_SPEED),
                "lance" => launch("lance", 18 * pair * side, 0, 2.5 * SHOT_SPEED),
                "seeker" => launch("seeker", 16 * side, 40 * pair * side, 1.2 * SHOT_SPEED),
            }
        }
    }
    game.shots += 1;
    play_sound("shoot.wav", #{ volume: 0.6 });
}

// It starts so many pixels `aside`, and leans so many degrees to the right.
fn launch(kind, aside, lean, speed) {
    let velocity = vec2(0, -speed).rotated(-lean);
    create(kind, this.x + aside, this.y - MUZZLE, #{ vx: velocity.x, vy: velocity.y });
}

fn gain_weapon(weapon) {
    this.weapon = weapon;
    this.power = min(this.power + 1, MOST_POWER);
}

fn on_life_lost() {
    this.power = max(this.power - 1, 0);
}
