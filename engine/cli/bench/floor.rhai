// A picture of 256×256 in perspective, which covers every pixel of the screen.
// Pyxel counts from the middle of a pixel, so its point (128, 128) is this one.
fn init() {
    make_canvas("ground", 256, 256);
    draw_to("ground");
    for y in 0..256 {
        for x in 0..256 { draw_pixel(x, y, 1 + (x / 8 + 2 * (y / 8)) % 15); }
    }
}

fn draw() {
    draw_floor("ground", #{ x: 128.5, y: 128.5, height: 25, angle: 60, pitch: 50, fov: 91.49 });
}
