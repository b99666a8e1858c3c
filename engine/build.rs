//! Embeds the bundled games, the library and the manual, so that the program runs anywhere.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn add_folder(root: &Path, folder: &str, table: &mut String) -> io::Result<()> {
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
            add_folder(root, &format!("{folder}/{name}"), table)?;
        } else if !is_litter {
            // The root is left to the compiler, since cargo keeps this table when the source moves.
            let path = format!("{folder}/{name}");
            let _ = writeln!(
                table,
                r#"({path:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))),"#
            );
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut table = String::new();
    // A web page carries its one game, and the runtime in it needs none.
    if env::var("CARGO_CFG_TARGET_FAMILY")? != "wasm" {
        for folder in ["assets", "docs", "games", "scripts"] {
            println!("cargo::rerun-if-changed={folder}");
            add_folder(Path::new(&env::var("CARGO_MANIFEST_DIR")?), folder, &mut table)?;
        }
    }
    println!("cargo::rerun-if-changed=engine/build.rs");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), format!("&[\n{table}]"))?)
}
