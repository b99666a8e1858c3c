// Chases the nearest entity with the tag `chases`, round the walls of a map that is in its `hits`.
// With no way round it heads straight there, and with no one to chase it stands still.
let chases = "player";
let speed = 60.0; // pixels a second
let walls = (); // the map's entity
let heading = vec2(0, 0); // the velocity that it last set

fn init() {
    this.walls = find_walls();
}

fn update(dt) {
    let is_lost = if this.walls == () { step_number() % 60 == 0 } else { !this.walls.alive };
    if is_lost { this.walls = find_walls(); }
    let target = nearest(this.chases, this.x, this.y);
    let heading = if target == () { vec2(0, 0) } else { velocity_toward(target, dt) };
    this.vx = heading.x;
    this.vy = heading.y;
    this.heading = heading;
}

fn velocity_toward(target, dt) {
    let walls = this.walls;
    let heading = this.heading;
    let straight = this.way_to(target);
    let way = if walls != () { walls.way_toward(this, target, #{ diagonal: true }) };
    if way == () {
        way = straight.normalized();
    } else if this.vx != heading.x || this.vy != heading.y {
        // A wall has turned it. Following that takes a body round a corner, even one that is wider than a cell.
        let along = vec2(this.vx, this.vy).normalized();
        if along.dot(way) > -0.75 { way = (way + along * 1.5).normalized(); }
    }
    // Slowing for the last step keeps it from trembling on top of its target.
    way * min(this.speed, straight.length() / dt)
}

fn find_walls() {
    for tag in this.hits {
        // Its own kind are no walls, and may be thousands.
        if this.has_tag(tag) { continue; }
        for other in find_all(tag) {
            if other.map != () { return other; }
        }
    }
}
