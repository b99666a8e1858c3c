// Palette cycling: a waterfall that is painted once, and only changes colour.
const WATER = ["#1c3c8c", "#2458b4", "#3078d4", "#48a4ec", "#88d8f8", "#e4fcff", "#58b4f0", "#2c68c4"];
const LAVA = ["#681028", "#a01c28", "#d83c20", "#f87820", "#ffc040", "#fff8c0", "#f89028", "#c02c24"];
const SLIME = ["#0c4438", "#146c3c", "#289c3c", "#60cc40", "#b0f058", "#f4ffc8", "#78d848", "#1c843c"];
const RAMPS = [WATER, LAVA, SLIME];
const SKY = ["#14102c", "#241848", "#44246c", "#803880", "#c8547c", "#f88c70", "#ffc888"];
const ROCK = ["#100c20", "#1c1834", "#2c2848", "#443c60", "#685478", "#987088"];
const SHORE = 128;
const SHIFTS_A_SECOND = 12;

let ramp = 0;

fn init() {
    let pixels = [];
    for y in 0..180 {
        for x in 0..320 { pixels.push(color_at(x, y)); }
    }
    make_canvas("falls", 320, 180);
    draw_to("falls");
    draw_pixels(pixels, 0, 0, 320);
    this.sprite = "falls";
    this.pivot = [0, 0];
}

// What is to flow is painted in bands of the ramp, one after another along its way.
fn color_at(x, y) {
    let aside = abs(x - 160);
    if y > SHORE + aside / 14.0 + 5 * noise(x / 14.0) {
        let from_foot = vec2(aside, 5 * (y - SHORE)).length();
        return band(2.2 * sqrt(from_foot) + 1.2 * noise(x / 16.0, y / 1.5));
    }
    let lip = 58;
    if y > lip && aside < 34 + y / 9.0 + 4 * noise(y / 12.0, x / 90.0) {
        return band(2.6 * sqrt(y - lip) + 4 * noise(x / 2.5, y / 60.0) + 8);
    }
    let below_top = y - lip + clamp(aside - 40, 0, 70) * (0.4 + 0.3 * noise(x / 21.0));
    if below_top > 0 && below_top < 4 + 6 * noise(x / 3.0) { return if below_top < 2 { 11 } else { 3 }; }
    if below_top > 0 { return shade(ROCK, 5 - aside / 60.0 - y / 70.0 + 2.5 * noise(x / 9.0, y / 22.0), x, y); }
    if vec2(x - 160, y - 50).length() < 22 { return "#fff0c0"; }
    shade(SKY, y / 8.5 - aside / 90.0, x, y)
}

fn band(distance) { WATER[to_int(distance) % WATER.len()] }

// A chequer of pixels softens the step from one shade to the next.
fn shade(colors, amount, x, y) { colors[clamp(to_int(amount + (x + y) % 2 * 0.35), 0, colors.len() - 1)] }

fn update(dt) {
    if triggered("space") || triggered("mouse_left") { this.ramp = (this.ramp + 1) % RAMPS.len(); }
}

fn draw() {
    let shift = to_int(time() * SHIFTS_A_SECOND) % WATER.len();
    // An index below 0 counts from the end, which closes the cycle.
    set_screen_recolor(WATER.map(|color, index| [color, RAMPS[this.ramp][index - shift]]));
    fill_rect(0, 168, 320, 12, ROCK[0]);
    for (color, index) in WATER { fill_rect(252 + 8 * index, 171, 7, 7, color); }
    draw_text("Space or a click: water, lava, slime", 4, 169, 7, #{ font: "chunky" });
}
