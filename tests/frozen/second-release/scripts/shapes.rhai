// Draws the round shapes, the wide lines, and whole arrays of pixels.
fn draw() {
    fill_ellipse(20, 14, 15, 8, 11);
    draw_ellipse(56, 14, 15, 8, 7);
    draw_ellipse(92, 14, 15, 8, 7, #{ width: 3 });
    draw_arc(20, 44, 11, -45, 225, 10);
    draw_arc(56, 44, 11, 30, 330, 9, #{ width: 12 });
    draw_circle(92, 44, 11, 14, #{ width: 3 });
    draw_rect(116, 34, 30, 20, 6, #{ width: 4 });
    draw_line(10, 70, 40, 90, 8, #{ width: 5 });
    draw_polygon([[50, 90], [62, 68], [74, 90]], 13, #{ width: 3 });
    flood_fill(62, 84, 15);
    draw_pixels([8, (), "white", (), 11, ()], 100, 70, 3);
    draw_pixel(100, 70, ());
}
