// Draws text and panels in pixels as large as those of the zoomed level. Places are in those pixels too.
const PIXEL = 3;
const WIDTH = 267;
const HEIGHT = 200;
const BAR = 20; // the height of the bars above and below the level
const MIDDLE = 133;

const BLACK = "#181226";
const NIGHT = "#2b2447";
const SLATE = "#433a68";
const GREY = "#8590ae";
const WHITE = "#f7f6f0";
const GOLD = "#ffd04f";
const PINK = "#f2605c";
const BLUE = "#3068c9";

fn large(text, x, y, color, align) {
    write(text, x, y, color, align, #{ font: "chunky", size: 10 * PIXEL, shadow: BLACK });
}

fn small(text, x, y, color, align) {
    write(text, x, y, color, align, #{ font: "tiny", size: 6 * PIXEL });
}

// Aligned here, because `align` could put it between two large pixels.
fn write(text, x, y, color, align, style) {
    let width = to_int(text_width(text, style)) / PIXEL;
    let left = x - switch align { "left" => 0, "center" => width / 2, "right" => width };
    draw_text(text, left * PIXEL, y * PIXEL, color, style);
}

fn fill(x, y, width, height, color) {
    fill_rect(x * PIXEL, y * PIXEL, width * PIXEL, height * PIXEL, color);
}

// A strip right across the screen, edged with wood.
fn band(top, height) {
    fill(0, top, WIDTH, height, BLACK);
    fill(0, top + 1, WIDTH, height - 2, "#b87843");
    fill(0, top + 2, WIDTH, height - 4, NIGHT);
}

fn picture(sprite, x, y, frame) {
    draw_sprite(sprite, x * PIXEL, y * PIXEL, #{ scale: PIXEL, frame: frame });
}

fn pointer() {
    vec2(mouse_x(), mouse_y()) / PIXEL
}
