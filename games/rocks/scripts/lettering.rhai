// The game's two kinds of text, both at the screen's own pixel size.
import "ink" as ink;

fn large(text, x, y, color, align) {
    draw_text(text, x, y, color, #{ font: "chunky", align: align, outline: ink::BLACK });
}

fn small(text, x, y, color, align) {
    draw_text(text, x, y, color, #{ font: "tiny", align: align, outline: ink::BLACK });
}

// A dark strip across the screen, to write on.
fn band(top, height) {
    set_dither(0.5);
    fill_rect(0, top - 3, screen_width(), height + 6, ink::BLACK);
    set_dither(1);
    fill_rect(0, top, screen_width(), height, ink::BLACK);
    draw_rect(-1, top, screen_width() + 2, height, ink::BLUE);
}

fn prompt(text, y) {
    large(text, screen_width() / 2, y, if step_number() % 40 < 20 { ink::ICE } else { ink::SKY }, "center");
}
