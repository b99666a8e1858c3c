//! Checks the maps that a game shows: what their files warn of, and how their objects meet its prototypes.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexMap;

use super::Survey;
use super::words::Words;
use crate::assets::{AssetKind, MapObject, TileMap};
use crate::fault::{Fault, nearest, quoted, shortened, toml_key};
use crate::script::Game;
use crate::world::{Entity, Property, Value};

/// Maps that the game may never show are loaded only while they take less than this together.
const MOST_BYTES_ON_SPEC: usize = 64 << 20;
const MOST_MAPS_ON_SPEC: usize = 64;
const MOST_CLASSES_LISTED: usize = 40;

impl Survey<'_> {
    /// Learns the tags and the fields that come from maps.
    pub(super) fn note_maps(&mut self) {
        let game = self.game;
        let is_chosen = self.assigned.contains(&Property::Map) || self.words.keys.contains("map");
        (self.maps, self.broken_levels) = maps_of(game, &self.words, is_chosen);
        let mut tags = BTreeSet::new();
        for map in &self.maps {
            self.entity_fields.extend(map.project_fields.iter().cloned());
            let of_project = map.project_tags.iter().filter(|tag| !game.templates.has_prototype(tag));
            tags.extend(layer_tags(map).chain(of_project.map(String::as_str)));
        }
        for object in objects(&self.maps) {
            self.entity_fields.extend(object.properties.keys().chain(object.defaults.keys()).cloned());
            let is_scenery = !game.templates.has_prototype(&object.class);
            tags.extend(object.tags.iter().chain(is_scenery.then_some(&object.class)).map(String::as_str));
        }
        self.shaped_tags.extend(tags.iter().map(|tag| game.catalogue.symbols.intern(tag)));
        self.tags.extend(tags.into_iter().map(String::from));
    }
}

/// Those of its entities, and those that its scripts name. If a script chooses maps, also any that it might. Then
/// why each level of its LDtk projects that is not among them does not load.
fn maps_of(game: &Game, words: &Words, is_chosen_by_script: bool) -> (Vec<Rc<TileMap>>, Vec<Fault>) {
    let assets = &game.catalogue.assets;
    let own = game.templates.all.iter().filter_map(|template| template.entity.shared.map.clone());
    let mut maps: IndexMap<_, _> = own.map(|map| (map.name.clone(), map)).collect();
    let named = BTreeSet::from_iter(words.quoted.iter().copied().filter(|word| assets.is_map(word)));
    // A name can be worked out as the game runs. In LDtk that is a level's, and the project is known.
    let project = |name: &str| name.to_ascii_lowercase().find(".ldtk").map(|at| name[..at + 5].to_owned());
    let projects =
        BTreeSet::from_iter(maps.keys().map(|name| &**name).chain(named.iter().copied()).filter_map(project));
    let mut files = Vec::new();
    if is_chosen_by_script {
        let others = assets.names(AssetKind::Map).into_iter();
        files.extend(
            projects
                .iter()
                .cloned()
                .chain(others.filter(|file| projects.is_empty() || project(file).is_none())),
        );
    }
    let mut faults = Vec::new();
    let bytes_before = assets.watchdog.memory_in_use();
    let possible = files.iter().flat_map(|file| assets.maps_in(file));
    for name in named.iter().map(|name| name.to_string()).chain(possible).take(MOST_MAPS_ON_SPEC) {
        match assets.map(&name) {
            Ok(map) => drop(maps.insert(map.name.clone(), map)),
            Err(fault)
                if project(&name).is_some_and(|file| projects.contains(&file)) && !named.contains(&*name) =>
            {
                faults.push(fault.warning())
            }
            Err(_) => {}
        }
        if assets.watchdog.memory_in_use() > bytes_before + MOST_BYTES_ON_SPEC {
            break;
        }
    }
    (maps.into_values().collect(), faults)
}

/// The tags that an entity with this map has.
pub fn layer_tags(map: &TileMap) -> impl Iterator<Item = &str> {
    let of_layers = map
        .layers
        .iter()
        .flat_map(|layer| layer.names.iter().chain(layer.tile_tags.iter().map(|(tag, _)| tag)));
    of_layers.map(|tag| &**tag)
}

/// Those that become entities.
pub fn objects(maps: &[Rc<TileMap>]) -> impl Iterator<Item = &MapObject> {
    maps.iter().flat_map(|map| &map.objects).filter(|object| !object.class.is_empty())
}

pub fn check(survey: &Survey) -> Vec<Fault> {
    let game = survey.game;
    let mut findings = Vec::from_iter(classes_with_no_prototype(survey));
    findings.extend(survey.broken_levels.iter().cloned());
    for map in &survey.maps {
        let owners = game.templates.all.iter().map(|template| &template.entity);
        let mut owners =
            owners.filter(|owner| owner.shared.map.as_ref().is_some_and(|own| own.name == map.name));
        findings.extend(map.warnings.iter().cloned());
        findings.extend(unused_shape(game, map, owners.any(|owner| owner.shared.solid)));
        findings.extend(not_solid(map));
        findings.extend(check_objects(game, map, &survey.canvases));
    }
    findings
}

fn unused_shape(game: &Game, map: &TileMap, is_all_solid: bool) -> Option<Fault> {
    let number = map.tile_with_unused_shape(is_all_solid)?;
    let fault = Fault::new(format!(
        "tile {number} of `{}` is solid over its whole cell, though it has a collision shape",
        map.name
    ));
    let cure = format!(
        "under [map.{}] set `tile_shapes = true` to use the shapes, or `false` to keep whole cells",
        quoted(&map.name)
    );
    Some(fault.help(cure).warning().in_file(&game.manifest.file))
}

fn not_solid(map: &TileMap) -> Option<Fault> {
    let object = map.object_that_is_not_solid()?;
    let layer = quoted(map.layers[object.layer].name());
    let fault = Fault::new("the property `solid` or `one_way` does nothing for objects with no class");
    let cure = format!("under [map.{}] set `solid = [{layer}]`, or `one_way`", quoted(&map.name));
    Some(object.blame(fault.help(cure)).warning())
}

/// Each kind of finding is given once for a class.
fn check_objects(game: &Game, map: &Rc<TileMap>, canvases: &BTreeSet<String>) -> Vec<Fault> {
    let owner = Entity::blank();
    let set = |entity: &mut Entity, name, value: &Value| {
        let is_canvas =
            name == Property::Sprite.into() && value.text().is_ok_and(|name| canvases.contains(&**name));
        if is_canvas { Ok(()) } else { entity.set(name, value, &game.catalogue) }
    };
    let mut findings = IndexMap::new();
    for object in objects(std::slice::from_ref(map)) {
        let mut found = Vec::new();
        match game.object_to_entity(object, (&owner, map), &set, &mut found) {
            Ok(entity) => found.extend(look_over(game, object, &entity)),
            Err(fault) => found.push(fault.at(|| object.location.clone()).warning()),
        }
        for fault in found {
            findings.entry((&object.class, fault.help.clone())).or_insert(fault);
        }
    }
    findings.into_values().collect()
}

fn look_over(game: &Game, object: &MapObject, entity: &Entity) -> Vec<Fault> {
    let shared = &entity.shared;
    let flaw = object.shape.flaw.clone().filter(|_| shared.collider.is_some() && shared.sprite.is_none());
    let shows =
        entity.visible && shared.visual_bounds().is_some() && game.templates.has_prototype(&object.class);
    let hidden = (shows && !object.visible && !object.properties.contains_key("visible")).then(|| {
        Fault::new(format!(
            "`visible` is off in the editor, but this `{}` shows as its prototype does",
            shortened(&object.class)
        ))
        .help("give the object a bool property named `visible`")
    });
    let wants_picture = game.templates.find_prototype(&object.class).is_none_or(|own| own.has_map_picture);
    let missing = object.missing_picture.clone().filter(|_| wants_picture);
    let own = flaw.into_iter().chain(hidden).map(|fault| object.blame(fault));
    own.chain(missing).map(Fault::warning).collect()
}

fn classes_with_no_prototype(survey: &Survey) -> Option<Fault> {
    let game = survey.game;
    let scenery =
        || objects(&survey.maps).filter(|object| matches!(game.templates.for_object(object), Ok(None)));
    let first = scenery().next()?;
    let mut has_picture = IndexMap::new();
    for object in scenery() {
        *has_picture.entry(object.class.as_str()).or_insert(false) |= object.picture.is_some();
    }
    let prototypes = game.manifest.prototypes.iter().flat_map(|blueprint| &blueprint.prototype);
    let prototypes = Vec::from_iter(prototypes.map(|named| &named.name));
    let listed = || has_picture.iter().take(MOST_CLASSES_LISTED);
    let mut names = Vec::from_iter(listed().map(|(class, _)| format!("`{}`", shortened(class)))).join(", ");
    if has_picture.len() > MOST_CLASSES_LISTED {
        names += &format!(" and {} more", has_picture.len() - MOST_CLASSES_LISTED);
    }
    let tables = listed().map(|(class, &has_picture)| {
        let near = nearest(class, &prototypes).map(|near| format!("  # or did you mean `{near}`?"));
        let picture = if has_picture { "\n    map_picture = true" } else { "" };
        format!("\n    [prototype.{}]{}{picture}", toml_key(&shortened(class)), near.unwrap_or_default())
    });
    let fault = Fault::new(format!("objects are only scenery where their class has no prototype: {names}"));
    let cure = format!("to give them behaviours, add to game.toml:{}", String::from_iter(tables));
    Some(fault.help(cure).warning().at(|| first.location.clone()))
}
