//! What F9, F10 and F12 keep. Each returns a line that says where.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::disk::write_file;
use super::gif::GifWriter;
use crate::fault::{Fault, Result};
use crate::platform::save_format::slug;
use crate::raster::{Canvas, Painter};
use crate::replay::{Playback, Timeline};
use crate::script::Game;
use crate::step;
use crate::testing::{self, Snapshot, encode_png};

/// The first of `stem-1.ending`, `stem-2.ending` and so on that is free.
fn free_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    (1..)
        .map(|number| folder.join(format!("{stem}-{number}.{ending}")))
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

pub fn screenshot(game: &Game, picture: &Canvas) -> Result<String> {
    let path = free_path(Path::new(""), &slug(game.title()), "png");
    write_file(&path, &encode_png(picture)?).map(|()| format!("saved {}", path.display()))
}

/// The expected ending comes from playing the run afresh, so it holds even after reloads.
pub fn keep_as_test(timeline: &Timeline, folder: Option<&Path>) -> Result<String> {
    let folder = folder.ok_or_else(|| {
        Fault::new("a built-in game cannot keep tests")
            .help("copy it first, with `rhaster new DIR --from GAME`")
    })?;
    let game: &Rc<Game> = &timeline.latest;
    let recording = timeline.replay(timeline.step());
    let snapshot = Snapshot::take(&mut testing::play(game, &recording).map_err(|(_, fault)| fault)?)?;
    let path = free_path(&folder.join(testing::FOLDER), "run", "input");
    write_snapshot(&path, &snapshot)?;
    write_file(&path, recording.to_string().as_bytes())?;
    let is_as_seen = snapshot.state == step::dump(&timeline.host);
    Ok(format!(
        "saved {}{}",
        path.display(),
        if is_as_seen { "" } else { " (played from its start with today's code, it ends differently)" }
    ))
}

/// Writes the expected ending beside the input file `input`.
pub fn write_snapshot(input: &Path, snapshot: &Snapshot) -> Result<()> {
    write_file(&input.with_extension("json"), format!("{:#}\n", snapshot.state).as_bytes())?;
    write_file(&input.with_extension("png"), &encode_png(&snapshot.picture)?)
}

/// The last ten seconds, played again into a GIF a few steps at a time.
pub struct Clip {
    playback: Playback,
    first_step: u64,
    writer: GifWriter,
    painter: Painter,
}

impl Clip {
    pub fn start(timeline: &Timeline) -> Result<Self> {
        let game = &timeline.latest;
        let manifest = &timeline.latest.manifest;
        let first_step = timeline.step().saturating_sub(10 * u64::from(manifest.fps));
        let writer = GifWriter::create(
            &free_path(Path::new(""), &slug(game.title()), "gif"),
            manifest.size,
            manifest.fps,
        )?;
        Ok(Self { playback: timeline.past(first_step), first_step, writer, painter: Painter::default() })
    }

    /// Does as much as the encoder has room for, up to a few steps. Returns false at the end.
    pub fn advance(&mut self) -> bool {
        (0..4).all(|_| !self.writer.has_room() || self.step())
    }

    pub fn step(&mut self) -> bool {
        let has_stepped = self.playback.advance();
        let host = &mut self.playback.host;
        if has_stepped && host.world.step > self.first_step {
            self.writer.add_step(|| {
                let mut canvas = Canvas::default();
                let _ = step::draw(host);
                self.painter.paint(&host.draw_list, &mut canvas);
                canvas
            });
        }
        has_stepped
    }

    /// The encoder is waited for on another thread.
    pub fn finish(self) -> std::thread::JoinHandle<Result<String>> {
        let writer = self.writer;
        std::thread::spawn(move || writer.finish().map(|path| format!("saved {}", path.display())))
    }
}
