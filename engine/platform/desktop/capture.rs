//! What F9, F10 and F12 keep. Each returns a line that says where.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::thread::JoinHandle;
use std::time::Duration;

use super::disk::write_file;
use super::gif::GifWriter;
use crate::fault::{Fault, Result};
use crate::platform::save_format::slug;
use crate::raster::{Frame, Painter};
use crate::replay::{Playback, Timeline};
use crate::script::Game;
use crate::session::{Capture, Session};
use crate::step;
use crate::testing::{self, Snapshot, encode_png};

/// The captures that are under way.
#[derive(Default)]
pub struct Captures {
    clip: Option<Clip>,
    encoding: Vec<JoinHandle<Result<String>>>,
}

impl Captures {
    /// `folder` is the game's. There is no outcome if there is nothing to capture now.
    pub fn start(
        &mut self,
        capture: Capture,
        session: &mut Session,
        folder: Option<&Path>,
    ) -> Option<Result<String>> {
        let picture = session.picture();
        let timeline = session.timeline()?;
        Some(match capture {
            Capture::Clip if self.clip.is_some() => return None,
            Capture::Clip => Clip::start(timeline).map(|clip| {
                self.clip = Some(clip);
                "saving the last ten seconds...".into()
            }),
            Capture::Test => keep_as_test(timeline, folder),
            Capture::Screenshot => screenshot(&timeline.latest, &picture),
        })
    }

    pub fn time_to_next_poll(&self) -> Option<Duration> {
        match self.clip {
            Some(_) => Some(Duration::from_millis(8)),
            None => (!self.encoding.is_empty()).then_some(Duration::from_millis(100)),
        }
    }

    /// Does a little more, and returns the outcomes of those that have finished.
    pub fn poll(&mut self) -> Vec<Result<String>> {
        if let Some(clip) = self.clip.take_if(|clip| !clip.advance()) {
            self.encoding.push(clip.finish());
        }
        self.encoding.extract_if(.., |thread| thread.is_finished()).flat_map(JoinHandle::join).collect()
    }

    /// Waits for them all.
    pub fn finish(mut self) -> Vec<Result<String>> {
        if let Some(mut clip) = self.clip {
            while clip.step() {}
            self.encoding.push(clip.finish());
        }
        self.encoding.into_iter().flat_map(JoinHandle::join).collect()
    }
}

/// The first of `stem-1.ending`, `stem-2.ending` and so on that is free.
fn free_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    (1..)
        .map(|number| folder.join(format!("{stem}-{number}.{ending}")))
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}

fn screenshot(game: &Game, picture: &Frame) -> Result<String> {
    let path = free_path(Path::new(""), &slug(game.title()), "png");
    write_file(&path, &encode_png(picture)?).map(|()| format!("saved {}", path.display()))
}

/// The snapshot comes from playing the run afresh, so it holds even after reloads.
fn keep_as_test(timeline: &Timeline, folder: Option<&Path>) -> Result<String> {
    let folder = folder.ok_or_else(|| {
        Fault::new("a built-in game cannot keep tests")
            .help("copy it first, with `rhaster new DIR --from GAME`")
    })?;
    let game: &Rc<Game> = &timeline.latest;
    let recording = timeline.replay(timeline.step());
    let snapshot = Snapshot::take(&mut recording.play(game).map_err(|(_, fault)| fault)?)?;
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

/// Writes the snapshot beside the input file `input`.
pub fn write_snapshot(input: &Path, snapshot: &Snapshot) -> Result<()> {
    write_file(&input.with_extension("json"), format!("{:#}\n", snapshot.state).as_bytes())?;
    write_file(&input.with_extension("png"), &encode_png(&snapshot.picture)?)
}

/// The last ten seconds, played again into a GIF a few steps at a time.
struct Clip {
    playback: Playback,
    first_step: u64,
    writer: GifWriter,
    painter: Painter,
}

impl Clip {
    fn start(timeline: &Timeline) -> Result<Self> {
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
    fn advance(&mut self) -> bool {
        (0..4).all(|_| !self.writer.has_room() || self.step())
    }

    fn step(&mut self) -> bool {
        let has_stepped = self.playback.advance();
        let host = &mut self.playback.host;
        if has_stepped && host.world.step > self.first_step {
            self.writer.add_step(|| {
                let mut frame = Frame::default();
                let _ = step::draw(host);
                self.painter.paint(&host.draw_list, &mut frame);
                frame
            });
        }
        has_stepped
    }

    /// The encoder is waited for on another thread.
    fn finish(self) -> JoinHandle<Result<String>> {
        let writer = self.writer;
        std::thread::spawn(move || writer.finish().map(|path| format!("saved {}", path.display())))
    }
}
