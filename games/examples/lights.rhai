// Lights: coloured lamps that cast shadows, multiplied over a room.
const DARK = "#201c3c";
const COLORS = ["#f8a840", "#e82078", "#1080f8"]; // of the lamps
const REACH = 140;
const PILLARS = [vec2(64, 56), vec2(128, 56), vec2(192, 56), vec2(256, 56),
                 vec2(64, 120), vec2(128, 120), vec2(192, 120), vec2(256, 120)];
const CORNERS = [vec2(-8, -8), vec2(8, -8), vec2(8, 8), vec2(-8, 8)];

fn init() {
    for name in ["room", "lamp", "light"] { make_canvas(name, 320, 180); }
    draw_to("room");
    for row in 0..23 {
        for x in range(row % 2 * 8, 328, 16) { draw_sprite("brick.png", x, 8 * row + 4, #{ alpha: rand(0.75, 1) }); }
    }
    for foe in 0..5 { draw_sprite("enemy.png", 32 + 64 * foe, if foe % 2 == 0 { 148 } else { 28 }); }

    make_canvas("glow", 2 * REACH, 2 * REACH);
    draw_to("glow");
    for ring in 1..=12 { fill_circle(REACH, REACH, REACH - 10 * ring, lerp("black", "white", (ring / 12.0) ** 1.3)); }
}

fn lamps() {
    let lantern = if pressed("mouse_left") { mouse_world() } else { vec2(160 + 50 * sin(time()), 88) };
    let orbit = vec2(135 * cos(time() / 2), 70 * sin(time() / 2));
    [lantern, vec2(160, 88) - orbit, vec2(160, 88) + orbit]
}

// Paints one lamp's light alone, and adds it to the rest. Each side of a pillar, swept away from it, is a shadow.
fn shine(lamp, color) {
    draw_to("lamp");
    fill_canvas("black");
    draw_sprite("glow", lamp.x, lamp.y, #{ color: color });
    for pillar in PILLARS {
        for side in 0..4 {
            let from = pillar + CORNERS[side - 1];
            let to = pillar + CORNERS[side];
            fill_polygon([from, to, to + (to - lamp) * REACH, from + (from - lamp) * REACH], "black");
        }
    }
    draw_to("light");
    set_blend("add");
    draw_sprite("lamp", 160, 90);
    set_blend("normal");
}

fn draw() {
    draw_to("light");
    fill_canvas(DARK);
    for (lamp, index) in lamps() { shine(lamp, COLORS[index]); }
    draw_to();
    draw_sprite("room", 160, 90);
    set_blend("multiply");
    draw_sprite("light", 160, 90);
    set_blend("normal");
    for pillar in PILLARS { draw_sprite("brick.png", pillar.x, pillar.y, #{ size: [16, 16], border: 2, color: 13 }); }
    for lamp in lamps() { fill_circle(lamp.x, lamp.y, 3, "white"); }
    draw_text("Drag: carry the lantern", 160, 169, 7, #{ font: "chunky", align: "center", outline: 0 });
}
