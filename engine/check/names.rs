//! Checks what a script defines, and the fields that it reads and writes.

use super::{NameKind, Site, Survey};
use crate::fault::{Fault, Location, nearest};
use crate::script::{Argument, CAMERA_PROPERTIES, Hook, Owner, api, changed_while_drawing, no_game_field};
use crate::world::{Entity, Property};

pub fn check_definitions(survey: &Survey, script: usize) -> Vec<Fault> {
    let game = survey.game;
    let outline = &survey.outlines[script];
    let mut findings = Vec::new();
    for function in game.functions_of(script) {
        let name = game.catalogue.symbols.name(function.name);
        let found = if let Some(&hook) = Hook::ALL.iter().find(|hook| hook.name() == &*name) {
            unreachable_hook(survey, script, hook)
        } else if survey.natives.get(&*name).into_iter().flatten().any(|&(native, is_for_tests)| {
            !is_for_tests && !native.is_registered() && native.arity().contains(&function.parameters.len())
        }) {
            Some(
                Fault::new(format!("this `{name}` hides the engine's own, in this file"))
                    .help("give it another name")
                    .warning(),
            )
        } else {
            misspelt_hook(survey, script, &name)
        };
        if let Some(fault) = found {
            findings.push(fault.at(|| outline.definition(&name)));
        }
    }
    findings
}

/// A function that nothing calls, and that is named like a hook or a message.
fn misspelt_hook(survey: &Survey, script: usize, name: &str) -> Option<Fault> {
    const FROM_ELSEWHERE: [(&str, Hook); 9] = [
        ("start", Hook::Init),
        ("ready", Hook::Init),
        ("setup", Hook::Init),
        ("on_init", Hook::Init),
        ("tick", Hook::Update),
        ("on_update", Hook::Update),
        ("render", Hook::Draw),
        ("on_draw", Hook::Draw),
        ("on_hit", Hook::Collision),
    ];
    // A name that is called, sent or passed as a pointer stands in the text once more than its definition.
    if survey.words.used.contains(name) || survey.users[script].is_empty() {
        return None;
    }
    let hooks: Vec<&str> = Hook::ALL.iter().map(|hook| hook.name()).collect();
    let hook = nearest(name, &hooks)
        .or_else(|| FROM_ELSEWHERE.iter().find(|(other, _)| *other == name).map(|(_, hook)| hook.name()));
    let message = || name.starts_with("on_").then(|| survey.messages.nearest(name)).flatten();
    let meant = hook.map(String::from).or_else(message)?;
    let fault = Fault::new(format!("`{name}` is not a hook, and nothing calls it"))
        .help(format!("did you mean `{meant}`?"));
    let is_sure = Hook::ALL.iter().any(|known| known.is_reserved() && Some(known.name()) == hook);
    Some(if is_sure { fault } else { fault.warning() })
}

fn unreachable_hook(survey: &Survey, script: usize, hook: Hook) -> Option<Fault> {
    let is_collision = matches!(hook, Hook::Collision | Hook::CollisionStay | Hook::CollisionEnd);
    let is_settled = !survey.has_unknown_tags
        && ![Property::Hits, Property::Collider, Property::Tags]
            .iter()
            .any(|property| survey.assigned.contains(property));
    let users = || survey.users[script].iter().map(|template| &*template.entity.shared);
    let with_collider = || users().filter(|shared| shared.has_shape());
    let can_be_hit = with_collider().any(|ours| {
        ours.hits.iter().any(|tag| survey.shaped_tags.contains(tag))
            || ours.all_tags().any(|tag| survey.hit_tags.contains(&tag))
    });
    let is_own = survey.game.scripts[script].file.root == crate::assets::Root::Game;
    (is_collision && is_settled && is_own && users().next().is_some() && !can_be_hit).then(|| {
        let help = if with_collider().next().is_none() {
            "give the entity a `collider` in game.toml"
        } else {
            "give both a `collider`, and list a tag of one in the other's `hits`"
        };
        Fault::new(format!("`{}` can never be called, as nothing can hit this", hook.name()))
            .help(help)
            .warning()
    })
}

pub fn unknown_field(survey: &Survey, name: &str) -> Option<Fault> {
    (!survey.entity_names.contains(name)).then(|| {
        Fault::new(format!("no entity has a field named `{name}`"))
            .help(Entity::cure_for_missing(name))
            .suggest(name, survey.entity_names.candidates(name))
    })
}

pub fn check_read(survey: &Survey, script: usize, owner: Owner, name: &str) -> Option<Fault> {
    let may_be_made = survey.words.may_make(name);
    let fault = match owner {
        Owner::This => unknown_field(survey, name),
        Owner::Game => (!survey.game_fields.contains(name))
            .then(|| no_game_field(name, survey.game_fields.candidates(name))),
        Owner::Camera => {
            return (!CAMERA_PROPERTIES.contains(&name))
                .then(|| Fault::unknown("camera property", name, CAMERA_PROPERTIES));
        }
        Owner::Other if may_be_made || survey.entity_names.contains(name) => None,
        Owner::Other if name == "normal" => {
            return unknown_field(survey, name)
                .map(|fault| fault.help("a hit has `normal_x` and `normal_y`").warning());
        }
        // Only a map from a file could have such a key.
        Owner::Other
            if name == "length"
                && !survey.has_game_data
                && ["data", "properties"].iter().all(|word| !survey.words.used.contains(word)) =>
        {
            let cure = "write .len() for an array or a string, and .length() for a vector";
            return Some(Fault::new("nothing has a property named `length`").help(cure).warning());
        }
        // It may be a map, a hit or one of Rhai's own values, so only a near miss is worth a word.
        Owner::Other => {
            let is_known = survey.has_game_data
                || survey.builtins.contains(&(format!("get${name}"), 1))
                || Hook::Collision.doc().contains(name)
                || api::natives().any(|native| native.doc.contains(name));
            let is_near = !is_known && name.len() > 3 && survey.entity_names.nearest(name).is_some();
            return is_near.then(|| unknown_field(survey, name)).flatten().map(Fault::warning);
        }
    }?;
    let is_library = survey.game.scripts[script].file.root == crate::assets::Root::Library;
    Some(if may_be_made || is_library { fault.warning() } else { fault })
}

pub fn check_may_write(site: Site, owner: Owner) -> Option<Fault> {
    let is_in_world = owner != Owner::Other && !site.is_value(owner);
    (is_in_world && site.function == Hook::Draw.name()).then(changed_while_drawing)
}

pub fn check_write(
    survey: &Survey,
    site: Site,
    owner: Owner,
    name: &str,
    value: &(Argument, Location),
) -> Vec<Fault> {
    let mut findings = Vec::from_iter(check_may_write(site, owner));
    match (owner, survey.game.catalogue.symbols.intern(name).property()) {
        (Owner::Other, _) => {}
        _ if matches!(&value.0, Argument::Text(text) if text.contains("${")) => {
            findings.push(super::traps::no_interpolation())
        }
        _ if site.is_value(owner) => {}
        (Owner::Camera, _) => findings.extend(check_read(survey, site.script, owner, name)),
        (Owner::This, Some(property)) if !property.is_writable() => {
            findings.push(Fault::new(format!("`{name}` is read-only")))
        }
        (Owner::This, Some(Property::Animation))
            if let Argument::Text(animation) = &value.0
                && !animation.is_empty()
                && !survey.assigned.contains(&Property::Sprite) =>
        {
            let users = survey.users[site.script].iter();
            let mut sheets = users.filter_map(|template| template.entity.shared.sprite.as_ref());
            match sheets.next().map(|first| first.find_animation(animation)) {
                None => findings.extend(survey.verify(NameKind::Animation, value)),
                Some(Err(fault))
                    if sheets
                        .all(|sheet| sheet.animations.iter().all(|known| *known.name != **animation)) =>
                {
                    findings.push(fault.at(|| value.1.clone()))
                }
                Some(_) => {}
            }
        }
        (Owner::This, Some(_)) => findings
            .extend(NameKind::of_property(name).into_iter().flat_map(|kind| survey.verify(kind, value))),
        _ => findings.extend(stray_field(survey, owner, name)),
    }
    findings
}

/// Assigning makes a field, so a mistake there would go unnoticed at run time.
pub fn stray_field(survey: &Survey, owner: Owner, name: &str) -> Option<Fault> {
    let symbol = survey.game.catalogue.symbols.intern(name);
    let is_used = survey.read.contains(name) || survey.tested.contains(name);
    if is_used || survey.declared.contains(&symbol) || (owner == Owner::This && symbol.property().is_some()) {
        return None;
    }
    let known = if owner == Owner::Game { &survey.game_fields } else { &survey.entity_names };
    // Any short name is near some other, so it counts only if it is made of the same letters.
    let is_swap = |known: &str| known.len() == name.len() && name.chars().all(|c| known.contains(c));
    let mut others = known.candidates(name);
    others.retain(|known| *known != name && (name.len() > 3 || is_swap(known)));
    let usual = Property::instead_of(name).filter(|_| owner == Owner::This).map(String::from);
    let help = usual.or_else(|| Some(format!("did you mean `{}`?", nearest(name, &others)?)))?;
    Some(Fault::new(format!("this makes a new field `{name}`, which nothing reads")).help(help).warning())
}
