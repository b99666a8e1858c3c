//! A game and the library as one run of bytes, for the end of an exported program or a web page.

use std::io::{Read, Write};
use std::rc::Rc;

use serde_json::{Value as Json, json};

use crate::assets::{FileId, MemoryFiles, Root};
use crate::fault::{Fault, Result};
use crate::script::Project;

const FORMAT: u64 = 1;

pub fn deflate(bytes: &[u8], level: flate2::Compression) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// A line of JSON that lists the files, then their bytes, all compressed.
pub fn pack(project: &Project, files: &MemoryFiles) -> Vec<u8> {
    let listed: Vec<Json> = files
        .0
        .iter()
        .map(|(file, bytes)| json!([file.root == Root::Game, file.path, bytes.len()]))
        .collect();
    let mut bytes = format!(
        "{}\n",
        json!({ "format": FORMAT, "name": project.name, "script": project.lone_script, "files": listed })
    )
    .into_bytes();
    files.0.values().for_each(|file| bytes.extend_from_slice(file));
    // Most assets are compressed already, so trying hard would only take time.
    deflate(
        &bytes,
        if bytes.len() > 16 << 20 { flate2::Compression::none() } else { flate2::Compression::fast() },
    )
}

pub fn unpack(packed: &[u8]) -> Result<Project> {
    let read = || {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).ok()?;
        let (head, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let head = serde_json::from_slice::<Json>(head).ok().filter(|head| head["format"] == FORMAT)?;
        let mut files = MemoryFiles::default();
        for file in head["files"].as_array()? {
            let id = FileId {
                root: if file[0] == true { Root::Game } else { Root::Library },
                path: file[1].as_str()?.into(),
            };
            files.0.insert(id, rest.split_off(..file[2].as_u64()? as usize)?.into());
        }
        Some(Project {
            files: Rc::new(files),
            name: head["name"].as_str()?.into(),
            lone_script: head["script"].as_str().map(String::from),
        })
    };
    read().ok_or_else(|| Fault::new("the game in this file is damaged").help("download or export it again"))
}
