//! The scenes of blending, recolouring, canvases and perspective. Each is a game, played a whole frame at a time.

use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::geometry::{self, palette};
use super::scripted::{load, played, typed_disc};
use super::{BenchFlags, Lehmer, rounded};
use crate::fault::Result;
use crate::raster::Color;
use crate::script::Game;

const KINDS: usize = 8;

/// The discs of `blit_key` as entities. They take turns at being of each kind, which has the `keys` given.
fn discs(shade: fn(Color) -> Color, keys: impl Fn(usize) -> String) -> Result<Rc<Game>> {
    let mut rng = Lehmer::new();
    let entry = |index| {
        format!("{{ prototype = 'k{}', x = {}, y = {} }},\n", index % KINDS, rng.below(800), rng.below(480))
    };
    let manifest = format!(
        "size = [800, 480]\nbackground = '#0040ff'\nsprite.disc = {}\nscene.play.entities = [{}]\n{}",
        typed_disc(32, shade),
        String::from_iter((0..10_000).map(entry)),
        String::from_iter(
            (0..KINDS).map(|kind| format!("[prototype.k{kind}]\nsprite = 'disc'\n{}\n", keys(kind)))
        ),
    );
    let flashing = "fn init() { this.flash(this.x.to_int() % 8, 1e6); }";
    load(&[("game.toml", &manifest), ("scripts/flashing.rhai", flashing)])
}

/// A 32nd as bright, so that a pile of them does not reach white.
fn dim(color: Color) -> Color {
    Color(color.0 >> 5 & 0x0007_0707).with_alpha(255)
}

pub fn blit_add(flags: &BenchFlags) -> Result<Json> {
    played(flags, &discs(dim, |_| "blend = 'add'".into())?)
}

pub fn blit_multiply(flags: &BenchFlags) -> Result<Json> {
    played(flags, &discs(|color| Color(!dim(color).0).with_alpha(255), |_| "blend = 'multiply'".into())?)
}

/// The least time of each scene, as they take turns.
fn in_turns<const COUNT: usize>(scenes: [&dyn Fn() -> Result<Json>; COUNT]) -> Result<[f64; COUNT]> {
    let mut least = [f64::MAX; COUNT];
    for _ in 0..8 {
        for (least, scene) in least.iter_mut().zip(scenes) {
            let figures = scene()?;
            let [fastest, median] =
                ["ms_per_frame", "median_ms"].map(|name| figures[name].as_f64().unwrap_or(f64::MAX));
            // A virtual machine's clock now and then misses most of a frame.
            *least = least.min(if fastest < median / 2.0 { median } else { fastest });
        }
    }
    Ok(least)
}

pub fn recolor(flags: &BenchFlags) -> Result<Json> {
    let swaps = |kind: usize| {
        let pairs =
            (1..=4).map(|index| [index, index + 1 + kind].map(|index| palette(index, 255).to_string()));
        format!("recolor = {:?}", Vec::from_iter(pairs))
    };
    let plain = discs(|color| color, |_| String::new())?;
    let recolored = discs(|color| color, swaps)?;
    let flashing = discs(|color| color, |_| "behaviours = ['flashing']".into())?;
    let [plain, recolored, flashing] =
        in_turns([&|| played(flags, &plain), &|| played(flags, &recolored), &|| played(flags, &flashing)])?;
    Ok(
        json!({ "plain_ms": plain, "recolored_ratio": rounded(recolored / plain), "flashing_ratio": rounded(flashing / plain) }),
    )
}

/// A game of 320×180 in the benchmark's palette.
fn small_game(script: &str) -> Result<Rc<Game>> {
    let colors = Vec::from_iter((0..16).map(|index| palette(index, 255).to_string()));
    let manifest =
        format!("palette = {colors:?}\nbackground = 0\nscene.play.entities = [{{ behaviours = ['main'] }}]");
    load(&[("game.toml", &manifest), ("scripts/main.rhai", script)])
}

pub fn floor(flags: &BenchFlags) -> Result<Json> {
    played(flags, &small_game(include_str!("floor.rhai"))?)
}

pub fn plasma_pixels(flags: &BenchFlags) -> Result<Json> {
    played(flags, &small_game(include_str!("plasma_pixels.rhai"))?)
}

pub fn lights(flags: &BenchFlags) -> Result<Json> {
    let game = small_game(include_str!("lights.rhai"))?;
    let [lit, clear] = in_turns([&|| played(flags, &game), &|| geometry::clear(flags)])?;
    Ok(json!({ "ms": lit, "clear_ms": clear, "clears": rounded(lit / clear) }))
}
