// Four sine waves for each pixel of the screen.
fn shade(x, y, t) {
    let dx = x - 160;
    let dy = y - 90;
    let v = sin(x / 11.0 + t) + sin(y / 7.0 - t) + sin((x + y) / 17.0 + t * 0.5) + sin(sqrt(dx * dx + dy * dy + 1.0) / 6.0);
    to_int((v + 4.0) * 4.0) % 16
}

fn draw() {
    let t = step_number() * 0.05;
    for y in 0..180 {
        for x in 0..320 { draw_pixel(x, y, shade(x, y, t)); }
    }
}
