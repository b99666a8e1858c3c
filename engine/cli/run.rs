//! `rhaster run`.

use std::path::PathBuf;

use clap::Args;

use crate::fault::Result;
use crate::platform::{
    Embedding, GameSource, Outputs, Run, RunOptions, Signals, print_to_stderr, run_headless, run_in_window,
    shown_path, with_script_stack,
};

#[derive(Args, Default)]
pub struct RunFlags {
    /// Start in this scene
    #[arg(long, value_name = "S")]
    scene: Option<String>,
    /// Seed the random numbers [default: 0 when headless, else the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Window pixels to a game pixel [default: what fits the screen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    scale: Option<u8>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Leave the sound device alone
    #[arg(long)]
    mute: bool,
    /// Keep saves here [default: the system's place for them; in memory when headless]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// No window and no speaker, at full speed
    #[arg(long)]
    headless: bool,
    /// End after so many steps [default: when the game quits or, headless, the input file ends]
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// Play the events in this file
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write the run as a file for --input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write the last frame
    #[arg(long, value_name = "F.png")]
    screenshot: Option<PathBuf>,
    /// Write the whole run as an animation
    #[arg(long, value_name = "F.gif")]
    gif: Option<PathBuf>,
    /// Write the run's sound, 48 kHz stereo
    #[arg(long, value_name = "F.wav")]
    audio_out: Option<PathBuf>,
    /// Write the last state
    #[arg(long, value_name = "F.json")]
    dump: Option<PathBuf>,
    /// Run every script in Rhai's own interpreter
    #[arg(long)]
    no_compile: bool,
}

/// This program and `arguments`, as a shell would need them.
pub fn command_line(arguments: &[&str]) -> String {
    let program = std::env::args_os().next().map_or("rhaster".into(), |program| shown_path(program.as_ref()));
    let quoted = |word: &str| {
        let is_plain =
            word.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c) || (cfg!(windows) && c == '\\'));
        if is_plain {
            word.to_owned()
        } else if cfg!(windows) {
            format!("\"{word}\"")
        } else {
            format!("'{}'", word.replace('\'', "'\\''"))
        }
    };
    Vec::from_iter([program.as_str()].iter().chain(arguments).map(|word| quoted(word))).join(" ")
}

/// `arguments` are those that name the game, for messages that suggest a command.
pub fn run(source: &GameSource, flags: RunFlags, arguments: &[&str], embedding: &Embedding) -> Result<()> {
    let RunFlags {
        scene,
        seed,
        scale,
        fullscreen,
        mute,
        save_dir,
        headless,
        steps,
        input,
        record,
        screenshot,
        gif,
        audio_out,
        dump,
        no_compile,
    } = flags;
    let outputs = Outputs { record, screenshot, gif, audio: audio_out, dump };
    let options = RunOptions {
        scene,
        seed,
        steps,
        input,
        save_dir,
        scale: scale.map(usize::from),
        fullscreen,
        mute,
        no_compile,
        outputs,
    };
    let run = Run { source, options, embedding, signals: Signals::start(), command: command_line(arguments) };
    run.signals.catch_interrupts();
    if headless {
        if scale.is_some() {
            print_to_stderr("warning: --scale sizes only a window; pictures have the game's own size");
        }
        with_script_stack(|| run_headless(&run))
    } else {
        run_in_window(&run, None)
    }
}
