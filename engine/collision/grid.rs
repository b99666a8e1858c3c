//! Uniform grids, one for each band of sizes. A box is filed once, under the cell of its top-left
//! corner in the finest grid whose cells can hold it. Cells are hashed, so empty space is free.

use super::broad::is_full;
use crate::math::{Rect, Vec2, pixel, vec2};

/// Each level's cells are four times as wide as the last's.
const LEVELS: usize = 40;
/// The level that suits the commonest size.
const USUAL_LEVEL: i32 = 4;

#[derive(Default)]
pub struct Grid {
    levels: Vec<Level>,
    in_use: Vec<usize>,
}

#[derive(Default)]
struct Level {
    /// One over the side of a cell: a power of two, so that multiplying is exact.
    density: f64,
    /// Each box's index, bucket and row, in the order they came.
    arrivals: Vec<[u32; 3]>,
    /// Sorted by bucket.
    entries: Vec<Entry>,
    /// Where each bucket starts in `entries`, and then where the last ends.
    starts: Vec<u32>,
    bucket_mask: u32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    rect: Rect,
    index: u32,
    bucket: u32,
    /// Tells a cell from those of other rows that share its bucket.
    row: u32,
}

/// Cells side by side get buckets side by side; each row starts far from the last.
const ROW_STRIDE: u32 = 0x9e37_79b1;

/// The least `n` for which the box fits a square of side 2 to the `n`.
fn size_class(rect: &Rect) -> i32 {
    let size = rect.size();
    let side = if size.x > size.y { size.x } else { size.y };
    ((side.to_bits().saturating_sub(1) >> 52) & 0x7ff) as i32 - 1022
}

impl Grid {
    pub fn build(&mut self, boxes: &[Rect]) {
        let mut sample: [i32; 16] =
            std::array::from_fn(|i| boxes.get(i * boxes.len() / 16).map_or(0, size_class));
        let finest = (*sample.select_nth_unstable(13).1).clamp(-8, 24) - 2 * USUAL_LEVEL;
        self.levels.resize_with(LEVELS, Level::default);
        self.in_use.drain(..).for_each(|level| self.levels[level].arrivals.clear());
        for (index, rect) in boxes.iter().enumerate() {
            let level = ((size_class(rect) - finest + 1) >> 1).clamp(0, LEVELS as i32 - 1);
            self.levels[level as usize].arrivals.push([index as u32, 0, 0]);
        }
        for (number, level) in
            self.levels.iter_mut().enumerate().filter(|(_, level)| !level.arrivals.is_empty())
        {
            // The last level is one endless cell, for whatever fits no other.
            level.density =
                if number == LEVELS - 1 { 0.0 } else { libm::ldexp(1.0, -finest - 2 * number as i32) };
            level.file(boxes);
            self.in_use.push(number);
        }
    }

    pub fn query(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        self.in_use.iter().for_each(|&level| self.levels[level].query(area, visit));
    }

    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        for (position, &level) in self.in_use.iter().enumerate() {
            let level = &self.levels[level];
            level.pairs(pairs);
            for coarser in self.in_use[position + 1..].iter().map(|&coarser| &self.levels[coarser]) {
                for entry in &level.entries {
                    if is_full(pairs) {
                        return;
                    }
                    coarser.query(entry.rect, &mut |other| pairs.push([entry.index, other]));
                }
            }
        }
    }

    pub fn cells(&self) -> Vec<Rect> {
        let levels = self.in_use.iter().map(|&level| &self.levels[level]).filter(|level| level.density > 0.0);
        let mut cells: Vec<Rect> = levels
            .flat_map(|level| {
                let cell = |entry: &Entry| {
                    Rect::sized(
                        (entry.rect.min * level.density).floor() / level.density,
                        Vec2::ONE / level.density,
                    )
                };
                level.entries.iter().map(cell)
            })
            .collect();
        cells.dedup();
        cells
    }
}

impl Level {
    #[inline]
    fn cell(&self, point: Vec2) -> [i64; 2] {
        [pixel(point.x * self.density), pixel(point.y * self.density)]
    }

    #[inline]
    fn bucket(&self, column: i64, row: i64) -> u32 {
        (row as u32).wrapping_mul(ROW_STRIDE).wrapping_add(column as u32) & self.bucket_mask
    }

    /// A counting sort.
    fn file(&mut self, boxes: &[Rect]) {
        let buckets = (4 * self.arrivals.len()).next_power_of_two();
        self.bucket_mask = buckets as u32 - 1;
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        for at in 0..self.arrivals.len() {
            let index = self.arrivals[at][0];
            let [column, row] = self.cell(boxes[index as usize].min);
            let bucket = self.bucket(column, row);
            self.arrivals[at] = [index, bucket, row as u32];
            self.starts[bucket as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(self.arrivals.len(), Entry::default());
        for &[index, bucket, row] in &self.arrivals {
            self.starts[bucket as usize] -= 1;
            self.entries[self.starts[bucket as usize] as usize] =
                Entry { rect: boxes[index as usize], index, bucket, row };
        }
    }

    /// Most boxes have two or three others to be tested against, a number that no processor can foretell. So the
    /// tests are first listed and then made, each without a branch.
    fn pairs(&self, pairs: &mut Vec<[u32; 2]>) {
        const BATCH: usize = 64;
        const USUAL: usize = 4;
        // Each is an entry, another, and how many rows below it that must be.
        let mut tests = [[0; 3]; 2 * USUAL * BATCH];
        let mut found = [[0; 2]; 2 * USUAL * BATCH];
        for (batch, entries) in self.entries.chunks(BATCH).enumerate() {
            let mut listed = 0;
            for (entry, at) in entries.iter().zip((batch * BATCH) as u32..) {
                // Looking only right and down finds each pair once.
                let below = entry.bucket.wrapping_add(ROW_STRIDE - 1) & self.bucket_mask;
                for (from, bucket, rows) in
                    [(at + 1, entry.bucket, 0), (self.starts[below as usize], below, 1)]
                {
                    let count =
                        self.starts.get((bucket + 2 + rows) as usize).map_or(u32::MAX, |end| end - from);
                    if count as usize <= USUAL {
                        let listing: [_; USUAL] = std::array::from_fn(|next| [at, from + next as u32, rows]);
                        tests[listed..listed + USUAL].copy_from_slice(&listing);
                        listed += count as usize;
                    } else if !is_full(pairs) {
                        let row = entry.row.wrapping_add(rows);
                        self.scan(entry.rect, from as usize, bucket, 2 + rows, row, &mut |other| {
                            pairs.push([entry.index, other])
                        });
                    }
                }
            }
            let mut met = 0;
            for &[a, b, rows] in &tests[..listed] {
                let [a, b] = [a, b].map(|at| &self.entries[at as usize]);
                found[met] = [a.index, b.index];
                met += usize::from((b.row == a.row.wrapping_add(rows)) & a.rect.meets(b.rect));
            }
            pairs.extend_from_slice(&found[..met]);
        }
    }

    /// Tests `area` against the entries of `row` in `count` buckets from `bucket`, skipping to `from`.
    #[inline(always)]
    fn scan(&self, area: Rect, from: usize, bucket: u32, count: u32, row: u32, visit: &mut impl FnMut(u32)) {
        let mut test = |entries: &[Entry]| {
            entries
                .iter()
                .filter(|entry| (entry.row == row) & entry.rect.meets(area))
                .for_each(|entry| visit(entry.index));
        };
        let end = bucket + count;
        let buckets = self.bucket_mask + 1;
        test(&self.entries[from..self.starts[end.min(buckets) as usize] as usize]);
        if end > buckets {
            test(&self.entries[..self.starts[(end - buckets) as usize] as usize]);
        }
    }

    fn query(&self, area: Rect, visit: &mut impl FnMut(u32)) {
        // A box filed one cell up or to the left can reach into the area.
        let [left, top] = self.cell(area.min).map(|first| first - 1);
        let [right, bottom] = self.cell(area.max);
        let cells = vec2((right - left + 1) as f64, (bottom - top + 1) as f64);
        if cells.x * cells.y >= self.entries.len() as f64 {
            return self
                .entries
                .iter()
                .filter(|entry| entry.rect.meets(area))
                .for_each(|entry| visit(entry.index));
        }
        for row in top..=bottom {
            let bucket = self.bucket(left, row);
            self.scan(area, self.starts[bucket as usize] as usize, bucket, cells.x as u32, row as u32, visit);
        }
    }
}
