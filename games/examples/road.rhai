// A mode 7 road: a flat picture of a track, seen from just above it.
const MIDDLE = vec2(512, 512);
const HORIZON = 76;
const SPEED = 170; // pixels of the picture a second

let eye = vec2(882, 512);
let heading = 114.0;
let steering = 0.0;
let autopilot_at = 0.0;

// The middle of the road, so many degrees round the lap.
fn road_at(degrees) { MIDDLE + direction(degrees) * (370 + 55 * direction(3 * degrees).y) }

fn stripe(width, colors) {
    for degrees in 0..360 {
        let from = road_at(degrees);
        let to = road_at(degrees + 2); // pieces overlap, so that a bend leaves no gap
        let side = (to - from).normalized().rotated(90) * width / 2;
        fill_polygon([from - side, from + side, to + side, to - side], colors[degrees / 2 % 2]);
    }
}

fn init() {
    make_canvas("track", 1024, 1024);
    draw_to("track");
    fill_canvas("#20104c");
    for cell in 0..1024 { draw_rect(cell % 32 * 32, cell / 32 * 32, 33, 33, "#c040c0"); }
    stripe(68, ["#2890c8", "#2890c8"]);
    stripe(64, ["#f8f0ff", "#f8407c"]);
    stripe(52, ["#38345c", "#302c50"]);
    stripe(2, ["#ffd850", "#302c50"]);
}

fn update(dt) {
    let push = axis("right", "left");
    if push != 0 { this.autopilot_at = time() + 3; }
    let to_road = road_at((this.eye - MIDDLE).angle() + 10) - this.eye;
    if time() >= this.autopilot_at { push = clamp(to_road.rotated(-this.heading).angle() / 18, -1, 1); }
    this.steering = lerp(this.steering, push, 0.2);
    this.heading += 100 * this.steering * dt;
    this.eye += direction(this.heading) * SPEED * dt;
}

fn draw() {
    for y in range(0, HORIZON, 4) { fill_rect(0, y, 320, 4, lerp("#180c40", "#f85888", (1.0 * y / HORIZON) ** 2)); }
    let sun_x = 160 - 3 * direction(120 - this.heading).angle();
    fill_circle(sun_x, HORIZON - 26, 34, "#ffd850");
    for bar in 1..6 { fill_rect(0, 34 + 7 * bar, 320, bar / 2 + 1, lerp("#702858", "#f85888", bar / 5.0)); }
    for x in 0..320 {
        let way = direction(this.heading - (x - 160) / 3.0) * 5;
        fill_rect(x, HORIZON - 26 * abs(noise(way.x, way.y)) - 2, 1, 40, "#381c68");
    }
    let view = #{ x: this.eye.x, y: this.eye.y, angle: this.heading, height: 20, horizon: HORIZON, fov: 90 };
    draw_floor("track", view + #{ repeat: true });
    for row in 0..16 { fill_rect(0, HORIZON + row, 320, 1, rgb(200, 72, 150, 255 - 16 * row)); }
    fill_ellipse(160, 160, 15, 3, "#00000070");
    draw_sprite("ship.png", 160, 140 + 2 * sin(6 * time()), #{ scale: 2, angle: 25 * this.steering });
    draw_text("Left, Right: take the wheel", 160, 169, 7, #{ font: "chunky", align: "center", outline: 0 });
}
