// The dark. A canvas is filled with the ambient colour, each light is added to it, and it multiplies the scene.
const RINGS = [1.0, 0.78, 0.56, 0.34]; // shares of a light's reach
const HALOS = [0.56, 0.34];
const HALO_OPACITY = "48";
const VIEW_RADIUS = 260; // lights farther than this from the middle of the view cannot reach it

let ambient = "#ffffff";

fn init() { make_canvas("light", screen_width(), screen_height()); }

fn draw() {
    if this.ambient == "#ffffff" { return; }
    draw_to("light");
    fill_canvas(this.ambient);
    set_blend("add");
    // The hero blinks when she is hurt, and her lantern does not.
    let lights = within("light", camera.x + 160, camera.y + 90, VIEW_RADIUS);
    lights.retain(|light| light.visible || light.has_tag("hero"));
    for light in lights { shine(light, RINGS, light.glow); }
    draw_to();
    set_blend("multiply");
    draw_sprite("light", 0, 0, #{ pivot: [0, 0] });

    // Multiplying only darkens, so a faint halo is added on top.
    set_blend("add");
    for light in lights { shine(light, HALOS, light.glow + HALO_OPACITY); }
}

fn shine(light, shares, color) {
    let at = camera.to_screen(vec2(light.x, light.y - 4));
    let reach = light.reach * (1 + 0.05 * noise(time() * 3, light.x / 90.0));
    for share in shares { fill_circle(at.x, at.y, reach * share, color); }
}
