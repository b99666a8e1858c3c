//! Writes animated GIFs on a thread of their own.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use super::disk::{create_file, unwritable};
use crate::assets::Table;
use crate::fault::Result;
use crate::raster::Frame;

/// Browsers slow down any frame that is shorter than this many hundredths of a second.
const SHORTEST_FRAME: u64 = 2;

pub struct GifWriter {
    path: PathBuf,
    /// Each picture, with the time in hundredths of a second at which it appears.
    frames: mpsc::SyncSender<(Option<Frame>, u64, Arc<()>)>,
    /// Each frame in the queue holds a clone, so the count says how far behind the encoder is.
    backlog: Arc<()>,
    encoder: JoinHandle<Result<(), gif::EncodingError>>,
    fps: u64,
    steps: u64,
    next_due: u64,
}

impl GifWriter {
    pub fn create(path: &Path, [width, height]: [usize; 2], fps: u32) -> Result<Self> {
        let file = BufWriter::new(create_file(path)?);
        let (frames, queue) =
            mpsc::sync_channel::<(Option<Frame>, u64, _)>(((64 << 20) / (4 * width * height)).max(4));
        let encoder = std::thread::spawn(move || {
            let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            let mut shown: Option<Frame> = None;
            let mut waiting: Option<(gif::Frame, u64)> = None;
            for (frame, time, _) in queue {
                let is_new = frame.as_ref().is_none_or(|frame| {
                    (frame.width, frame.height) == (width, height) && shown.as_ref() != Some(frame)
                });
                if !is_new {
                    continue;
                }
                if let Some((frame, since)) = waiting.take() {
                    encoder.write_frame(&gif::Frame {
                        delay: (time - since).clamp(SHORTEST_FRAME, u16::MAX.into()) as u16,
                        ..frame
                    })?;
                }
                waiting = frame.as_ref().map(|frame| (changes(shown.as_ref(), frame), time));
                shown = frame;
            }
            Ok(std::io::Write::flush(&mut encoder.into_inner()?)?)
        });
        Ok(Self {
            path: path.into(),
            frames,
            backlog: Arc::default(),
            encoder,
            fps: fps.into(),
            steps: 0,
            next_due: 0,
        })
    }

    fn now(&self) -> u64 {
        (self.steps * 100 + self.fps / 2) / self.fps
    }

    /// Call it after each step. `paint` is called only for the steps that become frames.
    pub fn add_step(&mut self, paint: impl FnOnce() -> Frame) {
        if self.now() >= self.next_due {
            self.next_due = self.now() + SHORTEST_FRAME;
            let _ = self.frames.send((Some(paint()), self.now(), self.backlog.clone()));
        }
        self.steps += 1;
    }

    /// Whether a step can be added without waiting.
    pub fn has_room(&self) -> bool {
        Arc::strong_count(&self.backlog) < 4
    }

    pub fn is_empty(&self) -> bool {
        self.steps == 0
    }

    pub fn finish(self) -> Result<PathBuf> {
        let _ = self.frames.send((None, self.now(), self.backlog.clone()));
        drop(self.frames);
        match self.encoder.join() {
            Ok(outcome) => outcome.map_err(|error| unwritable(&self.path, error)).map(|()| self.path),
            Err(_) => Err(unwritable(&self.path, "the encoder failed")),
        }
    }
}

/// A frame of only the pixels that differ from `before`, in their exact colours if those are few enough.
fn changes(before: Option<&Frame>, now: &Frame) -> gif::Frame<'static> {
    const CLEAR: u8 = 255;
    let changed = |at: usize| {
        Some(now.pixels[at]).filter(|&pixel| before.is_none_or(|before| before.pixels[at] != pixel))
    };
    let first = (0..now.pixels.len()).find(|&at| changed(at).is_some());
    let last = (0..now.pixels.len()).rfind(|&at| changed(at).is_some());
    let rows = first.unwrap_or(0) / now.width..last.unwrap_or(0) / now.width + 1;
    let pixels = || (rows.start * now.width..rows.end * now.width).map(changed);

    let mut counts: Table<u32, u32> = Table::default();
    pixels().flatten().for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    let palette = palette(counts.iter().map(|(&color, &count)| (color, count)).collect(), CLEAR.into());
    let distance = |a: u32, b: u32| {
        [0, 8, 16]
            .map(|shift| ((a >> shift) as u8).abs_diff((b >> shift) as u8))
            .iter()
            .map(|&gap| u32::from(gap).pow(2))
            .sum::<u32>()
    };
    for (&color, index) in &mut counts {
        *index = (0..palette.len()).min_by_key(|&index| distance(color, palette[index])).unwrap_or(0) as u32;
    }
    let mut table: Vec<u8> =
        palette.iter().flat_map(|color| [(color >> 16) as u8, (color >> 8) as u8, *color as u8]).collect();
    table.resize(256 * 3, 0);
    gif::Frame {
        top: rows.start as u16,
        width: now.width as u16,
        height: rows.len() as u16,
        transparent: Some(CLEAR),
        palette: Some(table),
        buffer: pixels()
            .map(|pixel| pixel.map_or(CLEAR, |pixel| counts[&pixel] as u8))
            .collect::<Vec<u8>>()
            .into(),
        ..gif::Frame::default()
    }
}

/// Groups colours ever more coarsely until they fit, and keeps the commonest of each group exactly.
fn palette(mut colors: Vec<(u32, u32)>, most: usize) -> Vec<u32> {
    for dropped_bits in 1..8 {
        if colors.len() > most {
            let group = |color: u32| color & ((0xff << dropped_bits & 0xff) * 0x01_0101);
            colors.sort_unstable_by_key(|&(color, count)| (group(color), std::cmp::Reverse(count), color));
            colors.dedup_by_key(|&mut (color, _)| group(color));
        }
    }
    colors.sort_unstable();
    colors.into_iter().map(|(color, _)| color).collect()
}
