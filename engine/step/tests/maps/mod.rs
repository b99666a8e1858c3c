//! Editors' maps in a running game. Their files are written here from the formats' specifications.

pub mod ldtk;
mod tiled_looks;
pub mod tiled_objects;
mod tiled_solids;

use image::ImageFormat;

use super::{holds_among, project};
use crate::assets::tests::encoded;
use crate::script::{Game, Project, Settings};

/// Four tiles of 16×16 in a row. A pixel's red is its tile, from 1; its green its column and its blue its row.
pub fn sheet() -> Vec<u8> {
    let pixel = |at: usize| [at % 64 / 16 + 1, at % 16, at / 64, 255].map(|channel| channel as u8);
    encoded(ImageFormat::Png, 64, &Vec::from_iter((0..64 * 16).map(pixel)))
}

/// Of 8×4 cells. `tiles` goes in its tileset.
fn tmx(tiles: &str, layers: &str) -> String {
    format!(
        "<map width='8' height='4' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='sheet.png'/>{tiles}</tileset>
        {layers}</map>"
    )
}

fn layer(attributes: &str, ids: &[u32]) -> String {
    let ids = Vec::from_iter(ids.iter().chain(&[0; 32]).take(32).map(u32::to_string)).join(",");
    format!("<layer width='8' height='4' {attributes}><data encoding='csv'>{ids}</data></layer>")
}

/// A game's files, with [`sheet`].
struct Trial(Vec<(String, Vec<u8>)>);

impl Trial {
    /// The scene has the map, tagged `level`, and then `entities`.
    fn new(name: &str, map: impl ToString, tables: &str, entities: &str) -> Self {
        let manifest =
            format!("scene.play.entities = [{{ map = '{name}', tags = ['level'] }}, {entities}]\n{tables}");
        let file = format!("assets/{}", name.split('#').next().unwrap());
        Self(Vec::new())
            .with("game.toml", manifest)
            .with(&file, map.to_string())
            .with("assets/sheet.png", sheet())
    }

    fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.retain(|(known, _)| known != path);
        self.0.push((path.into(), bytes.into()));
        self
    }

    fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), &bytes[..])).collect()
    }

    fn project(&self) -> Project {
        project(&self.files())
    }

    #[track_caller]
    fn holds(&self, body: &str) -> &Self {
        holds_among(&self.files(), &format!("let level = find(\"level\"); {body}"));
        self
    }

    /// Each finding, or else the fault that keeps it from loading, has its own of `expected` in it.
    #[track_caller]
    fn finds(&self, expected: &[&str]) -> &Self {
        let game = Game::load(&self.project(), &Settings::default(), None);
        let found = game.map_or_else(|fault| vec![fault], |game| crate::check::check(&game));
        let found = Vec::from_iter(found.iter().map(ToString::to_string));
        let is_found = |wanted: &&str| found.iter().any(|finding| finding.contains(wanted));
        assert!(found.len() == expected.len() && expected.iter().all(is_found), "{}", found.join("\n"));
        self
    }
}
