// A painting toy: a kaleidoscope puts each stroke on a canvas twelve times.
const INKS = ["#8f45b8", "#e0408c", "#f2605c", "#f78f3f", "#ffd04f", "#f7f6f0", "#58d8c8", "#3c84e8"];
const MIDDLE = vec2(172, 84);
const SWATCH = 21; // the side of each, down the left

let ink = 0;
let brush = vec2(0, 0); // where it was in the step before
let is_showing_off = true; // it paints by itself until the first click

fn init() {
    wipe();
    for age in 0..120 { show_off(age); }
}

fn wipe() { make_canvas("picture", 320, 168); }

fn stroke(from, to, width) {
    draw_to("picture");
    for turn in range(0, 360, 60) {
        for flip in [1, -1] {
            let start = MIDDLE + vec2(from.x - MIDDLE.x, flip * (from.y - MIDDLE.y)).rotated(turn);
            let end = MIDDLE + vec2(to.x - MIDDLE.x, flip * (to.y - MIDDLE.y)).rotated(turn);
            draw_line(start.x, start.y, end.x, end.y, INKS[this.ink], #{ width: width });
        }
    }
}

// Petals, in rings from the middle outwards.
fn wander(age) { MIDDLE + direction(1.25 * age + age / 240 * 7) * (age % 240 * 0.6 + 16 * abs(sin(age / 7.0))) }

fn show_off(age) {
    this.ink = (age / 15 + age / 240 * 3) % INKS.len();
    if age % 240 == 0 { wipe(); } else { stroke(wander(age - 1), wander(age), 1 + 4 * abs(sin(age / 7.0))); }
}

fn update(dt) {
    let pointer = vec2(mouse_x(), mouse_y());
    if triggered("space") || triggered("mouse_left") && this.is_showing_off { wipe(); }
    if triggered("mouse_left") {
        this.is_showing_off = false;
        this.brush = pointer;
    }
    if this.is_showing_off { return show_off(120 + step_number()); }

    if pressed("mouse_left") && pointer.x < SWATCH { this.ink = to_int(clamp(pointer.y, 0, 167) / SWATCH); }
    if pressed("mouse_left") && pointer.x >= SWATCH { stroke(this.brush, pointer, 3); }
    draw_to("picture");
    if triggered("mouse_right") { flood_fill(pointer.x, pointer.y, INKS[this.ink]); }
    this.brush = pointer;
}

fn draw() {
    fill_rect(0, 0, 320, 168, "#181430");
    draw_sprite("picture", 160, 84);
    fill_rect(0, 0, SWATCH, 168, 0);
    for (color, index) in INKS { fill_circle(10, 10 + SWATCH * index, 6, color); }
    draw_circle(10, 10 + SWATCH * this.ink, 9, 7);
    draw_text("Drag: paint   Right click: fill   Space: wipe", 160, 169, 7, #{ font: "chunky", align: "center" });
}
