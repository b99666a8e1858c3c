//! Paints a draw list in strips that fit the cache.

use fearless_simd::Level;

use super::rows::Rows;
use super::strip::Strip;
use super::viewport::Enlarger;
use super::{DrawList, Frame, Image, Presentation};

/// The pixels depend on neither the vector level nor the number of threads.
pub struct Painter {
    pub(super) level: Level,
    threads: usize,
    /// For each strip, the items that reach into it.
    bins: Vec<Vec<u32>>,
    /// The one strip of a window's frame that exists at a time.
    window_strip: Vec<u32>,
    enlarger: Enlarger,
    rows: Rows,
}

impl Default for Painter {
    fn default() -> Self {
        Self::new(1)
    }
}

impl Painter {
    const STRIP_PIXELS: usize = 48 * 1024;
    /// Below this, starting a thread costs more than it saves.
    const HEAVY_PIXELS: u64 = 4_000_000;

    pub fn new(threads: usize) -> Self {
        Self {
            level: Level::new(),
            threads,
            bins: Vec::new(),
            window_strip: Vec::new(),
            enlarger: Enlarger::default(),
            rows: Rows::default(),
        }
    }

    /// Sorts the items into `bins`, and returns the height of a strip.
    fn bin(&mut self, list: &DrawList) -> usize {
        let [width, height] = list.size();
        let row_bits = (Self::STRIP_PIXELS / width.max(1)).max(16).next_power_of_two().ilog2();
        self.bins.resize_with(height.div_ceil(1 << row_bits), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (index, item) in list.items.iter().enumerate() {
            let [_, top, _, bottom] = item.area.map(usize::from);
            self.bins[top >> row_bits..=(bottom - 1) >> row_bits]
                .iter_mut()
                .for_each(|bin| bin.push(index as u32));
        }
        1 << row_bits
    }

    pub fn paint(&mut self, list: &DrawList, frame: &mut Frame) {
        let [width, height] = list.size();
        frame.resize(width, height);
        self.paint_rows(list, &mut frame.pixels, width);
    }

    /// `image` is as large as the list, and was made to be painted on.
    pub fn paint_on(&mut self, list: &DrawList, image: &mut Image) {
        let stride = image.stride();
        self.paint_rows(list, image.pixels_mut(), stride);
    }

    fn paint_rows(&mut self, list: &DrawList, pixels: &mut [u32], stride: usize) {
        if pixels.is_empty() {
            return;
        }
        let height = self.bin(list);
        let level = self.level;
        let strips = pixels.chunks_mut(stride * height).zip(&self.bins).enumerate();
        let strips = strips.filter(|(_, (_, bin))| list.background.is_some() || !bin.is_empty());
        let paint = |(index, (pixels, bin)): (usize, (&mut [u32], &Vec<u32>)), rows: &mut Rows| {
            Strip::new(pixels, stride, index * height, rows).paint(level, list, bin);
        };
        if self.threads == 1 || list.covered_pixels() < Self::HEAVY_PIXELS {
            return strips.for_each(|strip| paint(strip, &mut self.rows));
        }
        let strips = std::sync::Mutex::new(strips);
        let next_strip = || strips.lock().ok()?.next();
        let work = || {
            let mut rows = Rows::default();
            std::iter::from_fn(next_strip).for_each(|strip| paint(strip, &mut rows));
        };
        std::thread::scope(|scope| {
            for _ in 1..self.threads.min(self.bins.len()) {
                // If no thread can be had, this one paints everything.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }

    /// Makes a window's frame: `picture`, enlarged, under `overlay`, whose size is the window's.
    /// `show` gets each strip in turn with the row that it starts at, so the whole is never in memory.
    pub fn present(
        &mut self,
        picture: &Frame,
        presentation: Presentation,
        overlay: &DrawList,
        mut show: impl FnMut(usize, &[u32]),
    ) {
        let [width, height] = overlay.size();
        let view = presentation.viewport([picture.width, picture.height], [width, height]);
        let filter = presentation.filter;
        let rows = self.bin(overlay);
        self.window_strip.resize(width * rows, 0);
        self.enlarger.begin(picture, view, filter);
        for (top, bin) in (0..height).step_by(rows).zip(&self.bins) {
            let pixels = &mut self.window_strip[..width * rows.min(height - top)];
            self.enlarger.fill(picture, view, filter, top, pixels.chunks_exact_mut(width));
            Strip::new(pixels, width, top, &mut self.rows).paint(self.level, overlay, bin);
            show(top, pixels);
        }
    }
}
