//! What F9, F10 and F12 keep. Each returns a line that says where.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::disk::write_file;
use super::gif::GifWriter;
use crate::fault::{Fault, Result};
use crate::platform::save_format::slug;
use crate::raster::{Frame, Painter};
use crate::replay::{Playback, Recording, Timeline};
use crate::script::{Game, Host};
use crate::session::{Capture, Session};
use crate::step;
use crate::testing::{self, Snapshot, encode_png};

/// The work that captures may do between two frames, beyond the step that they are in.
const WORK_A_POLL: Duration = Duration::from_millis(6);

/// The captures that are under way.
#[derive(Default)]
pub struct Captures {
    clip: Option<Clip>,
    test: Option<KeptTest>,
    encoding: Vec<JoinHandle<Result<String>>>,
}

impl Captures {
    /// `folder` is the game's. There is no outcome if it has only begun, or there is nothing to capture now.
    pub fn start(
        &mut self,
        capture: Capture,
        session: &mut Session,
        folder: Option<&Path>,
    ) -> Option<Result<String>> {
        let picture = session.picture();
        let timeline = session.timeline()?;
        let begun = match capture {
            Capture::Clip if self.clip.is_none() => Clip::start(timeline).map(|clip| self.clip = Some(clip)),
            Capture::Test if self.test.is_none() => {
                KeptTest::start(timeline, folder).map(|test| self.test = Some(test))
            }
            Capture::Clip | Capture::Test => Ok(()),
            Capture::Screenshot => return Some(screenshot(&timeline.latest, &picture)),
        };
        begun.err().map(Err)
    }

    pub fn time_to_next_poll(&self) -> Option<Duration> {
        match self {
            Self { test: Some(_), .. } => Some(Duration::ZERO),
            Self { clip: Some(_), .. } => Some(Duration::from_millis(8)),
            _ => (!self.encoding.is_empty()).then_some(Duration::from_millis(100)),
        }
    }

    /// A line that says how far they have got.
    pub fn progress(&self) -> Option<String> {
        let percent = |done: u64, all: u64| 100 * done / all.max(1);
        let test = self.test.as_ref().map(|test| {
            format!("keeping the run as a test: {}%", percent(test.host.world.step, test.recording.length()))
        });
        let clip = self.clip.as_ref().map(|clip| {
            let done = clip.playback.host.world.step.saturating_sub(clip.steps.start);
            format!("saving the last ten seconds: {}%", percent(done, clip.steps.end - clip.steps.start))
        });
        test.or(clip)
    }

    /// Does a little more, and returns the outcomes of those that have finished.
    pub fn poll(&mut self) -> Vec<Result<String>> {
        let deadline = Instant::now() + WORK_A_POLL;
        if let Some(clip) = self.clip.take_if(|clip| !clip.advance(deadline)) {
            self.encoding.push(clip.finish());
        }
        let kept = self.test.as_mut().and_then(|test| test.advance(deadline));
        self.test.take_if(|_| kept.is_some());
        self.encoding
            .extract_if(.., |thread| thread.is_finished())
            .flat_map(JoinHandle::join)
            .chain(kept)
            .collect()
    }

    /// Waits for them all.
    pub fn finish(mut self) -> Vec<Result<String>> {
        let kept = self.test.map(|mut test| {
            loop {
                if let Some(outcome) = test.advance(Instant::now()) {
                    break outcome;
                }
            }
        });
        if let Some(mut clip) = self.clip {
            while clip.step() {}
            self.encoding.push(clip.finish());
        }
        self.encoding.into_iter().flat_map(JoinHandle::join).chain(kept).collect()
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
    write_file(&path, &encode_png(picture)?).map(|()| format!("saved {}", super::shown_path(&path)))
}

/// A run on its way to being a test. The snapshot comes from playing it afresh, so it holds even after reloads.
struct KeptTest {
    recording: Recording,
    host: Host,
    /// The ending that the user saw.
    seen: Host,
    folder: PathBuf,
}

impl KeptTest {
    fn start(timeline: &Timeline, folder: Option<&Path>) -> Result<Self> {
        let folder = folder.ok_or_else(|| {
            Fault::new("a built-in game cannot keep tests")
                .help("copy it first, with `rhaster new DIR --from GAME`")
        })?;
        let recording = timeline.replay(timeline.step());
        Ok(Self {
            host: step::start(&timeline.latest, &recording.start())?,
            seen: Host::new(timeline.host.game.clone(), timeline.host.world.clone()),
            folder: folder
                .join(testing::own_folder(&timeline.latest.project).as_deref().unwrap_or(testing::FOLDER)),
            recording,
        })
    }

    /// Plays at least a step. There is an outcome at the end.
    fn advance(&mut self, deadline: Instant) -> Option<Result<String>> {
        while let step = self.host.world.step
            && step < self.recording.length()
        {
            self.host.outbox.clear();
            if let Err(fault) = step::advance_and_draw(&mut self.host, self.recording.events_at(step)) {
                return Some(Err(fault));
            }
            if Instant::now() >= deadline {
                return None;
            }
        }
        Some(self.write())
    }

    fn write(&mut self) -> Result<String> {
        let snapshot = Snapshot::take(&mut self.host)?;
        let path = free_path(&self.folder, "run", "input");
        write_snapshot(&path, &snapshot)?;
        write_file(&path, self.recording.to_string().as_bytes())?;
        let is_as_seen = step::check_dumpable(&self.seen).is_ok() && snapshot.state == step::dump(&self.seen);
        Ok(format!(
            "saved {}{}",
            super::shown_path(&path),
            if is_as_seen { "" } else { " (played from its start with today's code, it ends differently)" }
        ))
    }
}

/// Writes the snapshot beside the input file `input`.
pub fn write_snapshot(input: &Path, snapshot: &Snapshot) -> Result<()> {
    write_file(&input.with_extension("json"), format!("{:#}\n", snapshot.state).as_bytes())?;
    write_file(&input.with_extension("png"), &encode_png(&snapshot.picture)?)
}

/// The last ten seconds, played again into a GIF a few steps at a time.
struct Clip {
    playback: Playback,
    steps: Range<u64>,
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
        Ok(Self {
            playback: timeline.past(first_step),
            steps: first_step..timeline.step(),
            writer,
            painter: Painter::default(),
        })
    }

    /// Does as much as the encoder has room for, until the deadline. Returns false at the end.
    fn advance(&mut self, deadline: Instant) -> bool {
        while self.writer.has_room() && Instant::now() < deadline {
            if !self.step() {
                return false;
            }
        }
        true
    }

    fn step(&mut self) -> bool {
        let has_stepped = self.playback.advance();
        let host = &mut self.playback.host;
        if has_stepped && host.world.step > self.steps.start {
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
        std::thread::spawn(move || writer.finish().map(|path| format!("saved {}", super::shown_path(&path))))
    }
}
