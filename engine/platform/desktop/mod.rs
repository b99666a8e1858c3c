//! Linux, Windows and macOS.

mod capture;
mod disk;
mod embedding;
mod gamepads;
mod gif;
mod headless;
mod locate;
mod outputs;
mod run;
mod saves;
mod screen;
mod speaker;
mod surface;
mod terminal;
mod watchdog;
mod watcher;
mod window;

pub use capture::write_snapshot;
pub use disk::{BUNDLED, read_file, replace_file, write_file, write_new_file};
pub use embedding::{Embedding, MemoryCounter};
pub use headless::run_headless;
pub use locate::{GameSource, attach_game, bundled_games};
pub use outputs::{Outputs, keep_replay};
pub use run::{Run, RunOptions};
pub use terminal::{print_to_stderr, print_to_stdout, report_to_stderr, show_progress};
pub use watchdog::{Signals, no_thread, script_thread, with_script_stack};
pub use window::run_in_window;
