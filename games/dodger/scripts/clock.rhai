// Shows the time untouched, the best such time, and how collision is judged.
const STEPS_A_TENTH = 3;

fn draw() {
    let is_record = game.untouched == game.best;
    label(seconds(game.untouched), 400, 40, if is_record { "gold" } else { "white" }, "center");
    label(`Best ${seconds(game.best)}`, 40, 20, "white", "left");
    label(if game.collider == "box" { "P: boxes" } else { "P: pixels" }, 760, 20, "white", "right");
    if time() < 4 { draw_text("Arrows, or hold either side", 400, 250, "white", #{ size: 20, align: "center" }); }
}

fn seconds(steps) {
    let tenths = steps / STEPS_A_TENTH;
    `${tenths / 10}.${tenths % 10}`
}

fn label(text, x, size, color, align) {
    let look = #{ size: size, align: align, style: "bold" };
    draw_text(text, x + 2, 26, "#20305880", look);
    draw_text(text, x, 24, color, look);
}
