// Draws under each setting of the pen.
fn init() { emit("glow", 60, 100, 1); }

fn draw() {
    fill_rect(0, 12, 160, 12, 5);
    for (blend, index) in ["normal", "add", "multiply", "erase"] {
        set_blend(blend);
        fill_rect(4 + 20 * index, 4, 16, 16, 4);
    }
    set_blend("normal");

    set_clip(4, 30, 16, 12);
    fill_canvas(3);
    fill_circle(20, 42, 10, 9);
    set_clip();

    set_dither(0.25);
    fill_rect(32, 32, 16, 16, 7);
    set_dither(1);

    set_recolor([[8, 12], ["white", ()]]);
    draw_sprite("imp", 70, 40, #{ scale: 4 });
    set_recolor();

    draw_entity(find("imp"));
    draw_entity(find("imp"), #{ x: 30, y: 90 });
    draw_particles("glow");
    draw_particles("glow", #{ x: 20, y: -10 });

    // This paint lasts for the frame alone.
    draw_to("board");
    fill_canvas(14);
    draw_to();
    draw_sprite("board", 100, 40);
}
