//! `rhaster export`.

mod contents;
mod macos;
mod page;
mod runtime;
mod touch;
mod windows;

use std::path::{Path, PathBuf};

use clap::Args;

pub use contents::licences;

use self::runtime::{Runtime, System};
use crate::fault::{Fault, Result};
use crate::platform::save_format::slug;
use crate::platform::{GameSource, archive, print_to_stderr, print_to_stdout, replace_file, shown_path};
use crate::script::{Game, Project, Settings};

#[derive(Args)]
pub struct ExportFlags {
    /// A folder, a game.toml, one .rhai file or a bundled name
    game: PathBuf,
    /// The file to write. One that ends in .exe is for Windows. With --web, .zip gets what itch.io takes
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// Write a web page in place of a program
    #[arg(long)]
    web: bool,
    /// A rhaster built for another system; or windows, macos or linux, for the one beside this program
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

impl ExportFlags {
    fn ends_in(&self, ending: &str) -> bool {
        self.output.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    /// The one that the flags ask for, if the file's name suits it.
    fn choose_runtime(&self, settings: &Settings) -> Result<Runtime> {
        let named = self.runtime.as_deref();
        let has_own_functions = !settings.registered.is_empty();
        let find = |system| Runtime::find(system, has_own_functions);
        let refusal = |message: String, help: &str| {
            Err(Fault::new(message).help(help).in_file(&shown_path(&self.output)))
        };
        if self.web && has_own_functions {
            return Err(Fault::new("a page cannot carry this program's Rust functions")
                .help("export a program, or export the page with plain `rhaster` if the game calls none"));
        }
        if !self.web && ["html", "htm", "zip"].iter().any(|ending| self.ends_in(ending)) {
            return refusal(
                "this name is for a web page".into(),
                "add --web, or choose another name for a program",
            );
        }
        if self.web && self.ends_in("exe") {
            return refusal(
                "this name is for a Windows program".into(),
                "leave out --web, or end it in .html or .zip",
            );
        }
        let runtime = match named {
            Some(name) if let Some(system) = System::named(name) => find(system)?,
            Some(path) => Runtime::read(path)?,
            None if self.web => find(System::Web)?,
            None if self.ends_in("exe") => find(System::Windows)?,
            None => find(System::OWN)?,
        };
        let message = format!("the runtime is for {}", runtime.system);
        match runtime.system {
            System::Web if !self.web => refusal(message, "add --web"),
            System::Web => Ok(runtime),
            _ if self.web => refusal(message, "leave out --web, or name a rhaster.wasm"),
            System::MacOs | System::Linux if self.ends_in("exe") => refusal(
                format!("{message}, and this name is for Windows"),
                "name a rhaster.exe, or leave out the .exe",
            ),
            _ => Ok(runtime),
        }
    }
}

pub fn export(flags: &ExportFlags, settings: &Settings) -> Result<()> {
    let project = GameSource::find(&flags.game)?.project()?;
    let game = Game::load(&project, settings, None)?;
    super::report_findings(&game)?;
    let runtime = flags.choose_runtime(settings)?;
    let files = contents::files_to_carry(&game)?;
    let packed = archive::pack(&project, &files);
    let mut path = flags.output.clone();
    let bytes = match runtime.system {
        System::Web => {
            let carried = Project { files: std::rc::Rc::new(files), ..project };
            let page = page::write(&game, &runtime.bytes, &packed, &licences(&carried));
            if flags.ends_in("zip") { page::zipped(&page)? } else { page.into_bytes() }
        }
        _ => runtime.with_game(&game, packed)?,
    };
    if runtime.system == System::Windows && !flags.ends_in("exe") {
        path.add_extension("exe");
    }
    replace_file(&path, &bytes, !flags.web)?;
    print_to_stdout(&format!("wrote {} ({:.1} MB)", shown_path(&path), bytes.len() as f64 / 1e6));
    advise(&game, runtime.system, &path);
    Ok(())
}

fn advise(game: &Game, system: System, path: &Path) {
    if game.manifest.id.is_none() {
        let cure = match &game.project.lone_script {
            Some(_) => "give the script a name of its own, or the game a game.toml with an `id`".into(),
            None => {
                format!("add a line such as id = \"yourname.{}\" to the top of game.toml", slug(game.title()))
            }
        };
        print_to_stderr(&format!(
            "note: every game that is called `{}` shares one save\n  help: {cure}",
            game.title()
        ));
    }
    if cfg!(windows) && matches!(system, System::Linux | System::MacOs) {
        let name = path.file_name().unwrap_or_default().display();
        print_to_stderr(&format!(
            "note: Windows cannot mark it as a program, so on {system} run `chmod +x {name}` first"
        ));
    }
}
