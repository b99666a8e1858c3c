// Sends condors in waves, each faster and thicker than the last. Every fourth wave brings the boss.
const BOSS_EVERY = 4;
const REST_SECONDS = 3;
const ESCORT_SECONDS = 2.5; // between condors, while the boss is there

let still_to_come = 0;

fn init() {
    game.wave = 0;
    next_wave();
}

fn next_wave() {
    game.wave += 1;
    if game.wave % BOSS_EVERY == 0 { return send_boss(); }
    create("banner", 320, 170, #{ text: `WAVE ${game.wave}` });
    play_sound(if game.wave == 1 { "start.wav" } else { "wave.wav" });
    this.still_to_come = 7 + 3 * game.wave;
    this.after(1, "go_on");
}

fn go_on() {
    send_condor();
    this.still_to_come -= 1;
    if this.still_to_come > 0 {
        this.after(lerp(1.1, 0.3, difficulty()), "go_on");
    } else {
        this.after(REST_SECONDS, "next_wave");
    }
}

// Rises from 0, in the first wave, towards 1.
fn difficulty() {
    1 - 0.88 ** (game.wave - 1)
}

fn send_condor() {
    let luck = rand();
    let kind = "condor";
    if game.wave >= 2 && luck < 0.3 { kind = "swift_condor"; }
    if game.wave >= 3 && luck > 0.8 { kind = "armoured_condor"; }
    let condor = create(kind, rand(40, screen_width() - 40), -30);
    condor.speed *= 1 + difficulty();
}

fn send_boss() {
    create("banner", 320, 230, #{ text: "THE CONDOR QUEEN", color: "deeppink" });
    create("boss", 320, -170, #{ hp: 20 + 5 * game.wave });
    play_music("boss.ogg");
    this.every(ESCORT_SECONDS, "send_condor");
}

fn boss_beaten() {
    if game.lives == 0 { return; }
    this.cancel("send_condor");
    play_music("waves.ogg", #{ fade: 2 });
    this.after(REST_SECONDS, "next_wave");
}

fn game_over() {
    this.cancel("go_on");
    this.cancel("next_wave");
    this.cancel("send_condor");
}
