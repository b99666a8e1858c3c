// Draws the shapes as a method sees them. A world point `p` is drawn at `origin + p * zoom`.
const SHAPE_REACH = 136; // from a shape's pivot to the corner of its box
const BOX = [[-48, -48], [48, -48], [48, 48], [-48, 48]];

// Both shapes, shrunk to fit `room` about `centre`.
fn miniature(method, hit, centre, room) {
    let key = find("key");
    let moon = find("moon");
    let across = abs(key.x - moon.x) + 2 * SHAPE_REACH;
    let down = abs(key.y - moon.y) + 2 * SHAPE_REACH;
    let zoom = min(room.x / across, room.y / down);
    let origin = centre - vec2(key.x + moon.x, key.y + moon.y) / 2 * zoom;
    let alpha = if method == "pixels" { 1.0 } else { 0.35 };
    for shape in [moon, key] {
        let at = origin + vec2(shape.x, shape.y) * zoom;
        let look = #{ angle: shape.angle, scale: shape.scale_x * zoom, alpha: alpha };
        draw_sprite(shape.sprite, at.x, at.y, look);
    }
    colliders(method, origin, zoom);
    if hit != () { normal(hit, origin, zoom); }
}

fn colliders(method, origin, zoom) {
    if method == "pixels" { return; }
    for shape in find_all("shape") {
        let color = if shape.has_tag("key") { "#ffc040" } else { "#60b8ff" };
        if method == "circle" {
            let at = origin + vec2(shape.x, shape.y) * zoom;
            fill_circle(at.x, at.y, shape.width / 2 * zoom, color + "30");
            draw_circle(at.x, at.y, shape.width / 2 * zoom, color);
            continue;
        }
        let points = [];
        for corner in corners(method, shape) { points.push(origin + corner * zoom); }
        fill_polygon(points, color + "30");
        draw_polygon(points, color);
    }
}

fn corners(method, shape) {
    let points = [];
    let grid = find("grid");
    let cell = grid.cell_of(shape);
    let outline = if method == "polygon" { shape.outline } else { BOX };
    for corner in outline {
        let spoke = vec2(corner[0], corner[1]);
        if method == "tile" {
            points.push(grid.cell_center(cell[0], cell[1]) + spoke);
        } else {
            points.push(vec2(shape.x, shape.y) + spoke.rotated(shape.angle) * shape.scale_x);
        }
    }
    points
}

// An arrow from the point of contact, the way that takes the key out.
fn normal(hit, origin, zoom) {
    let way = vec2(hit.normal_x, hit.normal_y);
    let tail = origin + vec2(hit.x, hit.y) * zoom;
    let neck = tail + way * 48 * zoom;
    let side = way.rotated(90) * max(1.5 * zoom, 0.7);
    let tip = neck + way * max(14 * zoom, 6.0);
    let arrow = [tail + side, neck + side, neck + side * 5, tip, neck - side * 5, neck - side, tail - side];
    fill_polygon(arrow, "#70ff90");
    if zoom == 1 { draw_polygon(arrow, "#104020"); }
}
