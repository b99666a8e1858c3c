//! One web page that holds the engine as WebAssembly, and a game.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::fault::{Fault, Result};
use crate::platform::{archive, print_to_stderr, read_file, report_to_stderr};

const RUNTIME: &str = "rhaster.wasm";
/// Where `cargo build-web` leaves it, in the source.
const BUILT: &str = "target/wasm32-unknown-unknown/web";

fn find_or_build_runtime() -> Result<PathBuf> {
    let beside = std::env::current_exe()
        .map(|program| program.with_file_name(RUNTIME))
        .ok()
        .filter(|path| path.is_file());
    if let Some(path) = std::env::var_os("RHASTER_WEB_RUNTIME").map(PathBuf::from).or(beside) {
        return Ok(path);
    }
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let built = source.join(BUILT).join(RUNTIME);
    print_to_stderr("bringing the web runtime up to date; the first time takes a few minutes");
    let build = Command::new("cargo")
        .arg("build-web")
        .current_dir(source)
        .env("CARGO_TARGET_DIR", source.join("target"))
        .output();
    if build.is_ok_and(|build| build.status.success()) {
        return Ok(built);
    }
    let help = format!(
        "in Rhaster's source, run `rustup target add wasm32-unknown-unknown` and `cargo build-web`; \
         then copy {BUILT}/{RUNTIME} beside this program, or name it in RHASTER_WEB_RUNTIME"
    );
    if !built.is_file() {
        return Err(Fault::new("the web runtime is not built, and cannot be built here").help(help));
    }
    report_to_stderr(
        &Fault::new("the web runtime cannot be rebuilt here, so the last one built is used")
            .help(help)
            .warning(),
    );
    Ok(built)
}

/// Text that stays text, anywhere in a page's markup.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Five characters from `(` on for four bytes, which is a sixteenth shorter than base64. A last group that is
/// short has one character more than it has bytes. `~` stands for `<`, which could end the element.
fn base85(bytes: &[u8]) -> String {
    let group = |group: &[u8]| {
        let number = (0..4).fold(0, |number, at| number << 8 | u32::from(*group.get(at).unwrap_or(&0)));
        let digit = move |power: u32| char::from(b'(' + (number / 85_u32.pow(power) % 85) as u8);
        (0..5).rev().map(digit).take(group.len() + 1)
    };
    bytes.chunks(4).flat_map(group).map(|c| if c == '<' { '~' } else { c }).collect()
}

pub fn write(title: &str, packed_game: &[u8], licences: &str) -> Result<String> {
    let path = find_or_build_runtime()?;
    let runtime = read_file(&path)?;
    if !runtime.starts_with(b"\0asm") {
        return Err(Fault::new("this is not WebAssembly")
            .help("run `cargo build-web` again")
            .in_file(&path.to_string_lossy()));
    }
    // The template is split once, so that nothing in a title can be taken for a slot.
    let fill = |(index, part): (usize, &str)| match part {
        _ if index % 2 == 0 => part.into(),
        "title" => escaped(title),
        "licences" => escaped(licences),
        "runtime" => base85(&archive::deflate(&runtime, flate2::Compression::best())),
        "game" => base85(packed_game),
        _ => include_str!("player.js").into(),
    };
    Ok(include_str!("page.html").split("@@").enumerate().map(fill).collect())
}

/// itch.io takes an archive with `index.html` at its top.
pub fn zipped(page: &str) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let written = zip.start_file("index.html", zip::write::SimpleFileOptions::default());
    let written = written.and_then(|()| Ok(zip.write_all(page.as_bytes())?)).and_then(|()| zip.finish());
    written
        .map(Cursor::into_inner)
        .map_err(|error| Fault::new(format!("the archive cannot be made: {error}")))
}
