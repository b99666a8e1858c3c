// Conway's Life on a 64x48 board of nested arrays that wraps at its edges.
const COLUMNS = 64;
const ROWS = 48;
let seed = 12345;
let board = [];

fn roll(n) { this.seed = this.seed * 16807 % 2147483647; this.seed % n }

fn init() {
    for y in 0..ROWS {
        let row = [];
        for x in 0..COLUMNS { row.push(this.roll(3) == 0); }
        this.board.push(row);
    }
}

fn neighbours(x, y) {
    let count = 0;
    for dy in -1..=1 {
        for dx in -1..=1 {
            if dx == 0 && dy == 0 { continue; }
            if this.board[(y + dy + ROWS) % ROWS][(x + dx + COLUMNS) % COLUMNS] { count += 1; }
        }
    }
    count
}

fn update(dt) {
    let next = [];
    let sum = 0;
    for y in 0..ROWS {
        let row = [];
        for x in 0..COLUMNS {
            let count = neighbours(x, y);
            let lives = count == 3 || (count == 2 && this.board[y][x]);
            row.push(lives);
            if lives { sum += y * COLUMNS + x; }
        }
        next.push(row);
    }
    this.board = next;
    if step_number() == 3 { print(sum); }
}
