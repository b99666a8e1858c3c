//! Shortest ways over a grid of open and blocked cells. One search spreads out from a goal, only as far as
//! anyone has asked, and then answers for every cell that it has reached.

/// A column and a row, from 0.
pub type Cell = [usize; 2];

/// The straight moves come first.
const MOVES: [[isize; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// The number of moves is in a cost's high half, and how many of them are diagonal in its low half.
const MOVE: u64 = 1 << 32;
const UNREACHED: u64 = u64::MAX;

/// It has a border of blocked cells, so that no move needs a test of bounds.
pub struct Maze {
    stride: usize,
    is_open: Vec<bool>,
}

impl Maze {
    pub fn new([width, height]: Cell, is_open: impl Fn(Cell) -> bool) -> Self {
        let mut maze = Self { stride: width + 2, is_open: vec![false; (width + 2) * (height + 2)] };
        for cell in (0..height).flat_map(|row| (0..width).map(move |column| [column, row])) {
            let place = maze.place(cell);
            maze.is_open[place] = is_open(cell);
        }
        maze
    }

    /// Returns whether that changed it.
    pub fn set(&mut self, cell: Cell, is_open: bool) -> bool {
        let place = self.place(cell);
        std::mem::replace(&mut self.is_open[place], is_open) != is_open
    }

    pub fn cells(&self) -> usize {
        self.is_open.len()
    }

    fn place(&self, [column, row]: Cell) -> usize {
        (row + 1) * self.stride + column + 1
    }

    /// Visits each open neighbour with its move and the cost of that. A diagonal cuts no blocked corner.
    #[inline]
    fn neighbours(&self, place: usize, diagonal: bool, mut visit: impl FnMut(usize, [isize; 2], u64)) {
        let step = |[x, y]: [isize; 2]| place.wrapping_add_signed(x + y * self.stride as isize);
        for &way in MOVES[..4].iter().filter(|&&way| self.is_open[step(way)]) {
            visit(step(way), way, MOVE);
        }
        for &[x, y] in MOVES[4..].iter().filter(|_| diagonal) {
            if self.is_open[step([x, y])] & self.is_open[step([x, 0])] & self.is_open[step([0, y])] {
                visit(step([x, y]), [x, y], MOVE + 1);
            }
        }
    }
}

/// Ways have the fewest moves, and of those the fewest diagonals.
#[derive(Default)]
pub struct Flow {
    goal: Cell,
    diagonal: bool,
    costs: Vec<u64>,
    /// Every place that has a cost, by its number of moves. The first `settled` have passed theirs on.
    reached: Vec<u32>,
    settled: usize,
}

impl Flow {
    pub fn leads_to(&self, goal: Cell, diagonal: bool) -> bool {
        (self.goal, self.diagonal) == (goal, diagonal)
    }

    /// For when its maze has changed.
    pub fn abandon(&mut self) {
        self.goal = [usize::MAX; 2];
    }

    /// It must be given the same `maze` until it is next restarted.
    pub fn restart(&mut self, maze: &Maze, goal: Cell, diagonal: bool) {
        self.reached.drain(..).for_each(|place| self.costs[place as usize] = UNREACHED);
        self.costs.resize(maze.cells(), UNREACHED);
        self.goal = goal;
        self.diagonal = diagonal;
        self.settled = 0;
        let place = maze.place(goal);
        if maze.is_open[place] {
            self.costs[place] = 0;
            self.reached.push(place as u32);
        }
    }

    /// The cell after `from` on a shortest way, or the goal itself from there. `None` if there is no way.
    pub fn next(&mut self, maze: &Maze, from: Cell) -> Option<Cell> {
        let place = Some(maze.place(from)).filter(|&place| maze.is_open[place])?;
        self.spread_to(maze, place);
        let cost = Some(self.costs[place]).filter(|&cost| cost != UNREACHED)?;
        // Of equal ways, the one that stays nearest the straight line looks the most natural.
        let mut best = (u64::MAX, from);
        maze.neighbours(place, self.diagonal, |next, way, move_cost| {
            if self.costs[next].checked_add(move_cost) == Some(cost) {
                let cell = [0, 1].map(|axis| from[axis].wrapping_add_signed(way[axis]));
                let distance = [0, 1].map(|axis| (cell[axis].abs_diff(self.goal[axis]) as u64).pow(2));
                if distance[0] + distance[1] < best.0 {
                    best = (distance[0] + distance[1], cell);
                }
            }
        });
        Some(best.1)
    }

    /// A cost is final once all the cells that are fewer moves away have been settled.
    fn spread_to(&mut self, maze: &Maze, wanted: usize) {
        while let Some(&place) = self.reached.get(self.settled) {
            let cost = self.costs[place as usize];
            if cost / MOVE >= self.costs[wanted] / MOVE {
                return;
            }
            self.settled += 1;
            maze.neighbours(place as usize, self.diagonal, |next, _, move_cost| {
                if self.costs[next] == UNREACHED {
                    self.reached.push(next as u32);
                }
                self.costs[next] = self.costs[next].min(cost + move_cost);
            });
        }
    }
}
