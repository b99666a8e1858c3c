//! The command line.

mod bench;
mod dap;
mod export;
mod lsp;
mod monkey;
mod new;
mod run;
mod show;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use clap::{Parser, Subcommand};

pub use run::command_line;

use self::run::RunFlags;
use crate::fault::{Fault, Result, fail};
use crate::platform::{
    Embedding, GameSource, Signals, bundled_examples, bundled_games, prepare_terminal, print_to_stdout,
    report_to_stderr, shown_path, with_script_stack,
};
use crate::script::{Game, Settings};
use crate::testing::Suite;

/// What plays when no command is given.
const FIRST_GAME: &str = "startrooper";

#[derive(Parser)]
#[command(
    name = "rhaster",
    version,
    about = "A retro 2D game engine that can reload, rewind, replay and test any game"
)]
#[command(
    after_help = "With no command it plays StarTrooper. GAME is a folder, a game.toml, one .rhai file or a bundled name.

Examples:
  rhaster run dodger
  rhaster new mygame
  rhaster run mygame"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play a game, in a window or without
    #[command(after_help = "Examples:
  rhaster run dodger --scale 1
  rhaster run startrooper --scene play --record round.input
  rhaster run startrooper --headless --steps 600 --screenshot shot.png

In the window: F1 inspector, F2 colliders, F3 timings, F5 restart, F6 pause, F7 and F8 step back and
forward, F9 GIF, F10 keep as a test, F11 fullscreen, F12 screenshot.")]
    Run {
        /// A folder, a game.toml, one .rhai file or a bundled name
        game: PathBuf,
        #[command(flatten)]
        flags: RunFlags,
    },
    /// List the bundled games and examples
    #[command(after_help = "Example:\n  rhaster list")]
    List,
    /// Print a script of the library, or a page of the manual
    #[command(after_help = "Examples:\n  rhaster show\n  rhaster show ui\n  rhaster show scripting")]
    Show {
        /// With none, all are listed
        name: Option<String>,
    },
    /// Make a small game to start from
    #[command(after_help = "Examples:\n  rhaster new mygame\n  rhaster new mytrooper --from startrooper")]
    New {
        /// Where to put it. Nothing that is there is overwritten
        dir: PathBuf,
        /// Copy this game in place of the starter
        #[arg(long, value_name = "GAME")]
        from: Option<PathBuf>,
    },
    /// Find mistakes in a game without running it
    #[command(after_help = "Example:\n  rhaster check startrooper")]
    Check {
        /// A folder, a game.toml, one .rhai file or a bundled name
        game: PathBuf,
    },
    /// Run a game's tests
    #[command(
        after_help = "Examples:\n  rhaster test startrooper\n  rhaster test startrooper shot\n  rhaster test dodger --monkey --steps 2000"
    )]
    Test(test::TestFlags),
    /// Write a game as one program or one web page
    #[command(
        after_help = "Examples:\n  rhaster export dodger -o dodger-game\n  rhaster export dodger -o dodger.exe --runtime rhaster.exe\n  rhaster export dodger --web -o dodger.html\n  rhaster export dodger --web -o dodger.zip"
    )]
    Export(export::ExportFlags),
    /// Time the engine on standard scenes
    #[command(after_help = "Examples:\n  rhaster bench\n  rhaster bench blit_key collide --json")]
    Bench(bench::BenchFlags),
    /// Serve an editor by the Language Server Protocol, on standard input and output
    #[command(
        after_help = "Example, for Neovim:\n  vim.lsp.start({ name = \"rhaster\", cmd = { \"rhaster\", \"lsp\" } })"
    )]
    Lsp,
    /// Debug a game from an editor, by the Debug Adapter Protocol, on standard input and output
    #[command(
        after_help = "An editor starts it, and launches with {\"game\": PATH}.\n\nExample:\n  rhaster show debugging"
    )]
    Dap,
}

/// The command line of a game that `export` wrote.
#[derive(Parser)]
#[command(
    version,
    about = "A game made with Rhaster",
    after_help = "In the window: F9 GIF, F11 fullscreen, F12 screenshot."
)]
struct Exported {
    /// Print the licences of the game, the engine and its libraries
    #[arg(long)]
    licences: bool,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn main(embedding: &Embedding) -> ExitCode {
    crate::fault::silence_guarded_panics();
    prepare_terminal();
    let outcome = match GameSource::attached() {
        Some(source) => match Exported::parse() {
            Exported { licences: true, .. } => source.project().map(|project| {
                print_to_stdout(&export::licences(&project));
            }),
            Exported { flags, .. } => run::run(&source, flags, &[], embedding),
        },
        None => run_command(
            Cli::parse()
                .command
                .unwrap_or(CliCommand::Run { game: FIRST_GAME.into(), flags: RunFlags::default() }),
            embedding,
        ),
    };
    outcome.inspect_err(report_to_stderr).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run_command(command: CliCommand, embedding: &Embedding) -> Result<()> {
    let settings = || embedding.settings(Signals::start());
    match command {
        CliCommand::Run { game, flags } => {
            run::run(&GameSource::find(&game)?, flags, &["run", &shown_path(&game)], embedding)
        }
        CliCommand::List => list(),
        CliCommand::Show { name } => show::show(name.as_deref()),
        CliCommand::New { dir, from } => new::create(&dir, from.as_deref()),
        CliCommand::Check { game } => with_script_stack(|| check(&GameSource::find(&game)?, &settings())),
        CliCommand::Test(flags) => with_script_stack(|| test::run(&flags, settings())),
        CliCommand::Export(flags) => with_script_stack(|| export::export(&flags, &settings())),
        CliCommand::Bench(flags) => with_script_stack(|| bench::run(flags, embedding)),
        CliCommand::Lsp => with_script_stack(|| lsp::serve(settings())),
        CliCommand::Dap => dap::serve(embedding),
    }
}

fn list() -> Result<()> {
    // The comment on the first line says what it is.
    let describe = |(name, bytes): (&str, &[u8])| {
        let text = String::from_utf8_lossy(bytes);
        let comment =
            text.lines().next().and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
        print_to_stdout(format!("{name:<12} {}", comment.unwrap_or("")).trim_end());
    };
    bundled_games().for_each(describe);
    print_to_stdout("\nExamples, of one script each:");
    bundled_examples().for_each(describe);
    Ok(())
}

fn check(source: &GameSource, settings: &Settings) -> Result<()> {
    let suite = Suite::load(&source.project()?, settings)?;
    let warnings = report_findings(&suite.game)?;
    print_to_stdout(&if warnings == 0 {
        "no problems found".into()
    } else {
        format!("no errors, and {}", counted(warnings, "warning"))
    });
    Ok(())
}

/// Returns the number of warnings, if there are no errors.
fn report_findings(game: &Rc<Game>) -> Result<usize> {
    let findings: Vec<Fault> = crate::check::check(game);
    findings.iter().for_each(report_to_stderr);
    match findings.iter().filter(|finding| !finding.is_warning).count() {
        0 => Ok(findings.len()),
        errors => fail!("{} found", counted(errors, "error")),
    }
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
