//! Runs every example in the README and the manual. Each page is followed, top to bottom, in a folder of its own:
//!
//! - A block marked `LANGUAGE PATH` is written to that file, and one marked `LANGUAGE +PATH` is added to its end.
//! - In a block marked `diff PATH`, the `+` lines take the place of the `-` lines in that file.
//! - A block marked `sh` is run. One marked `console` is too, and must print what it shows.
//! - `<!-- picture: ARGUMENTS | EVENTS -->` runs a game, whose last frame must be the next picture on the page.
//!   `RHASTER_WRITE_DOCS=1 cargo test docs` writes those pictures.

use std::path::{Path, PathBuf};

use crate::common::{Sandbox, checkout, files_under, skip};

/// With no display, a game that would open a window plays for a while without.
const NO_WINDOW: &str = r#"set -e
rhaster() {
    if [[ $1 == run && $* != *--headless* ]]; then command rhaster "$@" --headless --steps 120; else command rhaster "$@"; fi
}
"#;

fn pages() -> Vec<PathBuf> {
    let manual =
        files_under(&checkout().join("docs")).into_iter().filter(|file| file.extension().unwrap() == "md");
    manual.chain([checkout().join("README.md")]).collect()
}

fn run_block(sandbox: &Sandbox, mark: &str, text: &str) {
    match mark.split_once(' ').unwrap_or((mark, "")) {
        ("sh", "") if text.contains("--web") && std::env::var_os("RHASTER_WEB_RUNTIME").is_none() => {
            skip("RHASTER_WEB_RUNTIME is not set")
        }
        ("sh", "") => {
            let run = sandbox.shell(&format!("{NO_WINDOW}{text}")).succeeds();
            assert!(!run.err.contains("warning"), "{}", run.err);
        }
        ("console", "") => {
            let (command, shown) = text.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            assert_eq!(sandbox.shell(&format!("{NO_WINDOW}{command} 2>&1")).out, shown);
        }
        // These build Rhaster itself, and `tools/check-shipping.sh` runs them. `editor.rs` runs the Lua,
        // and `rust_library.rs` the Rust.
        ("sh", "checkout") | ("console", "outside") | ("lua" | "text", "") => {}
        (_, "") => panic!("nothing runs this block:\n{text}"),
        ("diff", path) => {
            let side = |sign| {
                String::from_iter(text.split_inclusive('\n').filter_map(|line| line.strip_prefix(sign)))
            };
            assert!(sandbox.text(path).contains(&side('-')), "{path} lacks the old lines");
            sandbox.write(path, sandbox.text(path).replace(&side('-'), &side('+')))
        }
        (_, path) if let Some(path) = path.strip_prefix('+') => {
            sandbox.write(path, sandbox.text(path) + "\n" + text)
        }
        (_, path) => sandbox.write(path, text),
    }
}

fn check_picture(sandbox: &Sandbox, recipe: &str, file: &Path) {
    let (arguments, events) = recipe.split_once('|').unwrap_or((recipe, ""));
    sandbox.write("picture.input", events.replace(',', "\n"));
    sandbox
        .rhaster(&format!("run {arguments} --headless --input picture.input --screenshot picture.png"))
        .succeeds();
    let frame = sandbox.picture("picture.png");
    let scale = (640 / frame.width()).max(1);
    let shown = image::imageops::resize(
        &frame,
        scale * frame.width(),
        scale * frame.height(),
        image::imageops::Nearest,
    );
    if std::env::var_os("RHASTER_WRITE_DOCS").is_some() {
        let encoder = image::codecs::png::PngEncoder::new_with_quality(
            std::fs::File::create(file).unwrap(),
            image::codecs::png::CompressionType::Best,
            image::codecs::png::FilterType::NoFilter,
        );
        shown.write_with_encoder(encoder).unwrap();
    }
    assert!(image::open(file).unwrap().into_rgb8() == shown, "{file:?} is out of date");
}

#[test]
fn every_example_runs_and_every_picture_is_current() {
    // The engine's own tests run the examples of the reference, which is generated.
    for page in pages().into_iter().filter(|page| !page.ends_with("reference.md")) {
        let sandbox = Sandbox::new(&[]);
        let text = std::fs::read_to_string(&page).unwrap();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(mark) = line.strip_prefix("```") {
                println!("{page:?}: {mark}");
                let block = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]);
                run_block(&sandbox, mark, &String::from_iter(block));
            } else if let Some(recipe) = line.strip_prefix("<!-- picture: ") {
                let file = lines.next().unwrap().split(['(', ')']).nth(1).unwrap();
                check_picture(&sandbox, recipe.trim_end_matches("-->"), &page.with_file_name(file));
            }
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        for rest in std::fs::read_to_string(&page)
            .unwrap()
            .split("](")
            .skip(1)
            .filter(|rest| !rest.starts_with("http"))
        {
            let link = rest.split(')').next().unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap().to_lowercase();
                text.lines().any(|line| {
                    line.starts_with('#')
                        && line.trim_start_matches(['#', ' ']).replace(' ', "-").replace(['\'', '`', ','], "")
                            == anchor
                })
            };
            assert!(target.exists() && (anchor.is_empty() || has_heading()), "{page:?}: {link}");
        }
    }
}
