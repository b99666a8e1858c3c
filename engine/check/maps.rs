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

/// Those of its entities. If a script chooses maps too, also those that it names, and then any that there are.
pub fn maps_of(game: &Game, words: &Words, is_chosen_by_script: bool) -> Vec<Rc<TileMap>> {
    let assets = &game.catalogue.assets;
    let own = game.templates.all.iter().filter_map(|template| template.entity.shared.map.clone());
    let mut maps: IndexMap<_, _> = own.map(|map| (map.name.clone(), map)).collect();
    if is_chosen_by_script {
        let named = BTreeSet::from_iter(
            words.quoted.iter().filter(|word| assets.is_map(word)).map(|word| word.to_string()),
        );
        let files = assets.names(AssetKind::Map).into_iter().flat_map(|file| assets.maps_in(&file));
        let bytes_before = assets.watchdog.memory_in_use();
        for name in named.into_iter().chain(files).take(MOST_MAPS_ON_SPEC) {
            maps.extend(assets.map(&name).map(|map| (map.name.clone(), map)));
            if assets.watchdog.memory_in_use() > bytes_before + MOST_BYTES_ON_SPEC {
                break;
            }
        }
    }
    maps.into_values().collect()
}

/// Those that become entities.
pub fn objects(maps: &[Rc<TileMap>]) -> impl Iterator<Item = &MapObject> {
    maps.iter().flat_map(|map| &map.objects).filter(|object| !object.class.is_empty())
}

pub fn check(survey: &Survey) -> Vec<Fault> {
    let game = survey.game;
    let mut findings = Vec::from_iter(classes_with_no_prototype(survey));
    for map in &survey.maps {
        let owners = game.templates.all.iter().map(|template| &template.entity);
        let mut owners =
            owners.filter(|owner| owner.shared.map.as_ref().is_some_and(|own| own.name == map.name));
        findings.extend(map.warnings.iter().cloned());
        findings.extend(unused_shape(game, map, owners.any(|owner| owner.shared.solid)));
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
