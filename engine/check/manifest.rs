//! Checks what `game.toml` names, beyond what loading it has already.

use std::collections::HashSet;

use super::{Dictionary, NameKind, Survey};
use crate::assets::{AssetKind, FileId, Root};
use crate::collision::Response;
use crate::fault::{Fault, Location};
use crate::script::{Game, Mention, Origin};
use crate::world::manifest::top_keys;
use crate::world::{Property, Value};

pub fn check(survey: &Survey) -> Vec<Fault> {
    let mut findings = named_assets(survey.game);
    findings.extend(unused_scripts(survey));
    findings.extend(quoted_numbers(survey));
    findings.extend(misplaced_settings(survey));
    check_blueprints(survey, &mut findings);
    findings
}

fn named_assets(game: &Game) -> Vec<Fault> {
    let mut findings = Vec::new();
    let assets = &game.catalogue.assets;
    for &kind in AssetKind::ALL {
        for spec in assets.specs.declared(kind) {
            findings.extend(
                assets.findings(kind, spec.name).into_iter().map(|fault| fault.at(|| spec.location.clone())),
            );
        }
    }
    for music in game.manifest.scenes.values().flat_map(|(scene, _)| &scene.music) {
        if !music.name.is_empty() {
            let found = assets.findings(AssetKind::Music, &music.name);
            findings.extend(found.into_iter().map(|fault| fault.at(|| music.span.location())));
        }
    }

    let mut named = HashSet::new();
    for shared in game.templates.all.iter().map(|template| &template.entity.shared) {
        let sprite = shared.sprite.iter().map(|sheet| (AssetKind::Sprite, &*sheet.name));
        for (kind, name) in
            sprite.chain(shared.font_choice.file.iter().map(|name| (AssetKind::Font, &**name)))
        {
            if named.insert((kind.word(), name)) {
                findings.extend(assets.findings(kind, name));
            }
        }
    }
    findings
}

/// Keys that belong at the top of the file, and stand under `[game]`.
fn misplaced_settings(survey: &Survey) -> Vec<Fault> {
    let mut findings = Vec::new();
    let settings = top_keys();
    for (field, _) in survey.game.manifest.game.iter().filter(|(field, _)| !survey.read.contains(&field.name))
    {
        if field.name.contains('_') && settings.iter().any(|key| key.name == field.name) {
            let fault = Fault::new(format!("under [game], `{}` is only a field", field.name));
            findings
                .push(fault.help("move it to the top of the file").warning().at(|| field.span.location()));
        }
    }
    findings
}

/// The collision keys and the fields of each prototype and entity. It stops once there are findings enough.
fn check_blueprints(survey: &Survey, findings: &mut Vec<Fault>) {
    let game = survey.game;
    let symbols = &game.catalogue.symbols;
    let all = || game.templates.all.iter().map(|template| &*template.entity.shared);
    let shaped: HashSet<_> = all()
        .filter(|shared| shared.collider.is_some())
        .flat_map(|shared| shared.ancestors.iter().copied().map(Some).chain([shared.prototype]))
        .collect();
    let solid_objects = super::maps::objects(&survey.maps).filter(|object| {
        let prototype = game.templates.find_prototype(&object.class);
        object.properties.contains_key("solid")
            || prototype.is_some_and(|prototype| prototype.entity.shared.solid)
    });
    let solid: HashSet<_> = all()
        .filter(|shared| shared.solid || shared.map.is_some())
        .flat_map(|shared| shared.all_tags())
        .chain(
            solid_objects
                .flat_map(|object| object.tags.iter().chain([&object.class]))
                .map(|tag| symbols.intern(tag)),
        )
        .chain(survey.maps.iter().flat_map(|map| super::maps::layer_tags(map)).map(|tag| symbols.intern(tag)))
        .collect();
    let has_fixed_tags = !survey.has_unknown_tags && !survey.assigned.contains(&Property::Tags);
    let shapeless: HashSet<_> = all()
        .flat_map(|shared| shared.all_tags())
        .filter(|tag| !survey.shaped_tags.contains(tag))
        .filter(|_| has_fixed_tags && !survey.assigned.contains(&Property::Collider))
        .collect();
    let is_settled = has_fixed_tags
        && [Property::Solid, Property::Hits].iter().all(|property| !survey.assigned.contains(property));
    let fields = Vec::from_iter(game.scripts.iter().map(|script| {
        Dictionary::from_iter(script.fields.iter().map(|(name, _)| symbols.name(*name).to_string()))
    }));
    for (blueprint, template) in game.manifest.blueprints().zip(&game.templates.all[1..]) {
        if findings.len() >= super::MOST_FINDINGS / 2 {
            break;
        }
        let shared = &template.entity.shared;
        if let Some((Value::Array(hits), span)) = blueprint.properties.get(&Property::Hits) {
            let unknown =
                hits.0.iter().filter_map(|tag| tag.text().ok()).filter(|tag| !survey.tags.contains(&***tag));
            // With no tag that is near it, it may be for something that is not written yet.
            let fault = |tag: &crate::world::Text| {
                let tags = survey.names(NameKind::Tag);
                let fault = tags.unknown("tag", tag).at(|| span.location());
                let is_misspelt = !survey.has_unknown_tags && tags.nearest(tag).is_some();
                if is_misspelt { fault } else { fault.warning() }
            };
            findings.extend(unknown.take(super::MOST_FINDINGS / 2).map(fault));
            if let Some(&tag) = shared.hits.iter().find(|tag| shapeless.contains(tag)) {
                let fault = Fault::new(format!(
                    "nothing tagged `{}` has a collider, so none is hit",
                    symbols.name(tag)
                ));
                findings.push(fault.help("give it collider = \"box\"").warning().at(|| span.location()));
            }
        }
        let needs_collider = [Property::Hits, Property::Response, Property::Solid]
            .into_iter()
            .find_map(|property| Some((property, blueprint.properties.get(&property)?)));
        if let Some((property, (_, span))) = needs_collider.filter(|_| {
            let is_shaped_in_a_scene =
                template.origin == Origin::Prototype && shaped.contains(&shared.prototype);
            !(shared.has_shape() || is_shaped_in_a_scene || survey.assigned.contains(&Property::Collider))
        }) {
            findings.push(
                Fault::new(format!("`{}` does nothing without a collider", property.name()))
                    .help("add collider = \"box\"")
                    .warning()
                    .at(|| span.location()),
            );
        }
        if let Some((_, span)) = blueprint.properties.get(&Property::Response)
            && is_settled
            && shared.response != Some(Response::Separate)
            && !shared.hits.is_empty()
            && shared.hits.iter().all(|tag| !solid.contains(tag))
        {
            let fault = Fault::new("`response` does nothing, as nothing in `hits` is solid");
            findings.push(
                fault.help("give what should hold it back solid = true").warning().at(|| span.location()),
            );
        }
        let declared = || template.behaviours.iter().map(|&script| &fields[script]);
        for (field, _) in blueprint.keys.fields.iter().filter(|(field, _)| {
            !declared().any(|names| names.contains(&field.name))
                && !survey.read.contains(&field.name)
                && !survey.tested.contains(&field.name)
        }) {
            let fault = Fault::new(format!("no behaviour declares or reads a field named `{}`", field.name))
                .suggest(&field.name, declared().flat_map(|names| names.candidates(&field.name)));
            findings.push(fault.warning().at(|| field.span.location()));
        }
    }
}

fn unused_scripts(survey: &Survey) -> Vec<Fault> {
    let game = survey.game;
    let folders = &survey.game.catalogue.assets.folders;
    let used: HashSet<&str> = game.scripts.iter().map(|script| script.file.path.as_str()).collect();
    let unused = |name: String| {
        let stem = name.strip_suffix(".rhai")?;
        let path = format!("scripts/{name}");
        (!folders.is_flat && !used.contains(path.as_str())).then(|| {
            let fault = Fault::new("nothing uses this script")
                .help(format!("list \"{stem}\" in the `behaviours` of a prototype"));
            fault.warning().at(|| Location::file(&folders.label(&FileId { root: Root::Game, path })))
        })
    };
    folders.names_under(Root::Game, "scripts/", 4).into_iter().filter_map(unused).collect()
}

/// `score = "0"`, which `+= 10` would turn into "010".
fn quoted_numbers(survey: &Survey) -> Vec<Fault> {
    let manifest = &survey.game.manifest;
    let updated: HashSet<&String> = survey
        .mentions()
        .filter_map(|mention| if let Mention::Update { name, .. } = mention { Some(name) } else { None })
        .collect();
    let fields =
        manifest.game.iter().chain(manifest.blueprints().flat_map(|blueprint| &blueprint.keys.fields));
    fields
        .filter(|(field, value)| {
            updated.contains(&field.name) && matches!(value, Value::Str(text) if text.parse::<i64>().is_ok())
        })
        .map(|(field, _)| {
            Fault::new(format!("`{}` is in quotes, so it is text and not a number", field.name))
                .help("take the quotes away")
                .warning()
                .at(|| field.span.location())
        })
        .collect()
}
