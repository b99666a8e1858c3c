// Rules the cells that the tile method goes by.
fn draw() {
    for column in 1..7 { draw_line(96 * column - 16, 24, 96 * column - 16, 312, "#232c46"); }
    for row in 1..3 { draw_line(0, 24 + 96 * row, 640, 24 + 96 * row, "#232c46"); }
}
