//! The build of Rhaster that an export is made from: finding it, and knowing that it is one.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{macos, windows};
use crate::fault::{Fault, Result, guarded};
use crate::platform::archive::RUNTIME_STAMP;
use crate::platform::{TRAILER_MARK, print_to_stderr, report_to_stderr, shown_path};
use crate::script::Game;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Linux,
    Windows,
    MacOs,
    Web,
}

impl System {
    pub const OWN: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// A file of that name comes first.
    pub fn named(name: &Path) -> Option<Self> {
        let is_named =
            |system: &Self| name.as_os_str().eq_ignore_ascii_case(system.to_string()) && !name.is_file();
        [Self::Linux, Self::Windows, Self::MacOs].into_iter().find(is_named)
    }

    fn of_file(path: &Path) -> Option<Self> {
        let mut start = [0; 4];
        std::fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
        match &start {
            b"\x7fELF" => Some(Self::Linux),
            [b'M', b'Z', ..] => Some(Self::Windows),
            b"\xcf\xfa\xed\xfe" => Some(Self::MacOs),
            b"\0asm" => Some(Self::Web),
            _ => None,
        }
    }

    /// What a release's download calls its runtime.
    fn file_name(self) -> &'static str {
        match self {
            Self::Linux => "rhaster-linux",
            Self::Windows => "rhaster.exe",
            Self::MacOs => "rhaster-macos",
            Self::Web => "rhaster.wasm",
        }
    }

    fn how_to_get(self) -> String {
        let build = match self {
            Self::Web => {
                "run `rustup target add wasm32-unknown-unknown` and `cargo build-web` in Rhaster's source"
                    .into()
            }
            _ => format!("build it on {self} with `cargo build --release`"),
        };
        format!(
            "take {} from a download of Rhaster {VERSION}, or {build}; then put it beside this program, or name it \
             with --runtime",
            self.file_name()
        )
    }
}

impl fmt::Display for System {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Linux => "Linux",
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Web => "the web",
        })
    }
}

pub struct Runtime {
    pub system: System,
    pub bytes: Vec<u8>,
    label: String,
}

pub fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window[0] == part[0] && window == part)
}

impl Runtime {
    pub fn read(path: &Path) -> Result<Self> {
        let label = shown_path(path);
        let refusal = |message: &str, help: String| Err(Fault::new(message).help(help).in_file(&label));
        let Some(system) = path.is_file().then(|| System::of_file(path)).flatten() else {
            let message = if path.exists() { "this is not a runtime" } else { "there is no such runtime" };
            let help = "name a rhaster that was built for one system and processor, or the rhaster.wasm of \
                        `cargo build-web`; a release's download has them all";
            return refusal(message, help.into());
        };
        let bytes = std::fs::read(path)
            .map_err(|error| Fault::new(format!("the file cannot be read: {error}")).in_file(&label))?;
        if !contains(&bytes, RUNTIME_STAMP.as_bytes()) {
            return refusal(&format!("this is not a runtime of Rhaster {VERSION}"), system.how_to_get());
        }
        let has_game = guarded(|| match system {
            System::Linux => linux_has_game(&bytes),
            System::Windows => windows::has_game(&bytes),
            System::MacOs => macos::has_game(&bytes),
            System::Web => Ok(false),
        });
        match has_game {
            Ok(false) => Ok(Self { system, bytes, label }),
            Ok(true) => refusal("this is an exported game, and not a bare runtime", system.how_to_get()),
            Err(_) => refusal("the runtime is damaged or cut short", system.how_to_get()),
        }
    }

    /// This program, or one beside it. A plain `rhaster` will not do for a program that has functions of its own.
    pub fn find(system: System, has_own_functions: bool) -> Result<Self> {
        let program = std::env::current_exe()
            .map_err(|error| Fault::new(format!("this program cannot find itself: {error}")))?;
        if system == System::OWN {
            return Self::read(&program);
        }
        if has_own_functions {
            return Err(Fault::new(format!(
                "the runtime for {system} must have this program's Rust functions"
            ))
            .help(format!("build this program for {system}, and name that with --runtime")));
        }
        if let Some(path) = std::env::var_os("RHASTER_WEB_RUNTIME").filter(|_| system == System::Web) {
            return Self::read(path.as_ref());
        }
        let neighbours = std::fs::read_dir(program.with_file_name(".")).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(
            neighbours
                .filter(|entry| entry.file_name().to_string_lossy().starts_with("rhaster"))
                .map(|entry| program.with_file_name(entry.file_name()))
                .filter(|path| path.is_file() && System::of_file(path) == Some(system)),
        );
        paths.sort_by_key(|path| (!path.ends_with(system.file_name()), path.clone()));
        let mut refusal = None;
        for path in paths {
            match Self::read(&path) {
                Ok(runtime) => return Ok(runtime),
                Err(fault) => refusal = refusal.or(Some(fault)),
            }
        }
        match refusal {
            Some(fault) => Err(fault),
            None if system == System::Web => Self::read(&build_for_the_web()?),
            None => {
                Err(Fault::new(format!("there is no runtime for {system} here")).help(system.how_to_get()))
            }
        }
    }

    /// The program that plays `packed`.
    pub fn with_game(&self, game: &Game, packed: Vec<u8>) -> Result<Vec<u8>> {
        let program = guarded(|| match self.system {
            System::Windows => windows::with_game(&self.bytes, game, packed),
            System::MacOs => macos::with_game(&self.bytes, packed),
            _ => Ok([&self.bytes[..], &packed, &(packed.len() as u64).to_le_bytes(), TRAILER_MARK].concat()),
        });
        program.map_err(|fault| fault.in_file(&self.label))
    }
}

/// Fails on a program that is cut short: the table of its sections, which a linker puts last, must be there.
fn linux_has_game(program: &[u8]) -> Result<bool> {
    let is_64_bit_and_little_endian = program[4..6] == [2, 1];
    let table = u64::from_le_bytes(program[40..48].try_into().unwrap_or_default());
    if is_64_bit_and_little_endian && table >= program.len() as u64 {
        return Err(Fault::new("the file is cut short"));
    }
    Ok(program.ends_with(TRAILER_MARK))
}

fn build_for_the_web() -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let built = source.join("target/wasm32-unknown-unknown/web").join(System::Web.file_name());
    print_to_stderr("bringing the web runtime up to date; the first time takes a few minutes");
    let build = Command::new("cargo")
        .arg("build-web")
        .current_dir(source)
        .env("CARGO_TARGET_DIR", source.join("target"))
        .output();
    if build.is_ok_and(|build| build.status.success()) {
        return Ok(built);
    }
    let help = System::Web.how_to_get();
    if !built.is_file() {
        return Err(Fault::new("the web runtime is not built, and cannot be built here").help(help));
    }
    let fault = Fault::new("the web runtime cannot be rebuilt here, so the last one built is used");
    report_to_stderr(&fault.help(help).warning());
    Ok(built)
}
