//! What is wrong with an asset, or likely to be.

use super::font::Face;
use super::{AssetKind, Assets};
use crate::fault::Fault;

impl Assets {
    /// Why an asset does not load, or else what is likely to be a mistake in it.
    pub fn findings(&self, kind: AssetKind, name: &str) -> Vec<Fault> {
        match self.load(kind, name) {
            Ok(()) => self.warnings(kind, name).unwrap_or_default(),
            Err(fault) => vec![fault],
        }
    }

    fn warnings(&self, kind: AssetKind, name: &str) -> Option<Vec<Fault>> {
        Some(match kind {
            AssetKind::Sprite => self.sheet(name).ok()?.warnings.clone(),
            AssetKind::Map => self.map(name).ok()?.warnings.clone(),
            AssetKind::Font if let Face::Bitmaps(font) = &*self.face(name).ok()? => font.warnings.clone(),
            AssetKind::Sound => self.specs.sound.named(name)?.0.notes.as_ref()?.warnings(self),
            AssetKind::Music => {
                match self.specs.music.for_file(name).and_then(|(spec, _)| spec.tracks.as_ref()) {
                    Some(notes) => notes.warnings(self),
                    None => vec![
                        self.track(name)
                            .ok()?
                            .warning()?
                            .in_file(&self.folders.label(&self.file(name).ok()?)),
                    ],
                }
            }
            _ => return None,
        })
    }
}
