// Floods a 64 by 64 maze from its corner, in a new colour each step.
const SIDE = 64;
let grid = [];
let paint = 1;

fn init() {
    for y in 0..SIDE {
        let row = [];
        for x in 0..SIDE { row.push(if (x * 7 + y * 13) % 11 == 3 { 0 } else { 1 }); }
        this.grid.push(row);
    }
}

fn update(dt) {
    let old = this.paint;
    let fresh = old + 1;
    let stack = [0];
    let filled = 0;
    while stack.len() > 0 {
        let cell = stack.pop();
        let x = cell % SIDE;
        let y = cell / SIDE;
        if this.grid[y][x] != old { continue; }
        this.grid[y][x] = fresh;
        filled += 1;
        if x > 0 { stack.push(cell - 1); }
        if x < SIDE - 1 { stack.push(cell + 1); }
        if y > 0 { stack.push(cell - SIDE); }
        if y < SIDE - 1 { stack.push(cell + SIDE); }
    }
    this.paint = fresh;
    game.total += filled;
}
