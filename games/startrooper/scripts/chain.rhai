// Kills that follow each other closely make a chain, which multiplies their points. It draws its own meter.
const SECONDS = 2.0; // to make the next hit in
const KILLS_A_STEP = 5;
const MOST_TIMES = 8;
const METER_WIDTH = 120;
const COLORS = ["#566080", "#45b4ee", "#a6f0f5", "#b4e667", "#ffd04f", "#f78f3f", "#f2605c", "#e377cf"];
const LABELS = ["CHAIN", "CHAIN x2", "CHAIN x3", "CHAIN x4", "CHAIN x5", "CHAIN x6", "CHAIN x7", "CHAIN x8"];
const FONT = #{ font: "tiny", size: 12 };

let kills = 0;
let seconds_left = 0.0;

fn times() {
    min(1 + this.kills / KILLS_A_STEP, MOST_TIMES)
}

// Gives what the kill was worth.
fn score(points) {
    let before = times();
    game.score += points * before;
    this.kills += 1;
    this.seconds_left = SECONDS;
    if times() > before { play_sound("chain", #{ pitch: 0.8 + 0.1 * times() }); }
    points * before
}

// A hit that does not kill keeps it going.
fn prolong() {
    if this.kills > 0 { this.seconds_left = SECONDS; }
}

fn update(dt) {
    this.seconds_left -= dt;
    if this.seconds_left <= 0 { lapse(); }
}

fn lapse() {
    this.kills = 0;
    this.seconds_left = 0.0;
}

fn draw() {
    let color = COLORS[times() - 1];
    draw_text(LABELS[times() - 1], this.x, this.y + 1, color, FONT);
    fill_rect(this.x + 76, this.y + 4, METER_WIDTH, 6, "#2b2447");
    fill_rect(this.x + 76, this.y + 4, METER_WIDTH * this.seconds_left / SECONDS, 6, color);
}
