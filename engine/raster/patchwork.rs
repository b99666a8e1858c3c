//! Pixels in small patches that copies share, so that history keeps only what changed.

use std::rc::Rc;

use super::Image;
use crate::math::PixelRect;

const SIDE: usize = 16;

/// `None` is clear. Whatever lies beyond the picture's edge is clear too.
type Patch = Option<Rc<[[u32; SIDE]; SIDE]>>;

static CLEAR: [[u32; SIDE]; SIDE] = [[0; SIDE]; SIDE];

#[derive(Clone)]
pub struct Patchwork {
    size: [usize; 2],
    rows: Rc<[Rc<[Patch]>]>,
}

fn pixels(patch: &Patch) -> &[[u32; SIDE]; SIDE] {
    patch.as_deref().unwrap_or(&CLEAR)
}

impl Patchwork {
    pub fn clear(size: [usize; 2]) -> Self {
        let row = Rc::from(vec![None; size[0].div_ceil(SIDE)]);
        Self { size, rows: vec![row; size[1].div_ceil(SIDE)].into() }
    }

    /// Stops sharing anything, and is of no use until it is replaced.
    pub fn let_go(&mut self) {
        self.rows = Rc::default();
    }

    pub fn of(image: &Image) -> Self {
        let mut patchwork = Self::clear(image.sides());
        let mut all = PatchSet::new(image.sides());
        all.add(image.bounds());
        patchwork.take_from(image, &mut all, |_| {});
        patchwork
    }

    /// Cut short, or with clear pixels added, at the right and the bottom.
    pub fn resized(&self, size: [usize; 2]) -> Self {
        if size == self.size {
            return self.clone();
        }
        let mut image = Image::clear(size);
        for y in 0..size[1].min(self.size[1]) {
            (image.row_mut(y).iter_mut().zip(0..self.size[0]))
                .for_each(|(pixel, x)| *pixel = self.pixel(x, y));
        }
        Self::of(&image)
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        pixels(&self.rows[y / SIDE][x / SIDE])[y % SIDE][x % SIDE]
    }

    /// Row by row.
    pub fn pixels(&self) -> impl Iterator<Item = u32> {
        (0..self.size[1]).flat_map(move |y| (0..self.size[0]).map(move |x| self.pixel(x, y)))
    }

    fn area(&self, [column, row]: [usize; 2]) -> PixelRect {
        PixelRect::of_size([SIDE; 2])
            .moved((column * SIDE) as i64, (row * SIDE) as i64)
            .clipped(PixelRect::of_size(self.size))
    }

    /// Empties `patches`, copying those of `image`, which is as large. `changed` gets the area of each that differed.
    pub fn take_from(&mut self, image: &Image, patches: &mut PatchSet, mut changed: impl FnMut(PixelRect)) {
        for [column, row] in patches.drain() {
            let area = self.area([column, row]);
            let mut painted = CLEAR;
            for (line, y) in painted.iter_mut().zip(area.top..area.bottom) {
                copy_line(&image.row(y as usize)[area.left as usize..], line);
            }
            if painted == *pixels(&self.rows[row][column]) {
                continue;
            }
            let patch = &mut Rc::make_mut(&mut Rc::make_mut(&mut self.rows)[row])[column];
            match patch.as_mut().and_then(Rc::get_mut) {
                Some(own) => *own = painted,
                None => *patch = (painted != CLEAR).then(|| Rc::new(painted)),
            }
            changed(area);
        }
    }

    /// The opposite of [`take_from`](Self::take_from).
    pub fn give_to(&self, image: &mut Image, patches: &mut PatchSet) {
        for [column, row] in patches.drain() {
            let area = self.area([column, row]);
            for (line, y) in pixels(&self.rows[row][column]).iter().zip(area.top..area.bottom) {
                copy_line(line, &mut image.row_mut(y as usize)[area.left as usize..]);
            }
        }
    }

    /// The column and row of each patch that it does not share with `other`, which is as large.
    fn unshared(&self, other: &Self) -> impl Iterator<Item = [usize; 2]> {
        let address = |patch: &Patch| patch.as_ref().map(Rc::as_ptr);
        let count = if self.is_same(other) { 0 } else { self.rows.len() };
        (0..count).filter(|&row| !Rc::ptr_eq(&self.rows[row], &other.rows[row])).flat_map(move |row| {
            (0..self.rows[row].len())
                .filter(move |&column| address(&self.rows[row][column]) != address(&other.rows[row][column]))
                .map(move |column| [column, row])
        })
    }

    /// Whether one is a copy of the other that has not been painted on.
    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.rows, &other.rows)
    }

    pub fn list_differences(&self, other: &Self, patches: &mut PatchSet) {
        self.unshared(other).for_each(|place| patches.add(self.area(place)));
    }

    /// What it holds beyond what it shares with `earlier`.
    pub fn heap_bytes(&self, earlier: Option<&Self>) -> usize {
        let Some(earlier) = earlier.filter(|earlier| earlier.size == self.size) else {
            return self.heap_bytes(Some(&Self::clear(self.size)));
        };
        let rows = self.rows.iter().zip(&*earlier.rows).filter(|(ours, theirs)| !Rc::ptr_eq(ours, theirs));
        let patches = self.unshared(earlier).filter(|&[column, row]| self.rows[row][column].is_some());
        size_of_val(&*self.rows)
            + rows.map(|(row, _)| size_of_val(&**row)).sum::<usize>()
            + patches.count() * (size_of_val(&CLEAR) + 32)
    }
}

/// As many pixels as the shorter has, which is at most a patch's width.
#[inline(always)]
fn copy_line(from: &[u32], to: &mut [u32]) {
    match (from.first_chunk::<SIDE>(), to.first_chunk_mut::<SIDE>()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// Some of the patches of a picture.
pub struct PatchSet {
    columns: usize,
    is_listed: Vec<bool>,
    listed: Vec<[usize; 2]>,
}

impl PatchSet {
    pub fn new(size: [usize; 2]) -> Self {
        let [columns, rows] = size.map(|side| side.div_ceil(SIDE));
        Self { columns, is_listed: vec![false; columns * rows], listed: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }

    /// Adds all that reach into `area`, which lies in the picture.
    pub fn add(&mut self, area: PixelRect) {
        if self.listed.len() == self.is_listed.len() {
            return;
        }
        for row in area.top as usize / SIDE..(area.bottom as usize).div_ceil(SIDE) {
            for column in area.left as usize / SIDE..(area.right as usize).div_ceil(SIDE) {
                if !std::mem::replace(&mut self.is_listed[row * self.columns + column], true) {
                    self.listed.push([column, row]);
                }
            }
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = [usize; 2]> {
        self.listed.drain(..).inspect(|[column, row]| self.is_listed[row * self.columns + column] = false)
    }
}
