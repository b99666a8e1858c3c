// Moves and turns the held shape, by mouse, keys or gamepad.
const MOVE_SPEED = 120; // pixels a second
const TURN_RATE = 90; // degrees a second
const NOTCH = 5; // degrees
const REACH = 120;
let held = ();
let grip = (); // from the pointer to the held shape's pivot, during a drag
let grip_angle = 0.0;

fn init() {
    this.held = find("key");
}

fn update(dt) {
    if triggered("swap") { this.held = if this.held.has_tag("key") { find("moon") } else { find("key") }; }
    if triggered("mouse_left") || triggered("mouse_right") { grab(mouse_world()); }
    if !pressed("mouse_left") && !pressed("mouse_right") { this.grip = (); }

    let shape = this.held;
    let place = vec2(shape.x, shape.y);
    if this.grip == () {
        place += vec2(axis("move_left", "move_right"), axis("move_up", "move_down")) * MOVE_SPEED * dt;
    } else if pressed("mouse_left") {
        place = mouse_world() + this.grip;
    } else {
        let angle = (mouse_world() - place).angle();
        shape.angle += angle - this.grip_angle;
        this.grip_angle = angle;
    }
    shape.x = clamp(place.x, 0, 639);
    shape.y = clamp(place.y, 24, 311);
    shape.angle += axis("turn_right", "turn_left") * TURN_RATE * dt + mouse_wheel() * NOTCH;
}

// Takes the shape whose picture is under the pointer, or else the nearest.
fn grab(pointer) {
    if pointer.y < 24 || pointer.y >= 312 { return; }
    let shapes = find_all("shape");
    for shape in shapes { shape.collider = "pixels"; }
    let under = entities_at(pointer.x, pointer.y);
    let distances = [];
    for shape in shapes { distances.push((vec2(shape.x, shape.y) - pointer).length()); }
    if under.is_empty() && min(distances[0], distances[1]) > REACH { return; }
    let nearest = if distances[0] < distances[1] { shapes[0] } else { shapes[1] };
    this.held = if under.is_empty() { nearest } else { under[under.len() - 1] };
    this.grip = vec2(this.held.x, this.held.y) - pointer;
    this.grip_angle = (this.grip * -1).angle();
}
