// Draws a pixel of each colour of the palette.
fn draw() { draw_pixels(palette_colors(), 0, 0, 16); }
