// Finds the best third move in noughts and crosses, by recursive search with alpha-beta pruning.
const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
let board = [];
let nodes = 0;

fn has_won(mark) {
    for line in LINES {
        if this.board[line[0]] == mark && this.board[line[1]] == mark && this.board[line[2]] == mark { return true; }
    }
    false
}

fn free_cells() {
    let cells = [];
    for (mark, cell) in this.board {
        if mark == "" { cells.push(cell); }
    }
    cells
}

fn search(mark, depth, alpha, beta) {
    this.nodes += 1;
    let rival = if mark == "X" { "O" } else { "X" };
    if has_won(rival) { return #{ score: depth - 10 }; }
    let cells = free_cells();
    if cells.is_empty() { return #{ score: 0 }; }
    let best = #{ score: -100 };
    for cell in cells {
        this.board[cell] = mark;
        let score = -search(rival, depth + 1, -beta, -alpha).score;
        this.board[cell] = "";
        if score > best.score { best = #{ score: score, cell: cell }; }
        alpha = max(alpha, score);
        if alpha >= beta { break; }
    }
    best
}

fn update(dt) {
    this.board = ["", "X", "", "", "O", "", "", "", ""];
    this.nodes = 0;
    let best = search("X", 0, -100, 100);
    if step_number() == 3 { print(this.nodes * 1000 + best.cell * 100 + best.score); }
}
