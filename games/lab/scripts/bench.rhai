// Asks each method about the two shapes, and shows the answers side by side.
import "diagram" as diagram;

const METHODS = ["tile", "box", "circle", "polygon", "pixels"];
const PANEL_TOP = 312;
const PANEL_WIDTH = 128;
const HATCH = 4; // pixels between the samples that show the overlap
let chosen = 3;
let verdicts = #{}; // by method: `meets`, `hit`, `gap` and a `remark`
let overlap = []; // points that are in both shapes, by the chosen method
let judged = []; // what the verdicts were for

fn init() {
    late_update(0);
}

fn update(dt) {
    if triggered("method") { this.chosen = (this.chosen + 1) % METHODS.len(); }
    for index in 0..METHODS.len() {
        if triggered(`${index + 1}`) { this.chosen = index; }
    }
    if triggered("mouse_left") && mouse_y() >= PANEL_TOP {
        this.chosen = clamp(to_int(mouse_x() / PANEL_WIDTH), 0, METHODS.len() - 1);
    }
}

fn late_update(dt) {
    let key = find("key");
    let moon = find("moon");
    let layout = [key.x, key.y, key.angle, moon.x, moon.y, moon.angle, this.chosen];
    if layout == this.judged { return; }
    this.judged = layout;
    this.overlap = [];
    for method in METHODS {
        broadcast("use_method", method);
        let verdict = if method == "tile" { judge_cells(key, moon) } else { judge_colliders(key, moon) };
        if method == METHODS[this.chosen] && verdict.hit != () { this.overlap = shared_points(key, moon); }
        this.verdicts[method] = verdict;
    }
}

fn judge_cells(key, moon) {
    let grid = find("grid");
    let cell = grid.cell_of(moon);
    let meets = grid.cell_of(key) == cell;
    let is_next = key in grid.next_to(cell[0], cell[1]);
    let remark = if meets { "same cell" } else if is_next { "next cell" } else { "apart" };
    #{ meets: meets, hit: (), gap: (), remark: remark }
}

fn judge_colliders(key, moon) {
    let hit = key.contact(moon);
    let gap = key.gap(moon);
    let remark = if hit == () { `gap ${to_int(round(gap))}` } else { `depth ${to_int(round(hit.depth))}` };
    #{ meets: hit != (), hit: hit, gap: gap, remark: remark }
}

fn shared_points(key, moon) {
    let points = [];
    let area = key.overlap_rect(moon);
    if area == () { return points; }
    for row in to_int(area.top / HATCH)..=to_int(area.bottom / HATCH) {
        for column in to_int(area.left / HATCH)..=to_int(area.right / HATCH) {
            let is_in_both = (row + column) % 2 == 0 && entities_at(column * HATCH, row * HATCH).len() == 2;
            if is_in_both { points.push(vec2(column, row) * HATCH); }
        }
    }
    points
}

fn draw() {
    let method = METHODS[this.chosen];
    let verdict = this.verdicts[method];
    diagram::colliders(method, vec2(0, 0), 1.0);
    for point in this.overlap { fill_rect(point.x - 2, point.y - 2, 4, 4, "#ff3050"); }
    draw_circle(this.held.x, this.held.y, 4, "white");
    if verdict.hit != () {
        let hit = verdict.hit;
        diagram::normal(hit, vec2(0, 0), 1.0);
        let normal = `${round(hit.normal_x * 100) / 100}, ${round(hit.normal_y * 100) / 100}`;
        draw_text(`${method}: normal (${normal})`, 8, 292, "#70ff90", #{ size: 16 });
    }
    fill_rect(0, PANEL_TOP, screen_width(), screen_height() - PANEL_TOP, "#0c101c");
    for index in 0..METHODS.len() { draw_panel(index); }
    let help = "Drag or arrows: move     Right-drag, wheel, Q or E: turn     S: other shape     1 to 5: method";
    draw_text(help, 320, 468, "#90a0c8", #{ align: "center" });
}

fn draw_panel(index) {
    let method = METHODS[index];
    let verdict = this.verdicts[method];
    let left = index * PANEL_WIDTH;
    let middle = left + PANEL_WIDTH / 2;
    let fill = if verdict.meets { "#4a1828" } else { "#1a2238" };
    fill_rect(left + 2, PANEL_TOP + 2, PANEL_WIDTH - 4, 128, fill);
    if index == this.chosen { draw_rect(left + 2, PANEL_TOP + 2, PANEL_WIDTH - 4, 128, "white"); }
    diagram::miniature(method, verdict.hit, vec2(middle, PANEL_TOP + 66), vec2(120, 88));
    draw_text(method, middle, PANEL_TOP + 5, "white", #{ size: 16, align: "center" });
    let color = if verdict.meets { "#ff8090" } else { "#90a0c8" };
    draw_text(verdict.remark, middle, PANEL_TOP + 112, color, #{ size: 16, align: "center" });
}
