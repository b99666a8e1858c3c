// Pathfinding: one search outwards from the goal shows a whole crowd the way.
const MAZE = ["####################", "#....#.......#.....#", "#.##.#.##.##.#.###.#", "#.#....#...#.....#.#",
              "#.#.####.#.####.##.#", "#......#.#.........#", "###.##.#.###.#.###.#", "#...#........#.#...#",
              "#.###.###.##.#...#.#", "#.......#......#...#", "####################"];
const COLUMNS = 20;
const SIDES = [1, -1, COLUMNS, -COLUMNS]; // cells are numbered row by row
const STARTS = [21, 38, 181, 198, 141, 34];
const NO_WAY = 999;
let walls = [];
let steps = []; // from each cell to the goal
let goal = 70;
let walkers = STARTS; // the cell of each
let stride = 0.0; // how far they are towards their next

fn init() {
    this.tags = ["maze"];
    for row in MAZE { this.walls += row.to_chars().map(|letter| letter == '#'); }
    search();
}

// Breadth first, so the first way to a cell is the shortest. A tile map has this built in, as `way_toward`.
fn search() {
    this.steps = this.walls.map(|wall| NO_WAY);
    this.steps[this.goal] = 0;
    let queue = [this.goal];
    while !queue.is_empty() {
        let cell = queue.shift();
        let fresh = SIDES.map(|side| cell + side).filter(|next| !this.walls[next] && this.steps[next] == NO_WAY);
        for next in fresh { this.steps[next] = this.steps[cell] + 1; }
        queue += fresh;
    }
}

fn onward(cell) { cell + (SIDES.find(|side| this.steps[cell + side] < this.steps[cell]) ?? 0) }
fn middle(cell) { vec2(cell % COLUMNS, cell / COLUMNS) * 16 + vec2(8, 4) }

fn update(dt) {
    let cell = to_int(clamp((mouse_y() + 4) / 16, 1, 9)) * COLUMNS + to_int(clamp(mouse_x() / 16, 1, COLUMNS - 2));
    if triggered("mouse_right") && cell != this.goal { this.walls[cell] = !this.walls[cell]; }
    if pressed("mouse_left") && !this.walls[cell] { this.goal = cell; }
    if pressed("mouse_left") || triggered("mouse_right") { search(); }
    this.stride += 4 * dt;
    if this.stride < 1 { return; }
    this.walkers = this.walkers.map(|at| if at == this.goal { choose(STARTS) } else { onward(at) });
    this.stride = 0.0;
}

fn draw() {
    for (steps, cell) in this.steps {
        let at = middle(cell);
        let color = if this.walls[cell] { 1 } else { lerp("#ffe860", "#e83888", min(steps / 17.0, 1)) };
        draw_sprite("brick.png", at.x, at.y, #{ size: [16, 16], border: 2, color: color });
        if steps < NO_WAY { draw_text(steps, at.x, at.y - 2, "#40142c", #{ font: "tiny", align: "center" }); }
    }
    draw_sprite("heart.png", middle(this.goal).x, middle(this.goal).y);
    let places = this.walkers.map(|cell| lerp(middle(cell), middle(onward(cell)), this.stride));
    for at in places { draw_sprite("player.png", at.x, at.y); }
    draw_text("Click: move the heart    Right click: a wall", 160, 169, 7, #{ font: "chunky", align: "center" });
}
