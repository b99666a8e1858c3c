// The colours, text and signboards that the title and the round share.
const OUTLINE = "#181226"; // of every picture
const WHITE = "#f7f6f0";
const GREY = "#8590ae";
const SLATE = "#433a68";
const GOLD = "#ffd04f";
const LIME = "#b4e667";
const PINK = "#f2605c";
const GIRDER_BOTTOM = 24;
const STEPS_A_TENTH = 3;

fn large(text, x, y, color, align) {
    draw_text(text, x, y, color, #{ font: "chunky", size: 20, align: align, outline: OUTLINE });
}

fn small(text, x, y, color, align) {
    draw_text(text, x, y, color, #{ font: "tiny", size: 12, align: align });
}

fn board(x, y, width, height) {
    draw_sprite("board.png", x + width / 2, y + height / 2, #{ size: [width, height], border: 8 });
}

fn hanging_board(x, y, width, height) {
    for rope in [x + 20, x + width - 22] { fill_rect(rope, GIRDER_BOTTOM, 2, y - GIRDER_BOTTOM, OUTLINE); }
    board(x, y, width, height);
}

fn seconds(steps) {
    let tenths = steps / STEPS_A_TENTH;
    `${tenths / 10}.${tenths % 10}s`
}
