// Whichever file the palette is read from, it starts with the colours of colors.txt.
fn test_numbers_are_colours() {
    let colors = data("colors.txt").split();
    assert_eq(palette_colors().extract(0, 16), colors);
    step();
    assert_eq([pixel(0, 0), get_pixel("imp", 0, 0), get_pixel("imp", 1, 3)], [colors[1], colors[8], colors[10]]);
}
