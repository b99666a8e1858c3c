// Draws a rock from its outline: facets shaded by how squarely they face the sun, and craters on top.
import "ink" as ink;

const SUN = 135; // degrees
const TOP = 0.62; // the size of the flat top, beside the whole
const STONES = [ink::SANDSTONE, ink::GLACIER, ink::GARNET, ink::GRANITE];
const CRATERS = [[5, 0, 6], [11, 150, 2.4], [11, 200, 1.4]]; // distance, angle and radius, before scaling
let stone = 0;

fn draw() {
    let shades = STONES[this.stone % STONES.len()];
    let sun = direction(SUN);
    let centre = vec2(this.x, this.y);
    let spokes = this.outline.map(|corner| corner.rotated(this.angle) * this.scale_x);
    let rim = spokes.map(|spoke| centre + spoke);
    let top = spokes.map(|spoke| centre + spoke * TOP + sun * this.scale_x);

    draw_polygon(rim, ink::BLACK, #{ width: 2 });
    fill_polygon(rim, shades[2]);
    for at in 0..rim.len() {
        let next = (at + 1) % rim.len();
        let light = (rim[next] - rim[at]).rotated(-90).normalized().dot(sun);
        shade([rim[at], rim[next], top[next], top[at]], shades, to_int(4.2 + 4.2 * light));
    }
    for crater in CRATERS {
        let place = centre + direction(this.angle + crater[1]) * crater[0] * this.scale_x;
        let radius = crater[2] * this.scale_x;
        if radius < 1 { continue; }
        fill_circle(place.x + 1, place.y + 1, radius, shades[3]);
        fill_circle(place.x - 1, place.y - 1, radius, shades[0]);
        fill_circle(place.x, place.y, radius, shades[1]);
    }
}

// An odd level is a chequer of the two shades on either side of it.
fn shade(points, shades, level) {
    fill_polygon(points, shades[level / 2]);
    if level % 2 == 0 { return; }
    set_dither(0.5);
    fill_polygon(points, shades[level / 2 + 1]);
    set_dither(1);
}
