// Steers straight at the oldest entity with the tag `chases`, and coasts when there is none.
let chases = "player";
let speed = 60.0; // pixels a second

fn update(dt) {
    let target = find(this.chases);
    if target == () { return; }
    let way = vec2(target.x - this.x, target.y - this.y);
    // Slowing for the last step keeps it from trembling on top of its target.
    let velocity = way.normalized() * min(this.speed, way.length() / dt);
    this.vx = velocity.x;
    this.vy = velocity.y;
}
