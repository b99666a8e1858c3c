//! Finds the map that a name stands for: a table of rows, a Tiled file, or a level of an LDtk project.

use std::rc::Rc;

use super::ldtk::{self, Project};
use super::{Assets, FileId, TileMap, tiled};
use crate::fault::{Fault, Result};
use crate::limits;

pub fn load_map(assets: &Assets, name: &str) -> Result<Rc<TileMap>> {
    if let Some((spec, location)) = assets.specs.map.named(name)
        && let Some((sprite, rows)) = spec.sprite.as_ref().zip(spec.rows.as_ref())
    {
        let typed = || {
            let mut map = TileMap::typed(name, rows, &spec.legend, location, &*assets.sheet(&sprite.name)?)?;
            map.make_solid(spec, &[]).map(|()| Rc::new(map))
        };
        return typed().map_err(|fault| fault.at(|| location.clone()));
    }
    let (file, level) = assets.file_and_part(name)?;
    if let Some(project) = &*assets.ldtk_project(&file)? {
        return ldtk::read(assets, project, &file, name, level).map(Rc::new);
    }
    if level.is_some() {
        return Err(
            Fault::new("only an LDtk project has levels to name after a `#`").help("name the file alone")
        );
    }
    let folders = &assets.folders;
    let mut map = tiled::read(folders, &file, &folders.read_text(&file, limits::FILE_BYTES)?, name)?;
    if let Some((spec, _)) = assets.specs.map.for_file(name) {
        map.make_solid(spec, &[]).map_err(|fault| fault.in_file(&folders.label(&file)))?;
    }
    Ok(Rc::new(map))
}

impl Assets {
    /// `None` inside for a file of another kind.
    fn ldtk_project(&self, file: &FileId) -> Result<Rc<Option<Project>>> {
        let folders = &self.folders;
        let read = || Project::read(&folders.label(file), &folders.read_text(file, limits::FILE_BYTES)?);
        self.ldtk_projects.get(folders, file, read)
    }

    /// The name of each map in a file.
    pub fn maps_in(&self, name: &str) -> Vec<String> {
        let project = self.file(name).and_then(|file| self.ldtk_project(&file));
        match project.as_deref() {
            Ok(Some(project)) => project.levels.iter().map(|level| format!("{name}#{}", level.key)).collect(),
            _ => vec![name.into()],
        }
    }
}
