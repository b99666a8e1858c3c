// A picture of 256×256 in perspective, which covers every pixel of the screen.
fn init() {
    make_canvas("ground", 256, 256);
    draw_to("ground");
    for y in 0..256 {
        for x in 0..256 { draw_pixel(x, y, 1 + (x / 8 + 2 * (y / 8)) % 15); }
    }
}

fn draw() {
    draw_floor("ground", #{ x: 128, y: 128, height: 25, angle: 60, pitch: 50, fov: 91.49 });
}
