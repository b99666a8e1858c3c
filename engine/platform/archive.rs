//! A game and the library as one run of bytes, for an exported program or a web page.

use std::io::{Read, Write};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::assets::{FileId, MemoryFiles, Root};
use crate::fault::{Fault, Result};
use crate::script::Project;

const FORMAT: u64 = 1;

/// Stands in the bytes of every program and web runtime, so that `export` knows one that will play what it packs.
pub const RUNTIME_STAMP: &str = concat!("<Rhaster runtime ", env!("CARGO_PKG_VERSION"), ">");

pub fn deflate(bytes: &[u8], level: flate2::Compression) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// The first line of an archive. The files' bytes follow it, in its order.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u64,
    name: String,
    script: Option<String>,
    files: Vec<ListedFile>,
}

/// Whether it is the game's own and not the library's, its path, and its length.
#[derive(Serialize, Deserialize)]
struct ListedFile(bool, String, usize);

/// The header and the files, all compressed.
pub fn pack(project: &Project, files: &MemoryFiles) -> Vec<u8> {
    let listed = files
        .0
        .iter()
        .map(|(file, bytes)| ListedFile(file.root == Root::Game, file.path.clone(), bytes.len()));
    let header = Header {
        format: FORMAT,
        name: project.name.clone(),
        script: project.lone_script.clone(),
        files: listed.collect(),
    };
    let mut bytes = serde_json::to_vec(&header).expect("a header is plain data");
    bytes.push(b'\n');
    for file in files.0.values() {
        bytes.extend_from_slice(file);
    }
    // Most assets are compressed already, so trying hard would only take time.
    deflate(
        &bytes,
        if bytes.len() > 16 << 20 { flate2::Compression::none() } else { flate2::Compression::fast() },
    )
}

pub fn unpack(packed: &[u8]) -> Result<Project> {
    // Nothing else would keep it in a web runtime.
    std::hint::black_box(RUNTIME_STAMP);
    let read = || {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).ok()?;
        let (first_line, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let header =
            serde_json::from_slice::<Header>(first_line).ok().filter(|header| header.format == FORMAT)?;
        let mut files = MemoryFiles::default();
        for ListedFile(is_own, path, length) in header.files {
            let root = if is_own { Root::Game } else { Root::Library };
            files.0.insert(FileId { root, path }, rest.split_off(..length)?.into());
        }
        Some(Project { files: Rc::new(files), name: header.name, lone_script: header.script })
    };
    read().ok_or_else(|| Fault::new("the game in this file is damaged").help("download or export it again"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT_1: &str = concat!(
        r#"{"format":1,"name":"é","script":null,"files":[[true,"game.toml",3],[false,"scripts/a.rhai",2]]}"#,
        "\nabcde"
    );

    #[test]
    fn format_1_is_read_and_written_byte_for_byte() {
        let project = unpack(&deflate(FORMAT_1.as_bytes(), flate2::Compression::best())).unwrap();
        let mut files = MemoryFiles::default();
        for (root, path, bytes) in
            [(Root::Game, "game.toml", &b"abc"[..]), (Root::Library, "scripts/a.rhai", b"de")]
        {
            let file = FileId { root, path: path.into() };
            assert_eq!(*project.files.read(&file, 9).unwrap(), *bytes);
            files.0.insert(file, bytes.into());
        }
        let written = std::io::read_to_string(flate2::read::GzDecoder::new(&pack(&project, &files)[..]));
        assert_eq!(written.unwrap(), FORMAT_1);
    }
}
