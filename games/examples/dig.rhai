// Ground that shots dig away: a canvas whose pixels are its collider.
import "lifetime" as lifetime;
import "platformer" as platformer;

const STRATA = ["#b87843", "#80492f", "#a06038", "#683c34", "#4a2a30"];
const SHOT = #{ sprite: "meteor.png", collider: #{ circle: 3 }, hits: ["ground"] };
const CRATER = 12; // its radius
let hero = ();

fn init() {
    make_canvas("ground", 320, 180);
    draw_to("ground");
    for x in 0..320 {
        let top = 100 + 36 * noise(x / 70.0, 0.5);
        for (color, depth) in STRATA { fill_rect(x, top + depth * (16 + 4 * noise(x / 20.0, depth)), 1, 180, color); }
        fill_rect(x, top, 1, rand_int(3, 6), "#68cf4e");
    }
    this.sprite = "ground";
    this.pivot = [0, 0];
    this.collider = "pixels";
    this.solid = true;
    this.tags = ["ground"];
    this.hero = create_with("platformer", #{ sprite: "player.png", x: 160, y: 60,
        collider: #{ box: [8, 16] }, response: "slide", hits: ["ground"] });
    this.hero.set_max_slope(76); // it climbs steps of four pixels
}

fn launch(settings, from, velocity) {
    create_with("lifetime", settings + #{ x: from.x, y: from.y, vx: velocity.x, vy: velocity.y, lifetime: 2 })
}

fn update(dt) {
    let hero = vec2(this.hero.x, this.hero.y);
    let aim = (mouse_world() - hero).normalized();
    if repeated("mouse_left") { launch(SHOT + #{ sprite: "ball.png" }, hero, aim * 260); }
    if step_number() % 20 == 0 { launch(SHOT, vec2(rand(0, 320), 0), vec2(rand(-70, 70), 200)); }
    if hero.y > 240 { reset_game(); }
}

fn on_collision(other, hit) {
    if other == this.hero { return; }
    other.destroy();
    draw_to("ground");
    set_blend("multiply"); // scorches the rim, and leaves the air clear
    fill_circle(hit.x, hit.y, CRATER + 3, "#806070");
    set_blend("erase");
    fill_circle(hit.x, hit.y, CRATER, "white");
    for degrees in range(0, 200, 20) {
        launch(#{ sprite: "star.png" }, hit, direction(degrees) * rand(30, 90)).tween(#{ scale_x: 0, scale_y: 0 }, 0.4);
    }
    play_sound("explosion.wav", #{ volume: 0.3, pitch: rand(0.8, 1.4) });
}

fn draw() {
    for band in 0..18 { fill_rect(0, 10 * band, 320, 10, lerp("#23367f", "#ffa888", min(band / 9.0, 1))); }
    for x in 0..320 { fill_rect(x, 76 + 36 * noise(x / 45.0, 7.5) + 5 * noise(x / 9.0), 1, 180, "#605088"); }
    draw_entity(this); // the ground, over the sky
    draw_text("Arrows: run and jump    Click: shoot", 160, 169, 7, #{ font: "chunky", align: "center", outline: 0 });
}
