// A pool as wide as its object in the map. It ripples, glows and spits embers.
const TILE = 16;
const FPS = 5;
const EMBERS = 0.06; // a second, for each pixel of its width

fn update(dt) {
    let pool = this.bounds();
    if rand() < EMBERS * this.width * dt { emit("embers", rand(pool.left, pool.right), pool.top, 1); }
}

fn draw() {
    let pool = this.bounds();
    if pool.right < camera.x || pool.left > camera.x + screen_width() { return; }
    let frame = to_int(time() * FPS) % 4;
    for x in range(to_int(pool.left), to_int(pool.right), TILE) {
        set_blend("add");
        draw_sprite("heat.png", x, pool.top + 4, #{ pivot: [0, 40] });
        set_blend("normal");
        draw_sprite("lava.png", x, pool.top, #{ frame: frame, pivot: [0, 0] });
    }
}
