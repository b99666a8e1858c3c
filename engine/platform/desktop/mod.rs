//! Linux, Windows and macOS.

mod attachment;
mod capture;
mod dap;
mod disk;
mod embedding;
mod gamepads;
mod gif;
mod headless;
mod icon;
mod locate;
mod outputs;
mod run;
mod saves;
mod speaker;
mod terminal;
mod watchdog;
mod watcher;
mod window;

pub use attachment::{SECTION, TRAILER_MARK};
pub use capture::write_snapshot;
pub use dap::{Client, Connection, Launch, debug_headless};
pub use disk::{BUNDLED, bundled_files, replace_file, shown_path, write_file, write_new_file};
pub use embedding::{Embedding, MemoryCounter};
pub use headless::run_headless;
pub use icon::Icon;
pub use locate::{GameSource, bundled_examples, bundled_games};
pub use outputs::{Outputs, keep_replay};
pub use run::{Run, RunOptions};
pub use terminal::{prepare_terminal, print_to_stderr, print_to_stdout, report_to_stderr, show_progress};
pub use watchdog::{Signals, no_thread, script_thread, with_script_stack};
pub use window::run_in_window;
