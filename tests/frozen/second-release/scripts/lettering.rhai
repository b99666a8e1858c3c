// Writes in each kind of font, with each effect.
fn init() {
    let label = find("label");
    label.set_outline(3);
    label.set_shadow(8);
    label.reveal(4);
}

fn draw() {
    draw_text("Tiny, 123", 4, 4, 7, #{ font: "tiny", outline: 2 });
    draw_text("Chunky, 123", 4, 14, 10, #{ font: "chunky", shadow: 8 });
    draw_text("Half of this shows", 4, 28, 7, #{ font: "tiny", wrap: 30, reveal: 10 });
    for (form, index) in ["text", "xml", "binary"] {
        draw_text("FAF", 4 + 40 * index, 50, 7, #{ font: `fonts/${form}.fnt`, size: 12 });
    }
    draw_text("ioi", 4, 70, 11, #{ font: "marks" });
    draw_text("AF", 44, 70, 11, #{ font: "grid" });
    draw_text("Г", 84, 70, 11, #{ font: "fonts/koi8.bdf" });
}
