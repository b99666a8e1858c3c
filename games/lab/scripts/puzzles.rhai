// Asks for layouts on which two methods disagree.
const PUZZLES = [
    #{ meets: "box", misses: "circle", text: "Make the boxes meet, but not the circles" },
    #{ meets: "circle", misses: "polygon", text: "Make the circles meet, but not the polygons" },
    #{ meets: "polygon", misses: "pixels", text: "Make the polygons meet, but not the pixels" },
    #{ meets: "pixels", misses: "circle", text: "Make the pixels meet, but not the circles" },
    #{ meets: "tile", misses: "pixels", text: "Share a cell, but not one pixel" },
];
const HOLD_TIME = 0.75; // so that passing through an answer does not count
let time_held = 0.0;

fn late_update(dt) {
    if game.solved == PUZZLES.len() { return; }
    let puzzle = PUZZLES[game.solved];
    let is_right = this.verdicts[puzzle.meets].meets && !this.verdicts[puzzle.misses].meets;
    this.time_held = if is_right { this.time_held + dt } else { 0.0 };
    if this.time_held < HOLD_TIME { return; }
    this.time_held = 0.0;
    game.solved += 1;
    play_sound("coin.wav", #{ pitch: 0.9 + 0.1 * game.solved });
}

fn draw() {
    let is_done = game.solved == PUZZLES.len();
    let text = if is_done { "All solved: no two methods agree everywhere" } else { PUZZLES[game.solved].text };
    fill_rect(0, 445, screen_width() * this.time_held / HOLD_TIME, 20, "#206038");
    draw_text(text, 8, 447, "gold", #{ size: 16 });
    for index in 0..PUZZLES.len() {
        let color = if index < game.solved { "white" } else { "#303850" };
        draw_sprite("star.png", 568 + 15 * index, 455, #{ color: color });
    }
}
