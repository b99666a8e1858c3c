//! Embeds the bundled games, the library and the manual, so that the program runs anywhere.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn add_folder(root: &Path, folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    let mut entries: Vec<fs::DirEntry> = fs::read_dir(root.join(folder))?.collect::<io::Result<_>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_litter = name.starts_with(['.', '#'])
            || name.ends_with('~')
            || name.ends_with(".actual.png")
            || name.ends_with(".expected.png")
            || (folder == "docs" && !name.ends_with(".md"));
        if entry.path().is_dir() && !is_litter {
            add_folder(root, &format!("{folder}/{name}"), paths)?;
        } else if !is_litter {
            paths.push(format!("{folder}/{name}"));
        }
    }
    Ok(())
}

/// The paths are parts of one string. If each lay beside its file, a search would bring them all into memory.
fn table_of(paths: &[String]) -> String {
    let mut rows = String::new();
    let mut start = 0;
    for path in paths {
        let name = format!("PATHS.split_at({start}).1.split_at({}).0", path.len());
        // The root is left to the compiler, since cargo keeps this table when the source moves.
        let _ = writeln!(
            rows,
            r#"({name}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#
        );
        start += path.len();
    }
    format!("{{ #[allow(dead_code)] const PATHS: &str = {:?}; &[\n{rows}] }}", paths.concat())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths = Vec::new();
    // A web page carries its one game, and the runtime in it needs none.
    if env::var("CARGO_CFG_TARGET_FAMILY")? != "wasm" {
        for folder in ["assets", "docs", "games", "scripts"] {
            println!("cargo::rerun-if-changed={folder}");
            add_folder(Path::new(&env::var("CARGO_MANIFEST_DIR")?), folder, &mut paths)?;
        }
    }
    println!("cargo::rerun-if-changed=engine/build.rs");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), table_of(&paths))?)
}
