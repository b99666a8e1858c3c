// Chases the nearest entity with the tag `chases`, round the walls of a map that is in its `hits`.
// With no way round it heads straight there, and with no one to chase it stands still.
let chases = "player";
let speed = 60.0; // pixels a second
let walls = (); // the map's entity
let heading = vec2(0, 0); // the velocity that it last set

fn update(dt) {
    let target = nearest(this.chases, this.x, this.y);
    let heading = if target == () { vec2(0, 0) } else { velocity_toward(target, dt) };
    this.vx = heading.x;
    this.vy = heading.y;
    this.heading = heading;
}

fn velocity_toward(target, dt) {
    if this.walls == () || !this.walls.alive { this.walls = find_walls(); }
    let walls = this.walls;
    let straight = this.way_to(target);
    let way = if walls != () { walls.way_toward(this, target, #{ diagonal: true }) };
    if way == () { way = straight.normalized(); }
    // If a wall has turned it, it follows that, or it would only inch round the corner.
    let heading = this.heading;
    if this.vx != heading.x || this.vy != heading.y {
        let along = vec2(this.vx, this.vy).normalized();
        if along.dot(way) > 0 { way = (way + along).normalized(); }
    }
    // Slowing for the last step keeps it from trembling on top of its target.
    way * min(this.speed, straight.length() / dt)
}

fn find_walls() {
    for tag in this.hits {
        let first = find(tag);
        if first != () && first.map != () { return first; }
    }
}
