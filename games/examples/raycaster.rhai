// A raycaster: a ray for each column of the screen finds the wall to draw.
const MAZE = ["rrrrrrrbbbbbb", "r.....r.....b", "r..y....g.y.b", "r...........b", "r..g....r.g.b", "r.....r.....b",
              "rrr.rrrrbbb.b", "r.....y.....b", "r.g.......y.b", "r.....y.....b", "rrrrrrrbbbbbb"];
const TINTS = #{ r: "#ff7058", b: "#58a8ff", y: "#ffd860", g: "#60f0a8" }; // for each letter
const FOG = "#100c24";
const FOCAL = 200; // the height in pixels of a wall that is one cell away

let eye = vec2(2.2, 3.5); // in cells
let heading = 0.0;
let autopilot_at = 0.0;

fn init() {
    make_canvas("bricks", 64, 64);
    draw_to("bricks");
    for row in 0..8 {
        for x in range(row % 2 * 8, 72, 16) { draw_sprite("brick.png", x, 8 * row + 4, #{ color: choose([6, 7]) }); }
    }
}

// Goes from grid line to grid line until it meets a wall. The distance is in lengths of `ray`.
fn cast(from, ray) {
    let column = to_int(from.x);
    let row = to_int(from.y);
    loop {
        let to_side = if ray.x == 0 { INF } else { (column + max(sign(ray.x), 0) - from.x) / ray.x };
        let to_end = if ray.y == 0 { INF } else { (row + max(sign(ray.y), 0) - from.y) / ray.y };
        if to_side < to_end { column += sign(ray.x); } else { row += sign(ray.y); }
        let tint = TINTS[`${MAZE[row][column]}`];
        if tint != () { return #{ distance: min(to_side, to_end), is_side: to_side < to_end, tint: tint }; }
    }
}

fn room(degrees) { cast(this.eye, direction(this.heading + degrees)).distance }

fn update(dt) {
    let push = vec2(axis("right", "left"), axis("down", "up"));
    if push.length() > 0 { this.autopilot_at = time() + 5; }
    let is_clear = [-25, 0, 25].all(|degrees| room(degrees) > 1.1);
    if time() >= this.autopilot_at { push = if is_clear { vec2(0, 0.7) } else { vec2(-0.7, 0) }; }
    this.heading += 120 * push.x * dt;
    if room(if push.y < 0 { 180 } else { 0 }) > 0.4 { this.eye += direction(this.heading) * 2.5 * push.y * dt; }
}

fn draw() {
    let view = #{ x: 64 * this.eye.x, y: 64 * this.eye.y, angle: this.heading, height: 32, fov: 77.3, repeat: true };
    draw_floor("brick.png", view + #{ color: "#9080b8" });
    for row in 0..90 { fill_rect(0, 90 + row, 320, 1, lerp(FOG + "00", FOG, min(10.0 / (row + 1), 1))); }
    for row in 0..90 { fill_rect(0, row, 320, 1, lerp("#241858", "#f87878", row / 6 / 14.0)); }
    for x in 0..320 {
        let ray = vec2(1, (x - 159.5) / FOCAL).rotated(this.heading);
        let hit = cast(this.eye, ray);
        let point = this.eye + ray * hit.distance;
        let along = to_int(64 * if hit.is_side { point.y } else { point.x }) % 64;
        let color = lerp(hit.tint, FOG, min(hit.distance / 16 + if hit.is_side { 0 } else { 0.2 }, 1));
        let size = [1, FOCAL / max(hit.distance, 0.05)];
        draw_sprite("bricks", x + 0.5, 90, #{ source: [along, 0, 1, 64], size: size, color: color });
    }
    draw_text("Arrows: walk and turn", 160, 169, 7, #{ font: "chunky", align: "center", outline: 0 });
}
