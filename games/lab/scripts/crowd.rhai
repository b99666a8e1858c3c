// Fills the room with movers, draws the broad phase's cells, and counts the pairs that it saves.
const BATCH = 1000;
const MOST = 6000;
const TOP = 24;
const BOTTOM = 400;
const BURST = 200;
let method = "quadtree";

fn init() {
    set_broad_phase(this.method);
    scatter(2 * BATCH);
}

fn update(dt) {
    if triggered("method") {
        this.method = if this.method == "grid" { "quadtree" } else { "grid" };
        set_broad_phase(this.method);
    }
    if triggered("move_up") { scatter(min(BATCH, MOST - count("mover"))); }
    if triggered("move_down") { remove(min(BATCH, count("mover") - BATCH)); }
    if triggered("mouse_left") && mouse_y() >= TOP && mouse_y() < BOTTOM { burst(mouse_world()); }
}

fn scatter(movers) {
    for mover in 0..movers {
        launch(vec2(rand(0, screen_width()), rand(TOP, BOTTOM)), direction(rand(0, 360)) * rand(10, 40));
    }
}

// The oldest movers start again from around a point, which shows how each method takes a crush.
fn burst(centre) {
    remove(BURST);
    for mover in 0..BURST {
        let way = direction(rand(0, 360)) * rand(0.2, 1);
        launch(centre + way * 20, way * 50);
    }
}

fn launch(place, velocity) {
    let x = clamp(place.x, 2, screen_width() - 2);
    create("mover", x, clamp(place.y, TOP + 2, BOTTOM - 2), #{ vx: velocity.x, vy: velocity.y });
}

fn remove(movers) {
    for mover in find_all("mover").extract(0, movers) { mover.destroy(); }
}

fn all_pairs() {
    let movers = count("mover");
    movers * (movers - 1) / 2
}

fn draw() {
    let report = broad_phase_report();
    for cell in report.cells { draw_rect(cell[0], cell[1], cell[2], cell[3], "#2c6058"); }
    fill_rect(0, BOTTOM, screen_width(), screen_height() - BOTTOM, "#0c101c");
    draw_figure(0, "method", this.method, "white");
    draw_figure(1, "movers", with_commas(count("mover")), "#60b8ff");
    draw_figure(2, "all pairs", with_commas(all_pairs()), "#ff8090");
    draw_figure(3, "pairs tested", with_commas(report.pairs), "#ffe060");
    draw_figure(4, "pairs saved", with_commas(all_pairs() - report.pairs), "#70ff90");
    let help = "Space: grid or quadtree     Up and Down: more or fewer     Click: a burst";
    draw_text(help, 320, 468, "#90a0c8", #{ align: "center" });
}

fn draw_figure(column, label, figure, color) {
    fill_rect(128 * column + 2, BOTTOM + 4, 124, 56, "#1a2238");
    draw_text(label, 128 * column + 64, BOTTOM + 14, "#90a0c8", #{ align: "center" });
    draw_text(figure, 128 * column + 64, BOTTOM + 32, color, #{ size: 16, align: "center" });
}

fn with_commas(number) {
    if number < 1000 { return `${number}`; }
    let last_three = `${1000 + number % 1000}`.sub_string(1);
    `${with_commas(number / 1000)},${last_three}`
}
