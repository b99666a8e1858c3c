// A speck of burning dust. A sword cuts it out of the air.
export const PINK = 0; // frames
export const BLUE = 1;
export const FIERY = 2;

fn launch(from, degrees, speed, frame) {
    let velocity = direction(degrees) * speed;
    create("mote", from.x, from.y, #{ vx: velocity.x, vy: velocity.y, frame: frame });
}

fn on_collision(other) {
    if other.has_tag("hero") && other.send("hurt", #{ from: this, halves: 1 }) { this.destroy(); }
}

fn strike(damage) {
    emit("sparks", this.x, this.y, 3);
    if !sound_playing("tick") { play_sound("tick", #{ pitch: rand(1.5, 2) }); }
    this.destroy();
}
