//! Ways round the solid tiles of a map. Searches are kept for those who ask next, but no answer depends on that.

use std::rc::Rc;

use super::tile_edits::TileEdits;
use super::{CellGrid, Entity, EntityId, SharedProperties};
use crate::assets::TileMap;
use crate::collision::{Cell, Flow, Maze};
use crate::math::{PixelRect, Rect, Vec2, vec2};

const MOST_MAPS: usize = 8;
const MOST_FLOWS: usize = 256;
/// Bounds the memory of one map's searches.
const MOST_CELLS_IN_FLOWS: usize = 4 << 20;

struct KnownMap {
    map: Rc<TileMap>,
    edits: Option<Rc<TileEdits>>,
    is_all_solid: bool,
    maze: Maze,
    /// Each with the step in which it was last used.
    flows: Vec<(Flow, u64)>,
}

#[derive(Default)]
pub struct Ways {
    /// The most recently added last.
    known: Vec<(EntityId, KnownMap)>,
}

/// The ways of one map to one point.
pub struct Way<'a> {
    maze: &'a Maze,
    flow: &'a mut Flow,
    cells: Cells,
    to: Vec2,
}

/// A maze counts cells from 0, and a map from wherever it starts.
#[derive(Clone, Copy)]
struct Cells {
    grid: CellGrid,
    extent: PixelRect,
}

impl Cells {
    fn at(&self, point: Vec2) -> Option<Cell> {
        let [column, row] = self.grid.cell(point);
        in_maze(self.extent, column, row)
    }

    fn middle(&self, cell: Cell) -> Vec2 {
        self.grid.point(in_map(self.extent, cell), 0.5)
    }
}

fn in_maze(extent: PixelRect, column: i64, row: i64) -> Option<Cell> {
    extent.contains(column, row).then(|| [(column - extent.left) as usize, (row - extent.top) as usize])
}

fn in_map(extent: PixelRect, [column, row]: Cell) -> [i64; 2] {
    [extent.left + column as i64, extent.top + row as i64]
}

/// One-way tiles can be passed.
fn is_open(shared: &SharedProperties, map: &TileMap, cell: Cell) -> bool {
    let [column, row] = in_map(map.cells, cell);
    let area = || Rect::sized(vec2(column as f64, row as f64).scaled(map.cell_size), map.cell_size);
    map.layers.iter().enumerate().all(|(index, layer)| {
        let is_open_at = |column: i64, row: i64| {
            let number = shared.tile(map, index, column, row).number();
            let tile = Some(number)
                .filter(|&number| number != 0)
                .and_then(|number| map.tiles_of(layer).get(&number));
            tile.is_none_or(|tile| tile.is_one_way_in(layer) || !tile.is_solid_in(layer, shared.solid))
        };
        if let Some(objects) = &layer.solid_objects {
            return layer.one_way || !objects.obstruct(area());
        }
        if layer.cell_size == map.cell_size {
            return is_open_at(column, row);
        }
        let cells = layer.cells_in(area().grown(-0.25)).clipped(layer.cells());
        (cells.top..cells.bottom).all(|row| (cells.left..cells.right).all(|column| is_open_at(column, row)))
    })
}

impl KnownMap {
    fn new(shared: &SharedProperties, map: &Rc<TileMap>) -> Self {
        let size = [map.cells.width(), map.cells.height()].map(|side| side as usize);
        let maze = Maze::new(size, |cell| is_open(shared, map, cell));
        Self {
            map: map.clone(),
            edits: shared.tile_edits.clone(),
            is_all_solid: shared.solid,
            maze,
            flows: Vec::new(),
        }
    }

    /// Holding the edits makes `set_tile` copy them, which is how a change shows.
    fn follow_edits(&mut self, shared: &SharedProperties) {
        if self.edits.as_ref().map(Rc::as_ptr) == shared.tile_edits.as_ref().map(Rc::as_ptr) {
            return;
        }
        // An edit's cell is then not one of the maze's.
        if self
            .map
            .layers
            .iter()
            .any(|layer| !layer.cells().is_empty() && layer.cell_size != self.map.cell_size)
        {
            *self = Self::new(shared, &self.map);
            return;
        }
        let before = std::mem::replace(&mut self.edits, shared.tile_edits.clone());
        // After a rewind, some of those from before have been undone.
        TileEdits::differences(before.as_deref(), self.edits.as_deref(), |column, row| {
            if let Some(cell) = in_maze(self.map.cells, column, row)
                && self.maze.set(cell, is_open(shared, &self.map, cell))
            {
                self.flows.iter_mut().for_each(|(flow, _)| flow.abandon());
            }
        });
    }

    fn flow_to(&mut self, goal: Cell, diagonal: bool, step: u64) -> usize {
        if let Some(at) = self.flows.iter().position(|(flow, _)| flow.leads_to(goal, diagonal)) {
            return at;
        }
        let has_room = self.flows.len() < MOST_FLOWS.min(MOST_CELLS_IN_FLOWS / self.maze.cells());
        let stalest = (0..self.flows.len()).min_by_key(|&at| self.flows[at].1);
        let at =
            stalest.filter(|&at| !has_room || self.flows[at].1.abs_diff(step) > 1).unwrap_or_else(|| {
                self.flows.push(Default::default());
                self.flows.len() - 1
            });
        self.flows[at].0.restart(&self.maze, goal, diagonal);
        at
    }
}

impl Ways {
    /// `None` if the entity has no map, or `to` is outside it.
    pub fn to(&mut self, entity: &Entity, to: Vec2, diagonal: bool, step: u64) -> Option<Way<'_>> {
        let shared = &*entity.shared;
        let map = shared.map.as_ref()?;
        let cells = Cells { grid: CellGrid::new(entity, map), extent: map.cells };
        let goal = cells.at(to)?;

        let is_current = |known: &KnownMap| Rc::ptr_eq(&known.map, map) && known.is_all_solid == shared.solid;
        let at = self.known.iter().position(|(id, known)| *id == entity.id && is_current(known));
        let at = at.unwrap_or_else(|| {
            self.known.retain(|(id, _)| *id != entity.id);
            self.known.drain(..self.known.len().saturating_sub(MOST_MAPS - 1));
            self.known.push((entity.id, KnownMap::new(shared, map)));
            self.known.len() - 1
        });
        let known = &mut self.known[at].1;
        known.follow_edits(shared);
        let at = known.flow_to(goal, diagonal, step);
        let (flow, last_used) = &mut known.flows[at];
        *last_used = step;
        Some(Way { maze: &known.maze, flow, cells, to })
    }
}

impl Way<'_> {
    /// The middles of its cells, both ends included.
    pub fn path_from(&mut self, from: Vec2) -> Option<Vec<Vec2>> {
        let mut cell = self.cells.at(from)?;
        let mut middles = Vec::new();
        loop {
            middles.push(self.cells.middle(cell));
            let next = self.flow.next(self.maze, cell)?;
            if std::mem::replace(&mut cell, next) == next {
                return Some(middles);
            }
        }
    }

    /// Heading for the next cell's middle is what takes a body round a corner.
    pub fn direction_from(&mut self, from: Vec2) -> Option<Vec2> {
        let cell = self.cells.at(from)?;
        let next = self.flow.next(self.maze, cell)?;
        Some((if next == cell { self.to } else { self.cells.middle(next) } - from).normalized())
    }
}
