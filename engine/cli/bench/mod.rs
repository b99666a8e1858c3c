//! `rhaster bench`. `docs/performance.md` describes the scenes and the method.

mod costs;
mod effects;
mod geometry;
mod music;
mod scripted;
mod waiting;

use std::path::PathBuf;

use clap::Args;
use cpu_time::ProcessTime;
use serde_json::{Value as Json, json};

use crate::fault::{Fault, Result};
use crate::platform::{Embedding, GameSource, MemoryCounter, print_to_stdout};
use crate::script::{Project, Settings};

#[derive(Args)]
pub struct BenchFlags {
    /// Scenes to run [default: the eight standard ones]
    #[arg(value_name = "SCENE")]
    scenes: Vec<String>,
    /// Run every scene and every measure of cost
    #[arg(long, conflicts_with = "scenes")]
    all: bool,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
    /// How long to time each for
    #[arg(long, value_name = "S", default_value_t = 0.2)]
    seconds: f64,
    /// The game that `rewind`, `reloads`, `steady` and `hour` play
    #[arg(long, default_value = super::FIRST_GAME)]
    game: PathBuf,
    #[arg(skip)]
    embedding: Embedding,
}

/// The benchmark's own generator, which the peers share.
struct Lehmer(u64);

impl Lehmer {
    fn new() -> Self {
        Self(1)
    }

    fn below(&mut self, end: u64) -> f64 {
        self.0 = self.0 * 48_271 % 2_147_483_647;
        (self.0 % end) as f64
    }
}

/// In milliseconds of CPU time.
fn time_once(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let before = ProcessTime::now();
    work().map(|()| before.elapsed().as_secs_f64() * 1000.0)
}

/// The time of each run of `frame`, fastest first.
fn time(seconds: f64, mut frame: impl FnMut() -> Result<()>) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    let started = ProcessTime::now();
    while times.len() < 3 || started.elapsed().as_secs_f64() < seconds {
        times.push(time_once(&mut frame)?);
    }
    times.sort_by(f64::total_cmp);
    Ok(times)
}

/// Runs three frames, takes the checksum, and then times more.
fn measure<State>(
    flags: &BenchFlags,
    mut state: State,
    mut frame: impl FnMut(&mut State) -> Result<()>,
    checksum: impl FnOnce(&State) -> u64,
) -> Result<Json> {
    (0..3).try_for_each(|_| frame(&mut state))?;
    let checksum = checksum(&state);
    let times = time(flags.seconds, || frame(std::hint::black_box(&mut state)))?;
    let fastest = rounded(times[0]);
    let median = rounded(times[times.len() / 2]);
    Ok(json!({ "ms_per_frame": fastest, "median_ms": median, "frames": times.len(), "checksum": checksum }))
}

fn rounded(figure: f64) -> f64 {
    (figure * 10_000.0).round() / 10_000.0
}

type Scene = (&'static str, fn(&BenchFlags) -> Result<Json>);

const STANDARD: [Scene; 8] = [
    ("clear", geometry::clear),
    ("blit_key", |flags| geometry::blit(flags, geometry::disc(32))),
    ("blit_alpha", |flags| geometry::blit(flags, geometry::soft_disc())),
    ("blit_rotated", geometry::blit_rotated),
    ("collide", geometry::collide),
    ("mask", geometry::mask),
    ("bunnymark", |flags| scripted::played(flags, &scripted::bunnies(10_000)?)),
    ("bunnymark_update", scripted::bunnymark_update),
];

const FURTHER: [Scene; 22] = [
    ("blit_add", effects::blit_add),
    ("blit_multiply", effects::blit_multiply),
    ("floor", effects::floor),
    ("plasma_pixels", effects::plasma_pixels),
    ("recolor", effects::recolor),
    ("lights", effects::lights),
    ("state_machine", |flags| scripted::lone(flags, include_str!("state_machine.rhai"), 1000)),
    ("flood_fill", |flags| scripted::lone(flags, include_str!("flood_fill.rhai"), 1)),
    ("array_sort", |flags| scripted::lone(flags, include_str!("array_sort.rhai"), 1)),
    ("collide_step", scripted::collide_step),
    ("waiting", waiting::waiting),
    ("waking", waiting::waking),
    ("music", music::music),
    ("upscale", geometry::upscale),
    ("broad_phase", geometry::broad_phase),
    ("long_field", costs::long_field),
    ("growth", costs::growth),
    ("history", costs::history),
    ("rewind", costs::rewind),
    ("reloads", costs::reloads),
    ("steady", costs::steady),
    ("hour", costs::hour),
];

impl BenchFlags {
    fn settings(&self) -> Settings {
        Settings { registered: self.embedding.functions.clone(), ..Settings::default() }
    }

    fn memory(&self) -> Result<MemoryCounter> {
        self.embedding.memory.ok_or_else(|| {
            Fault::new("this program does not count its memory").help("run this scene with plain `rhaster`")
        })
    }

    fn project(&self) -> Result<Project> {
        GameSource::find(&self.game)?.project()
    }
}

pub fn run(flags: BenchFlags, embedding: &Embedding) -> Result<()> {
    let flags = &BenchFlags { embedding: embedding.clone(), ..flags };
    let known = || STANDARD.iter().chain(&FURTHER);
    let named = |name: &String| {
        let scene = known().find(|(known, _)| known == name);
        scene.ok_or_else(|| Fault::unknown("scene", name, known().map(|(name, _)| name)))
    };
    let chosen: Vec<&Scene> = match &flags.scenes[..] {
        [] if flags.all => known().collect(),
        [] => STANDARD.iter().collect(),
        names => names.iter().map(named).collect::<Result<_>>()?,
    };
    for (name, scene) in chosen {
        let Json::Object(figures) = scene(flags)? else { continue };
        let line = if flags.json {
            let head = [("scene".into(), json!(name)), ("peer".into(), json!("rhaster"))];
            Json::Object(head.into_iter().chain(figures).collect()).to_string()
        } else {
            let figures = figures.iter().map(|(name, figure)| format!("{name} {figure}"));
            format!("{name:<18}{}", Vec::from_iter(figures).join("   "))
        };
        if !print_to_stdout(&line) {
            break;
        }
    }
    Ok(())
}
