// Text that can be read against any sky.
const INK = "#181226";
const PAPER = "#f7f6f0";
const GOLD = "#ffd04f";

fn outlined(text, x, y, color, align) {
    draw_text(text, x, y, color, #{ font: "chunky", align: align, outline: INK });
}

// One line in a frame, in the middle of the screen's width.
fn banner(text, y) {
    let width = text_width(text, #{ font: "chunky" });
    draw_sprite("panel.png", 160, y, #{ size: [width + 24, 20], border: 4 });
    outlined(text, 160, y - 4, GOLD, "center");
}

fn seconds(steps) {
    `${steps / 60}.${steps / 6 % 10}`
}
