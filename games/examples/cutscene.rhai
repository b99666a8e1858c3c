// A cutscene: a story told from top to bottom, with `wait` and tweens.
const STAGE = 124; // the y of an actor who stands on the ground
const LETTERS_A_SECOND = 30.0;

let ship = vec2(30, 30);
let pilot = vec2(80, 200);
let alien = vec2(230, 200);
let heart = vec2(190, -20);
let line = #{ words: "Far from anywhere...", color: 6, since: 0 };

fn init() {
    glide(#{ ship: vec2(80, STAGE) }, 0.8, "out");
    play_sound("hit.wav");
    this.pilot = this.ship;
    glide(#{ pilot: vec2(140, STAGE) }, 0.3, "out");
    play_sound("jump.wav");
    glide(#{ alien: vec2(230, STAGE + 2) }, 0.3, "back");
    say("You have parked on my turnips.", 14);
    glide(#{ pilot: vec2(124, STAGE) }, 0.2, "out");
    say("Sorry! Would this make up for it?", 15);
    glide(#{ heart: vec2(170, STAGE + 5) }, 1, "bounce");
    play_sound("coin.wav");
    glide(#{ alien: vec2(204, STAGE + 2) }, 0.4, "in_out");
    say("Stay for supper. It's mashed turnip.", 14);
    change_scene(scene_name(), #{ transition: "iris", seconds: 1.5 });
}

// Each of these returns only when its part of the story is over.
fn glide(fields, seconds, ease) {
    this.tween(fields, seconds, #{ ease: ease });
    wait(seconds);
}

fn say(words, color) {
    this.line = #{ words: words, color: color, since: time() };
    wait(words.len() / LETTERS_A_SECOND + 1.2);
}

fn update(dt) { set_time_scale(if pressed("space") || pressed("mouse_left") { 4 } else { 1 }); }

fn draw() {
    for band in 0..16 { fill_rect(0, 8 * band, 320, 8, lerp("#100c30", "#ff8890", (band / 15.0) ** 2)); }
    for star in 0..60 { draw_pixel(star * star * 37 % 320, star * 53 % 90, [7, 13][(star + to_int(time())) % 2]); }
    fill_circle(188, 26, 6, "#a6f0f5");
    for lit in 0..4 { fill_circle(236 - 2 * lit, 48 - 2 * lit, 30 - 4 * lit, lerp("#c8588c", "wheat", lit / 3.0)); }
    for (color, ridge) in ["#804880", "#433a68", "#23244c"] {
        for x in 0..320 { fill_rect(x, 98 + 14 * ridge + 18 * noise(x / 30.0, ridge + 0.5), 1, 60, color); }
    }
    fill_ellipse(this.ship.x, this.ship.y + 16, 4, min(STAGE - this.ship.y, 16) * rand(0.7, 1), choose([9, 10]));
    for (at, index) in [this.pilot, this.ship, this.alien, this.heart] {
        draw_sprite(["player.png", "ship.png", "enemy.png", "heart.png"][index], at.x, at.y, #{ scale: 2 });
    }
    fill_rect(0, STAGE + 16, 320, 6, 3);
    for x in range(8, 320, 24) { draw_pixels([11, (), 11, (), 11, (), 14, 14, 14, 7, 7, 7], x, STAGE + 15, 3); }
    fill_rect(0, STAGE + 22, 320, 40, 0);
    let typed = LETTERS_A_SECOND * (time() - this.line.since);
    draw_text(this.line.words, 160, 153, this.line.color, #{ font: "chunky", align: "center", reveal: typed });
    draw_text("Hold Space: hurry", 160, 171, 13, #{ font: "tiny", align: "center" });
}
