//! The files that a run is asked to leave behind.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{create_file, shown_path, unwritable, write_file};
use super::gif::GifWriter;
use super::report_to_stderr;
use crate::audio::SAMPLE_RATE;
use crate::fault::{Fault, Result};
use crate::platform::save_format::slug;
use crate::replay::{Recording, Soundtrack};
use crate::script::{Game, Host};
use crate::session::{Command, Session};
use crate::step;
use crate::testing::encode_png;

#[derive(Clone, Default)]
pub struct Outputs {
    pub record: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub audio: Option<PathBuf>,
    pub dump: Option<PathBuf>,
}

impl Outputs {
    pub(super) fn start_gif(&self, game: &Game) -> Result<Option<GifWriter>> {
        self.gif
            .as_ref()
            .map(|path| GifWriter::create(path, game.manifest.size, game.manifest.fps))
            .transpose()
    }

    /// Writes a run as it ended. One file that cannot be written does not stop the others.
    pub(super) fn write(&self, session: &mut Session, gif: Option<GifWriter>) -> Result<()> {
        if self.screenshot.is_some() || self.dump.is_some() || gif.as_ref().is_some_and(GifWriter::is_empty) {
            session.run_command(Command::UndoFailedStep);
        }
        let picture =
            if self.screenshot.is_some() || gif.is_some() { session.picture() } else { Arc::default() };
        let Some(timeline) = session.timeline() else { return Ok(()) };
        let write_replay = |path: &Path| {
            if timeline.is_mixed() {
                report_to_stderr(
                    &Fault::new("files were reloaded during this run, so its replay may go differently")
                        .warning(),
                );
            }
            write_file(path, session.replay().unwrap_or_default().to_string().as_bytes())
        };
        let finish_gif = |mut gif: GifWriter| {
            if gif.is_empty() {
                gif.add_step(|| (*picture).clone());
            }
            gif.finish().map(drop)
        };
        let outcomes = [
            self.record.as_deref().map(write_replay),
            self.screenshot.as_ref().map(|path| write_file(path, &encode_png(&picture)?)),
            self.dump.as_ref().map(|path| write_dump(path, &timeline.host)),
            self.audio
                .as_ref()
                .zip(timeline.soundtrack.as_ref())
                .map(|(path, soundtrack)| write_audio(path, soundtrack, &timeline.host)),
            gif.map(finish_gif),
        ];
        outcomes.into_iter().flatten().collect()
    }
}

/// An entity to a line.
fn write_dump(path: &Path, host: &Host) -> Result<()> {
    step::check_dumpable(host).map_err(|fault| fault.in_file(&shown_path(path)))?;
    let mut file = BufWriter::new(create_file(path)?);
    let mut write = || {
        let head = step::dump_head(host).to_string();
        write!(file, "{},\"entities\":[", &head[..head.len() - 1])?;
        step::dump_entities(host)
            .enumerate()
            .try_for_each(|(index, entity)| write!(file, "{}\n{entity}", if index > 0 { "," } else { "" }))?;
        writeln!(file, "\n]}}").and_then(|()| file.flush())
    };
    write().map_err(|error| unwritable(path, error))
}

fn write_audio(path: &Path, soundtrack: &Soundtrack, host: &Host) -> Result<()> {
    let steps = host.world.step;
    let fps = host.game.manifest.fps;
    if steps / u64::from(fps) > 6 * 3600 {
        return Err(unwritable(path, "a WAV file cannot hold more than six hours"));
    }
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let file = BufWriter::new(create_file(path)?);
    let write = || {
        let mut writer = hound::WavWriter::new(file, spec)?;
        soundtrack.mix(steps, fps, |frames| {
            frames
                .as_flattened()
                .iter()
                .try_for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16))
        })?;
        writer.finalize()
    };
    write().map_err(|error| unwritable(path, error))
}

/// Writes a sealed recording that leads to a fault, and returns a line that says where and how to use it.
pub fn keep_replay(recording: &Recording, game: &Game, game_argument: &str) -> String {
    let prefix = format!("rhaster-{}-", slug(game.title()));
    let kept = tempfile::Builder::new().prefix(&prefix).suffix(".input").tempfile().and_then(|mut file| {
        file.write_all(recording.to_string().as_bytes())?;
        file.keep().map_err(|failed| failed.error)
    });
    match kept {
        Ok((_, path)) => format!("to see it again: {game_argument} --input {}", shown_path(&path)),
        Err(error) => format!("a replay of it could not be written: {error}"),
    }
}
