//! What music costs to mix, as a share of one core.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::{BenchFlags, rounded, time};
use crate::assets::MemoryFiles;
use crate::fault::Result;
use crate::platform::BUNDLED;
use crate::replay::{Keeps, Recording, Timeline};
use crate::script::{Game, Project, Settings};

const SECONDS: u64 = 8;

/// Sixteen tracks that never rest, with every effect among them, and notes that ring on over the next.
const TRACKS: &str = r#"[
    "t150 @lead o5 l8 [c e g&a]16", "@lead o4 l16 [e g b >d<]32", "@bell o6 l16 [c g e b]32", "@bell o5 l8 [g e c e]16",
    "@pad o4 l2 [c f]8", "@pad o4 l2 [e a]8", "@pad o4 l2 [g >c<]8", "@major o4 l8 [c c f f]16",
    "@minor o5 l4 [e a]16", "@pluck o4 l16 [c e g e]32", "@bass o2 l8 [c >c<]32", "@saw o3 l16 [c c g c]32",
    "@thin o6 l32 [c e g b]64", "@noise v4 o7 l16 [c g]64", "@drums l8 [c c d c]16", "@drums l16 [e e f e e e b e]16",
]"#;

/// The percentage of a core that a scene's music takes.
fn share_of_a_core(flags: &BenchFlags, music: &str) -> Result<f64> {
    let manifest =
        format!("music.typed.tracks = {TRACKS}\nscene.play = {{ music = '{music}', entities = [] }}");
    let recorded = BUNDLED.iter().copied().filter(|&(path, _)| path == "assets/theme.ogg");
    let files = recorded.chain([("game.toml", manifest.as_bytes())]);
    let project =
        Project { files: Rc::new(MemoryFiles::of_game(files)), name: "bench".into(), lone_script: None };
    let game = Game::load(&project, &Settings::default(), None)?;
    let timeline =
        Timeline::start(&game, Recording::new(&Default::default()), Keeps { history: false, sound: true })?;
    let soundtrack = timeline.soundtrack.unwrap_or_default();
    let fps = game.manifest.fps;
    let mix = || soundtrack.mix(SECONDS * u64::from(fps), fps, |frames| Ok(_ = std::hint::black_box(frames)));
    Ok(time(flags.seconds, mix)?[0] / (SECONDS * 10) as f64)
}

pub fn music(flags: &BenchFlags) -> Result<Json> {
    let typed = share_of_a_core(flags, "typed")?;
    let vorbis = share_of_a_core(flags, "theme.ogg")?;
    Ok(json!({ "percent_of_a_core": rounded(typed), "times_vorbis": rounded(typed / vorbis) }))
}
