//! Checks what `game.toml` names, beyond what loading it has already.

use std::collections::HashSet;

use super::Survey;
use crate::assets::{FileId, Root};
use crate::fault::{Fault, Place, nearest};
use crate::script::{Mention, Origin};
use crate::world::manifest::schema;
use crate::world::{Property, Value};

pub fn check(survey: &Survey) -> Vec<Fault> {
    let (game, mut findings) = (survey.game, Vec::new());
    let (assets, symbols) = (&game.catalogue.assets, &game.catalogue.symbols);
    let sprites =
        assets.specs.sprites.iter().map(|(name, (_, place))| (assets.sheet(name).err(), place.clone()));
    let tracks =
        assets.specs.music.iter().map(|(name, (_, place))| (assets.track(name).err(), place.clone()));
    let maps = assets.specs.maps.iter().map(|(name, typed)| (assets.map(name).err(), typed.place.clone()));
    let music =
        game.manifest.scenes.values().flat_map(|scene| &scene.music).filter(|music| !music.name.is_empty());
    let music = music.map(|music| (assets.track(&music.name).err(), music.spot.place()));
    findings.extend(
        sprites.chain(tracks).chain(maps).chain(music).filter_map(|(fault, place)| Some(fault?.at(|| place))),
    );

    findings.extend(unused_scripts(survey));
    findings.extend(quoted_numbers(survey));
    let settings = schema::top();
    for (field, _) in game.manifest.game.iter().filter(|(field, _)| !survey.read.contains(&field.name)) {
        if field.name.contains('_') && settings.iter().any(|key| key.name == field.name) {
            let fault = Fault::new(format!("under [game], `{}` is only a field", field.name));
            findings.push(fault.help("move it to the top of the file").warning().at(|| field.spot.place()));
        }
    }

    let all = || game.templates.all.iter().map(|template| &*template.entity.traits);
    let shaped: HashSet<_> =
        all().filter(|traits| traits.collider.is_some()).map(|traits| traits.prototype).collect();
    let solid: HashSet<_> = all()
        .filter(|traits| traits.solid || traits.map.is_some())
        .flat_map(|traits| traits.all_tags())
        .collect();
    let hittable: HashSet<_> =
        all().filter(|traits| traits.has_shape()).flat_map(|traits| traits.all_tags()).collect();
    let shapeless: HashSet<_> = all()
        .flat_map(|traits| traits.all_tags())
        .filter(|tag| !hittable.contains(tag))
        .filter(|_| !survey.has_unknown_tags && !survey.assigned.contains(&Property::Collider))
        .collect();
    let is_settled = !survey.has_unknown_tags
        && [Property::Solid, Property::Hits].iter().all(|property| !survey.assigned.contains(property));
    for (blueprint, template) in game.manifest.blueprints().zip(&game.templates.all[1..]) {
        if findings.len() >= super::MOST_FINDINGS / 2 {
            break;
        }
        let traits = &template.entity.traits;
        if let Some((Value::Array(hits), spot)) = blueprint.properties.get(&Property::Hits) {
            let unknown =
                hits.0.iter().filter_map(|tag| tag.text().ok()).filter(|tag| !survey.tags.contains(&***tag));
            // With no tag that is near it, it may be for something that is not written yet.
            let fault = |tag: &crate::world::Text| {
                let fault = Fault::unknown("tag", tag, &survey.tags).at(|| spot.place());
                let is_slip =
                    !survey.has_unknown_tags && nearest(tag, &Vec::from_iter(&survey.tags)).is_some();
                if is_slip { fault } else { fault.warning() }
            };
            findings.extend(unknown.take(super::MOST_FINDINGS / 2).map(fault));
            findings.extend(traits.hits.iter().find(|tag| shapeless.contains(tag)).map(|&tag| {
                Fault::new(format!("nothing tagged `{}` has a collider, so none is hit", symbols.name(tag)))
                    .help("give it collider = \"box\"")
                    .warning()
                    .at(|| spot.place())
            }));
        }
        let needs_collider = [Property::Hits, Property::Response, Property::Solid]
            .into_iter()
            .find_map(|property| Some((property, blueprint.properties.get(&property)?)));
        if let Some((property, (_, spot))) = needs_collider.filter(|_| {
            let is_shaped_in_a_scene =
                template.origin == Origin::Prototype && shaped.contains(&traits.prototype);
            !(traits.has_shape() || is_shaped_in_a_scene || survey.assigned.contains(&Property::Collider))
        }) {
            findings.push(
                Fault::new(format!("`{}` does nothing without a collider", property.name()))
                    .help("add collider = \"box\"")
                    .warning()
                    .at(|| spot.place()),
            );
        }
        if let Some((_, spot)) = blueprint.properties.get(&Property::Response)
            && is_settled
            && !traits.hits.is_empty()
            && traits.hits.iter().all(|tag| !solid.contains(tag))
        {
            let fault = Fault::new("`response` does nothing, as nothing in `hits` is solid");
            findings
                .push(fault.help("give what should hold it back solid = true").warning().at(|| spot.place()));
        }
        let declared: Vec<_> = template
            .behaviours
            .iter()
            .flat_map(|&script| &game.scripts[script].fields)
            .map(|(name, _)| symbols.name(*name))
            .collect();

        for (field, _) in blueprint.fields.iter().filter(|(field, _)| {
            !declared.iter().any(|name| **name == field.name) && !survey.read.contains(&field.name)
        }) {
            let fault = Fault::new(format!("no behaviour declares or reads a field named `{}`", field.name))
                .suggest(&field.name, &declared);
            findings.push(fault.warning().at(|| field.spot.place()));
        }
    }
    findings
}

fn unused_scripts(survey: &Survey) -> Vec<Fault> {
    let (game, folders) = (survey.game, &survey.game.catalogue.assets.folders);
    let used: HashSet<&str> = game.scripts.iter().map(|script| script.file.path.as_str()).collect();
    let unused = |name: String| {
        let (stem, path) = (name.strip_suffix(".rhai")?, format!("scripts/{name}"));
        (!folders.is_flat && !used.contains(path.as_str())).then(|| {
            let fault = Fault::new("nothing uses this script")
                .help(format!("list \"{stem}\" in the `behaviours` of a prototype"));
            fault.warning().at(|| Place::file(&folders.label(&FileId { root: Root::Game, path })))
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
    let fields = manifest.game.iter().chain(manifest.blueprints().flat_map(|blueprint| &blueprint.fields));
    fields
        .filter(|(field, value)| {
            updated.contains(&field.name) && matches!(value, Value::Str(text) if text.parse::<i64>().is_ok())
        })
        .map(|(field, _)| {
            Fault::new(format!("`{}` is in quotes, so it is text and not a number", field.name))
                .help("take the quotes away")
                .warning()
                .at(|| field.spot.place())
        })
        .collect()
}
