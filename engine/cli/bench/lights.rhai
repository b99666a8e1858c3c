// Twenty moving lights, each 96 pixels across and of its own colour, multiplied over the screen.
fn init() {
    make_canvas("light", 320, 180);
    make_canvas("glow", 96, 96);
    draw_to("glow");
    for ring in 0..47 { fill_circle(48, 48, 47 - ring, rgb(255, 255, 255, 12)); }
}

fn draw() {
    draw_to("light");
    fill_canvas("#202030");
    set_blend("add");
    for lamp in 0..20 {
        let turn = lamp + time();
        draw_sprite("glow", 160 + 110 * sin(turn * 1.3), 90 + 40 * cos(turn), #{ color: 1 + lamp % 15 });
    }
    draw_to();
    set_blend("multiply");
    draw_sprite("light", 160, 90);
}
