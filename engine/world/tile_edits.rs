//! The tiles that `set_tile` has changed. The loaded map is never written to.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::assets::TileId;

/// A layer, a row and a column.
type Key = (usize, i64, i64);

const FILTER_SIDE: usize = 128;

#[derive(Clone)]
pub struct TileEdits {
    tiles: BTreeMap<Key, TileId>,
    /// A bit for each edited cell, folded onto a square, which spares most other cells a search.
    filter: [u128; FILTER_SIDE],
}

impl Default for TileEdits {
    fn default() -> Self {
        Self { tiles: BTreeMap::new(), filter: [0; FILTER_SIDE] }
    }
}

impl TileEdits {
    #[inline]
    pub fn get(&self, layer: usize, column: i64, row: i64) -> Option<TileId> {
        let may_be_edited =
            self.filter[row as usize % FILTER_SIDE] >> (column as usize % FILTER_SIDE) & 1 == 1;
        may_be_edited.then(|| self.tiles.get(&(layer, row, column)).copied())?
    }

    pub fn set(&mut self, layer: usize, column: i64, row: i64, tile: TileId) {
        self.filter[row as usize % FILTER_SIDE] |= 1 << (column as usize % FILTER_SIDE);
        self.tiles.insert((layer, row, column), tile);
    }

    /// Each with its column.
    #[inline]
    pub fn in_row(
        edits: Option<&Self>,
        layer: usize,
        row: i64,
        columns: Range<i64>,
    ) -> impl Iterator<Item = (i64, TileId)> {
        let keys = (layer, row, columns.start)..(layer, row, columns.end);
        edits
            .map(|edits| edits.tiles.range(keys))
            .unwrap_or_default()
            .map(|(&(.., column), &id)| (column, id))
    }

    /// Visits the column and row of each edit that only one of the two has.
    pub fn differences(a: Option<&Self>, b: Option<&Self>, mut visit: impl FnMut(i64, i64)) {
        let [mut a, mut b] =
            [a, b].map(|edits| edits.map(|edits| edits.tiles.iter()).unwrap_or_default().peekable());
        loop {
            let lone = match (a.peek(), b.peek()) {
                (None, None) => return,
                (ours, theirs) if ours == theirs => a.next().and(b.next()).and(None),
                (Some(ours), theirs) if theirs.is_none_or(|theirs| ours.0 <= theirs.0) => a.next(),
                _ => b.next(),
            };
            if let Some((&(_, row, column), _)) = lone {
                visit(column, row);
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of::<Self>() + 48 * self.tiles.len()
    }
}
