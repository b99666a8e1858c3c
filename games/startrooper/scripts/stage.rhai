// The course of any stage: its waves, its boss, and the way on. Each stage's own script has the rest.
const PACE_A_STAGE = 0.1;
const PACE_A_LAP = 0.35;
const POINTS_A_LIFE = 1000;

fn init() {
    game.pace = 1 + PACE_A_STAGE * (this.number - 1) + PACE_A_LAP * game.lap;
    this.send("run_stage");
}

fn run_stage() {
    announce(`STAGE ${this.number}`, this.name, "white");
    play_sound("fanfare");
    wait(0.5);
    for part in ["waves", "send_strays", "send_reserves"] { this.send(part); }
    while this.is_waiting("waves") { wait(); }
    for part in ["send_strays", "send_reserves"] { this.cancel(part); }
    fight_boss();
    celebrate();
    this.send("move_on", this.next_scene);
}

fn fight_boss() {
    stop_music(#{ fade: 1 });
    play_sound("siren");
    let boss = create(this.boss, 320, -300);
    announce("WARNING", boss.name, "#f2605c");
    wait(2);
    play_music("boss.ogg");
    while boss.alive { wait(); }
}

fn celebrate() {
    for trooper in find_all("trooper") { trooper.safe_until = INF; }
    stop_music();
    wait(2.5);
    let bonus = find_all("trooper").reduce(|sum, trooper| sum + POINTS_A_LIFE * trooper.lives, 0);
    game.score += bonus;
    play_music("victory", #{ once: true });
    announce("STAGE CLEAR", `BONUS ${bonus}`, "#ffd04f");
    wait(2.5);
    for sky in find_all("sky") { sky.tween(#{ vy: 12 * sky.vy }, 1.5, #{ ease: "in" }); }
    wait(1.5);
}

fn announce(headline, detail, color) {
    create("banner", 320, 230, #{ text: headline, color: color });
    create("banner", 320, 274, #{ text: detail, font_size: 20, color: "#a6f0f5" });
}

fn game_over() {
    for part in ["run_stage", "waves", "send_strays", "send_reserves"] { this.cancel(part); }
}
