//! The state and the picture at the end of a recorded run, and how two of them differ.

use image::ImageEncoder;
use serde_json::Value as Json;

use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::raster::{Canvas, Painter};
use crate::script::Host;
use crate::step;

pub struct Snapshot {
    pub state: Json,
    pub picture: Canvas,
}

impl Snapshot {
    pub fn take(host: &mut Host) -> Result<Self> {
        if host.world.entities.len() > limits::SNAPSHOT_ENTITIES {
            fail!(
                "the run ends with more entities than the limit of {} for a snapshot",
                limits::shown::SNAPSHOT_ENTITIES
            );
        }
        let mut picture = Canvas::default();
        step::check_dumpable(host).and_then(|()| step::draw(host))?;
        Painter::default().paint(&host.draw_list, &mut picture);
        Ok(Self { state: step::dump(host), picture })
    }

    /// The first thing in which this departs from what was kept.
    pub fn difference(&self, kept_state: &[u8], kept_png: &[u8]) -> Result<Option<String>> {
        let damaged = |what: &str| {
            Fault::new(format!("the snapshot's {what} is damaged")).help("pass --accept to write it again")
        };
        let state: Json = serde_json::from_slice(kept_state).map_err(|_| damaged("state"))?;
        let picture = image::load_from_memory(kept_png).map_err(|_| damaged("picture"))?.into_rgb8();
        if let Some(difference) = first_difference(&state, &self.state, "", false) {
            return Ok(Some(difference));
        }
        if picture.dimensions() != (self.picture.width as u32, self.picture.height as u32) {
            return Ok(Some("the screen has changed size".into()));
        }
        let differing =
            picture.pixels().zip(self.picture.rgb().as_chunks().0).position(|(kept, found)| kept.0 != *found);
        Ok(differing.map(|at| {
            format!(
                "the state is the same, but the picture differs from ({}, {}) on",
                at % self.picture.width,
                at / self.picture.width
            )
        }))
    }
}

/// A later version may add properties to a dump, so only in the game's own data does a new key count.
fn first_difference(kept: &Json, found: &Json, path: &str, is_own_data: bool) -> Option<String> {
    let shown = |value: &Json| crate::fault::shortened(&value.to_string());
    match (kept, found) {
        (Json::Object(kept), Json::Object(found)) => {
            kept.keys().chain(found.keys().filter(|_| is_own_data)).find_map(|key| {
                let [kept, found] = [kept, found].map(|side| side.get(key).unwrap_or(&Json::Null));
                first_difference(
                    kept,
                    found,
                    format!("{path}.{key}").trim_start_matches('.'),
                    is_own_data || key == "game" || key == "fields",
                )
            })
        }
        (Json::Array(kept), Json::Array(found)) => {
            let item = |(index, (kept, found)): (usize, (&Json, &Json))| {
                let prototype = kept["prototype"].as_str().map_or(String::new(), |name| format!(" ({name})"));
                first_difference(kept, found, &format!("{path}[{index}]{prototype}"), is_own_data)
            };
            let lengths = || {
                (kept.len() != found.len())
                    .then(|| format!("{path} has {} items, expected {}", found.len(), kept.len()))
            };
            kept.iter().zip(found).enumerate().find_map(item).or_else(lengths)
        }
        _ => (kept != found).then(|| format!("{path} is {}, expected {}", shown(found), shown(kept))),
    }
}

pub fn encode_png(canvas: &Canvas) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new_with_quality(
        &mut bytes,
        image::codecs::png::CompressionType::Default,
        Default::default(),
    );
    let written = encoder.write_image(
        &canvas.rgb(),
        canvas.width as u32,
        canvas.height as u32,
        image::ExtendedColorType::Rgb8,
    );
    written.map(|()| bytes).map_err(|error| Fault::new(error.to_string()))
}
