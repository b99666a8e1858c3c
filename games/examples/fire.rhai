// Fire: heat rises and cools on a grey canvas, and is recoloured as flame.
const FLAME = ["#0c0814", "#281028", "#581430", "#98202c", "#d83c24", "#f87820", "#ffb030", "#ffe468", "#fffce0"];
const RISE = 2; // pixels a step
const STRIP = 4; // the height of the rows that sway together
const TITLE = #{ font: "chunky", size: 40, align: "center" };

let colors = [];
let wind = 0.0;

fn init() {
    for grey in 0..256 { this.colors.push([rgb(grey, grey, grey), FLAME[grey * FLAME.len() / 256]]); }

    // Patches of cold air tear the heat into tongues. Going round a circle in the noise leaves no seam.
    make_canvas("cold", 320, 180);
    draw_to("cold");
    for y in 0..180 {
        let around = direction(2 * y) * 1.3;
        for x in 0..320 { draw_pixel(x, y, rgb(0, 0, 0, max(10 + 36 * noise(x / 11.0, around.x, around.y), 3))); }
    }

    make_canvas("heat", 320, 180);
    draw_to("heat");
    fill_canvas("black");
    for age in -45..0 { burn(age); }
}

fn update(dt) {
    this.wind = lerp(this.wind, 3 * axis("left", "right"), 0.1);
    draw_to("heat");
    burn(step_number());
    if pressed("mouse_left") { fill_circle(mouse_x(), mouse_y(), 7, "white"); }
}

fn burn(age) {
    // The heat is drawn over itself, higher up and to each side, which lifts and blurs it.
    make_canvas("before", "heat");
    for y in range(0, 180, STRIP) {
        let sway = round(this.wind + 2 * noise(y / 24.0, age / 15.0));
        let strip = #{ source: [0, y, 320, STRIP], pivot: [0, 0] };
        draw_sprite("before", sway, y - RISE, strip);
        draw_sprite("before", sway + choose([-1, 1]), y - RISE + 1, strip + #{ alpha: 0.4 });
    }
    let scroll = (age + 180) * RISE % 180;
    for top in [-scroll, 180 - scroll] { draw_sprite("cold", 0, top, #{ pivot: [0, 0] }); }

    // Whatever is drawn in white burns.
    draw_text("RHASTER", 160, 76, "white", TITLE);
    for ember in 0..10 { fill_circle(rand(0, 320), 180, rand(2, 9), "white"); }
}

fn draw() {
    set_recolor(this.colors);
    draw_sprite("heat", 160, 90);
    set_recolor();
    draw_text("RHASTER", 160, 76, FLAME[0], TITLE + #{ outline: FLAME[7] });
    fill_rect(0, 168, 320, 12, FLAME[0]);
    draw_text("Drag: a torch    Left, Right: wind", 160, 169, 7, #{ font: "chunky", align: "center" });
}
