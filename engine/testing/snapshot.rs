//! The state and the picture at the end of a recorded run, and how two of them differ.

use std::collections::BTreeSet;

use image::ImageEncoder;
use serde_json::Value as Json;

use crate::assets::Root;
use crate::fault::{Fault, Result, fail};
use crate::limits;
use crate::raster::{Frame, Painter};
use crate::script::{Game, Host, Mention};
use crate::step;

pub struct Snapshot {
    pub state: Json,
    pub picture: Frame,
    /// The fields that the library's behaviours keep. An older library may not have had them all.
    library_fields: BTreeSet<String>,
}

impl Snapshot {
    pub fn take(host: &mut Host) -> Result<Self> {
        if host.world.entities.len() > limits::SNAPSHOT_ENTITIES {
            fail!(
                "the run ends with more entities than the limit of {} for a snapshot",
                limits::shown::SNAPSHOT_ENTITIES
            );
        }
        let picture = step::check_dumpable(host).and_then(|()| picture(host))?;
        Ok(Self { state: step::dump(host), picture, library_fields: library_fields(&host.game) })
    }

    /// The first thing in which this departs from an earlier snapshot.
    pub fn difference(&self, expected_state: &[u8], expected_png: &[u8]) -> Result<Option<String>> {
        let state: Json = serde_json::from_slice(expected_state).map_err(|_| damaged("state"))?;
        let in_picture = picture_difference(&self.picture, expected_png)?;
        let in_state = self.first_difference(&state, &self.state, "", Owner::Engine);
        Ok(in_state.or(in_picture.map(|difference| format!("the state is the same, but {difference}"))))
    }

    fn first_difference(&self, expected: &Json, found: &Json, path: &str, owner: Owner) -> Option<String> {
        let shown = |value: &Json| crate::fault::shortened(&value.to_string());
        match (expected, found) {
            (Json::Object(expected), Json::Object(found)) => {
                let counts_if_new = |key: &&String| match owner {
                    Owner::Engine => false,
                    Owner::Scripts => !self.library_fields.contains(*key),
                    Owner::Game => true,
                };
                // Where a function waits moves with any edit above it, and its locals are its own affair.
                let counts = |key: &&String| !(matches!(owner, Owner::Engine) && *key == "waiting");
                expected.keys().chain(found.keys().filter(counts_if_new)).filter(counts).find_map(|key| {
                    let [expected, found] =
                        [expected, found].map(|side| side.get(key).unwrap_or(&Json::Null));
                    self.first_difference(
                        expected,
                        found,
                        format!("{path}.{key}").trim_start_matches('.'),
                        owner.inside(key),
                    )
                })
            }
            (Json::Array(expected), Json::Array(found)) => {
                let item = |(index, (expected, found)): (usize, (&Json, &Json))| {
                    let prototype =
                        expected["prototype"].as_str().map_or(String::new(), |name| format!(" ({name})"));
                    self.first_difference(expected, found, &format!("{path}[{index}]{prototype}"), owner)
                };
                let lengths = || {
                    (expected.len() != found.len())
                        .then(|| format!("{path} has {} items, expected {}", found.len(), expected.len()))
                };
                expected.iter().zip(found).enumerate().find_map(item).or_else(lengths)
            }
            _ => (expected != found)
                .then(|| format!("{path} is {}, expected {}", shown(found), shown(expected))),
        }
    }
}

fn damaged(what: &str) -> Fault {
    Fault::new(format!("the snapshot's {what} is damaged")).help("pass --accept to write it again")
}

pub fn picture_difference(found: &Frame, expected_png: &[u8]) -> Result<Option<String>> {
    let expected = image::load_from_memory(expected_png).map_err(|_| damaged("picture"))?.into_rgb8();
    if expected.dimensions() != (found.width as u32, found.height as u32) {
        return Ok(Some("the screen has changed size".into()));
    }
    let differing =
        expected.pixels().zip(found.rgb().as_chunks().0).position(|(expected, found)| expected.0 != *found);
    Ok(differing
        .map(|at| format!("the picture differs from ({}, {}) on", at % found.width, at / found.width)))
}

/// What is on screen now.
pub fn picture(host: &mut Host) -> Result<Frame> {
    let mut picture = Frame::default();
    step::draw(host)?;
    Painter::default().paint(&host.draw_list, &mut picture);
    Ok(picture)
}

/// Who makes the keys of an object in a dump. A later engine or library may add some, so only a new key of
/// the game's own is a difference.
#[derive(Clone, Copy)]
enum Owner {
    Engine,
    /// The game's scripts and the library's alike.
    Scripts,
    Game,
}

impl Owner {
    fn inside(self, key: &str) -> Self {
        match self {
            Self::Engine if key == "game" || key == "fields" => Self::Scripts,
            Self::Engine => Self::Engine,
            Self::Scripts | Self::Game => Self::Game,
        }
    }
}

/// The names that the library's loaded scripts declare or assign.
fn library_fields(game: &Game) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (index, script) in
        game.scripts.iter().enumerate().filter(|(_, script)| script.file.root == Root::Library)
    {
        names.extend(script.fields.iter().map(|(name, _)| game.catalogue.symbols.name(*name).to_string()));
        for (_, mention, _) in game.outline(index).mentions {
            if let Mention::Write { name, .. } = mention {
                names.insert(name);
            }
        }
    }
    names
}

pub fn encode_png(frame: &Frame) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new_with_quality(
        &mut bytes,
        image::codecs::png::CompressionType::Default,
        Default::default(),
    );
    let written = encoder.write_image(
        &frame.rgb(),
        frame.width as u32,
        frame.height as u32,
        image::ExtendedColorType::Rgb8,
    );
    written.map(|()| bytes).map_err(|error| Fault::new(error.to_string()))
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::assets::{FileId, MemoryFiles};
    use crate::script::Project;
    use crate::step::tests::started;

    /// Of an entity with one behaviour from the library and one of the game's own.
    fn snapshot(library: &str, own: &str) -> Snapshot {
        let manifest = "size = [1, 1]\nscene.play.entities = [{ behaviours = ['stock', 'own'] }]";
        let mut files = MemoryFiles::of_game([("game.toml", manifest), ("scripts/own.rhai", own)]);
        files.0.insert(
            FileId { root: Root::Library, path: "scripts/stock.rhai".into() },
            library.as_bytes().into(),
        );
        let project = Project { files: Rc::new(files), name: String::new(), lone_script: None };
        Snapshot::take(&mut started(&project, true).unwrap()).unwrap()
    }

    #[test]
    fn state_that_a_later_library_adds_is_no_difference_and_any_other_change_is() {
        let old = snapshot("let speed = 1;", "let bag = #{};");
        let difference = |library, own| {
            snapshot(library, own)
                .difference(old.state.to_string().as_bytes(), &encode_png(&old.picture).unwrap())
                .unwrap()
        };
        let grown = "let speed = 1; let grip = 2; fn init() { this.slid = 3; game.shared_clock = 4; }";
        assert_eq!(difference(grown, "let bag = #{};"), None);
        for (library, own, expected) in [
            ("let speed = 2;", "let bag = #{};", "entities[0].fields.speed is 2, expected 1"),
            ("", "let bag = #{};", "entities[0].fields.speed is null, expected 1"),
            (grown, "let bag = #{}; let mine = 5;", "entities[0].fields.mine is 5, expected null"),
            (grown, "let bag = #{ grip: 1 };", "entities[0].fields.bag.grip is 1, expected null"),
        ] {
            assert_eq!(difference(library, own).as_deref(), Some(expected));
        }
    }
}
