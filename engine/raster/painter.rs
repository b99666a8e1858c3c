//! Paints a draw list in strips that fit the cache.

use fearless_simd::Level;

use super::strip::Strip;
use super::{Canvas, DrawList};

/// The pixels depend on neither the vector level nor the number of threads.
pub struct Painter {
    pub(super) level: Level,
    threads: usize,
    /// For each strip, the items that reach into it.
    bins: Vec<Vec<u32>>,
    /// The one strip of a window's frame that exists at a time.
    window_strip: Vec<u32>,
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
        Self { level: Level::new(), threads, bins: Vec::new(), window_strip: Vec::new() }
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

    pub fn paint(&mut self, list: &DrawList, canvas: &mut Canvas) {
        let [width, height] = list.size();
        canvas.resize(width, height);
        if canvas.pixels.is_empty() {
            return;
        }
        let rows = self.bin(list);
        let level = self.level;
        let strips = canvas.pixels.chunks_mut(width * rows).zip(&self.bins).enumerate();
        let paint = |(index, (pixels, bin)): (usize, (&mut [u32], &Vec<u32>))| {
            Strip::new(pixels, width, index * rows).paint(level, list, bin);
        };
        if self.threads == 1 || list.covered_pixels() < Self::HEAVY_PIXELS {
            return strips.for_each(paint);
        }
        let strips = std::sync::Mutex::new(strips);
        let next_strip = || strips.lock().ok()?.next();
        let work = || std::iter::from_fn(next_strip).for_each(paint);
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
    pub fn present(&mut self, picture: &Canvas, overlay: &DrawList, mut show: impl FnMut(usize, &[u32])) {
        let [width, height] = overlay.size();
        let rows = self.bin(overlay);
        self.window_strip.resize(width * rows, 0);
        for (top, bin) in (0..height).step_by(rows).zip(&self.bins) {
            let pixels = &mut self.window_strip[..width * rows.min(height - top)];
            picture.enlarge([width, height], top, pixels);
            Strip::new(pixels, width, top).paint(self.level, overlay, bin);
            show(top, pixels);
        }
    }
}
