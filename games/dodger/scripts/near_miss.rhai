// Notes how close a block comes while it is level with the person, and scores it once it has passed without a touch.
const NEAR = 24; // pixels between their boxes
let closest = INF;
let is_spent = false;

fn late_update(dt) {
    if this.is_spent { return; }
    let person = find("person");
    // Measured between boxes with either collider, so it is below 0 only if an empty corner has passed through.
    let across = abs(this.x - person.x) - (this.width + person.width) / 2;
    let is_level = abs(this.y - person.y) < (this.height + person.height) / 2;
    if is_level {
        if across <= NEAR && this.closest > NEAR { this.flash("white", 0.07); }
        this.closest = min(this.closest, across);
        this.is_spent = person.is_hit;
    } else if this.closest <= NEAR {
        this.is_spent = true;
        broadcast("near_miss", this.closest);
    }
}
