//! One web page that holds the engine as WebAssembly, and a game.

use std::io::{Cursor, Write};

use base64::Engine;

use super::touch::Layout;
use crate::fault::{Fault, Result};
use crate::platform::{Icon, archive};
use crate::script::Game;

/// Each imports only from those before it, and no two have a name in common, so they can be joined into one.
const MODULES: [&str; 8] = [
    include_str!("panels.js"),
    include_str!("engine.js"),
    include_str!("picture.js"),
    include_str!("speaker.js"),
    include_str!("storage.js"),
    include_str!("touch.js"),
    include_str!("pads.js"),
    include_str!("player.js"),
];

fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).map(|line| line.trim_start_matches("export ")).collect()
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

pub fn write(game: &Game, runtime: &[u8], packed_game: &[u8], licences: &str) -> String {
    let icon = game.icon.clone().map_or("data:,".into(), |icon| {
        format!("data:image/png;base64,{}", base64::prelude::BASE64_STANDARD.encode(Icon(icon).png(64)))
    });
    // The template is split once, so that nothing in a title can be taken for a slot.
    let fill = |(index, part): (usize, &str)| match part {
        _ if index % 2 == 0 => part.into(),
        "title" => escaped(game.title()),
        "icon" => icon.clone(),
        "style" => include_str!("page.css").into(),
        "licences" => escaped(licences),
        "touch" => serde_json::json!(Layout::of(game)).to_string().replace('<', "\\u003c"),
        "runtime" => base85(&archive::deflate(runtime, flate2::Compression::best())),
        "game" => base85(packed_game),
        _ => script(),
    };
    include_str!("page.html").split("@@").enumerate().map(fill).collect()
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
