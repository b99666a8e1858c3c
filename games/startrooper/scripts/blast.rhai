// A bomb's ring of light. Its collider is a circle of radius 1, so its scale is its reach.
const REACH = 760; // from any corner of the field to the far one
const SECONDS = 0.9;

fn init() {
    play_sound("bomb");
    freeze(0.08);
    camera.shake(10, SECONDS);
    this.tween(#{ scale_x: REACH, scale_y: REACH }, SECONDS);
    wait(SECONDS);
    this.destroy();
}

fn draw() {
    let radius = this.scale_x;
    fill_circle(this.x, this.y, radius, lerp("#4060a0", "black", radius / REACH));
    draw_circle(this.x, this.y, radius, "#1c3c78", #{ width: 48 });
    draw_circle(this.x, this.y, radius, "#2c7cb0", #{ width: 20 });
    draw_circle(this.x, this.y, radius, "white", #{ width: 6 });
}
