//! `rhaster show`.

use crate::fault::{Fault, Result};
use crate::platform::{bundled_files, print_to_stdout};

const SHELVES: [(&str, &str, &str); 2] =
    [("Library scripts", "scripts/", ".rhai"), ("Manual", "docs/", ".md")];

pub fn show(name: Option<&str>) -> Result<()> {
    let Some(name) = name else {
        for (title, folder, ending) in SHELVES {
            let names = Vec::from_iter(bundled_files(folder, ending).map(|(name, _)| name));
            print_to_stdout(&format!("{title}: {}", names.join(" ")));
        }
        return Ok(());
    };
    let wanted = name.to_lowercase();
    for (_, folder, ending) in SHELVES {
        let stem = wanted.trim_start_matches(folder).trim_end_matches(ending);
        if let Some((_, bytes)) = bundled_files(folder, ending).find(|(known, _)| *known == stem) {
            String::from_utf8_lossy(bytes).lines().all(print_to_stdout);
            return Ok(());
        }
    }
    let known = SHELVES
        .into_iter()
        .flat_map(|(_, folder, ending)| bundled_files(folder, ending))
        .map(|(name, _)| name);
    Err(Fault::unknown("script or page", name, known).help_or("`rhaster show` lists them"))
}
