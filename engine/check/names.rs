//! Checks what a script defines, and the fields that it reads and writes.

use super::{NameKind, Survey};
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
        } else if api::natives()
            .any(|native| native.name() == &*name && native.arity().contains(&function.parameters.len()))
        {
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
    let hooks: Vec<&str> = Hook::ALL.iter().map(|hook| hook.name()).collect();
    let hook = nearest(name, &hooks)
        .or_else(|| FROM_ELSEWHERE.iter().find(|(other, _)| *other == name).map(|(_, hook)| hook.name()));
    let messages = if name.starts_with("on_") { Vec::from_iter(&survey.messages) } else { Vec::new() };
    let meant = hook.or_else(|| nearest(name, &messages))?;
    // A name that is called, sent or passed as a pointer stands in the text once more than its definition.
    let is_word = |text: &str, at: usize| {
        ![text[..at].chars().next_back(), text[at + name.len()..].chars().next()]
            .into_iter()
            .flatten()
            .any(|c| c.is_alphanumeric() || c == '_')
    };
    let code = survey
        .game
        .scripts
        .iter()
        .flat_map(|script| script.text.lines())
        .map(|line| line.split("//").next().unwrap_or(""));
    let is_used = code.into_iter().any(|line| {
        line.match_indices(name).any(|(at, _)| is_word(line, at) && !line[..at].trim_end().ends_with("fn"))
    });
    (!is_used && survey.users(script).next().is_some()).then(|| {
        let fault = Fault::new(format!("`{name}` is not a hook, and nothing calls it"))
            .help(format!("did you mean `{meant}`?"));
        if hook.is_some() { fault } else { fault.warning() }
    })
}

fn unreachable_hook(survey: &Survey, script: usize, hook: Hook) -> Option<Fault> {
    let is_collision = matches!(hook, Hook::Collision | Hook::CollisionStay | Hook::CollisionEnd);
    let is_settled = !survey.has_unknown_tags
        && ![Property::Hits, Property::Collider, Property::Tags]
            .iter()
            .any(|property| survey.assigned.contains(property));
    let all = || {
        survey
            .game
            .templates
            .all
            .iter()
            .map(|template| &*template.entity.shared)
            .filter(|shared| shared.has_shape())
    };
    let lists = |a: &crate::world::SharedProperties, b: &crate::world::SharedProperties| {
        a.hits.iter().any(|&tag| b.has_tag(tag))
    };
    let users = || survey.users(script).map(|template| &*template.entity.shared);
    let with_collider = || users().filter(|shared| shared.has_shape());
    let can_be_hit =
        with_collider().any(|ours| all().any(|theirs| lists(ours, theirs) || lists(theirs, ours)));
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

fn entity_names<'a>(survey: &'a Survey) -> impl Iterator<Item = &'a str> {
    Property::ALL
        .iter()
        .map(|property| property.name())
        .chain(survey.entity_fields.iter().map(String::as_str))
}

pub fn unknown_field(survey: &Survey, name: &str) -> Option<Fault> {
    let fault =
        || Fault::new(format!("no entity has a field named `{name}`")).help(Entity::cure_for_missing(name));
    (!entity_names(survey).any(|known| known == name)).then(|| fault().suggest(name, entity_names(survey)))
}

/// Whether a script could make the field in a way that leaves no trace in its syntax: `e[name] = 1`.
pub fn is_quoted(survey: &Survey, name: &str) -> bool {
    survey.game.scripts.iter().any(|script| {
        script.text.contains(&format!("\"{name}\"")) || script.text.contains(&format!("{name}:"))
    })
}

pub fn check_read(survey: &Survey, script: usize, owner: Owner, name: &str) -> Option<Fault> {
    let fault = match owner {
        Owner::This => unknown_field(survey, name),
        Owner::Game => (!survey.game_fields.contains(name)).then(|| no_game_field(name, &survey.game_fields)),
        Owner::Camera => {
            return Some(Fault::unknown("camera property", name, CAMERA_PROPERTIES))
                .filter(|_| !CAMERA_PROPERTIES.contains(&name));
        }
        Owner::Other if name == "normal" && !is_quoted(survey, name) => {
            return unknown_field(survey, name)
                .map(|fault| fault.help("a hit has `normal_x` and `normal_y`").warning());
        }
        // It may be a map, a hit or one of Rhai's own values, so only a near miss is worth a word.
        Owner::Other => {
            let is_known = survey.builtins.contains(&(format!("get${name}"), 1))
                || api::natives().any(|native| native.doc.contains(name))
                || Hook::Collision.doc().contains(name);
            let is_near = name.len() > 3 && nearest(name, &Vec::from_iter(entity_names(survey))).is_some();
            return unknown_field(survey, name)
                .filter(|_| {
                    is_near
                        && !is_known
                        && !is_quoted(survey, name)
                        && !survey.game.manifest.game.iter().any(|(_, value)| !value.is_plain())
                })
                .map(Fault::warning);
        }
    }?;
    let is_library = survey.game.scripts[script].file.root == crate::assets::Root::Library;
    Some(if is_quoted(survey, name) || is_library { fault.warning() } else { fault })
}

pub fn check_may_write(function: &str, owner: Owner) -> Option<Fault> {
    (owner != Owner::Other && function == Hook::Draw.name()).then(changed_while_drawing)
}

pub fn check_write(
    survey: &Survey,
    script: usize,
    function: &str,
    owner: Owner,
    name: &str,
    value: &(Argument, Location),
) -> Option<Fault> {
    let property = survey.game.catalogue.symbols.intern(name).property();
    match (owner, property) {
        (Owner::Other, _) => None,
        _ if let Some(fault) = check_may_write(function, owner) => Some(fault),
        _ if matches!(&value.0, Argument::Text(text) if text.contains("${")) => {
            Some(super::traps::no_interpolation())
        }
        (Owner::Camera, _) => check_read(survey, script, owner, name),
        (Owner::This, Some(property)) if !property.is_writable() => {
            Some(Fault::new(format!("`{name}` is read-only")))
        }
        (Owner::This, Some(Property::Animation))
            if let Argument::Text(animation) = &value.0
                && !animation.is_empty()
                && !survey.assigned.contains(&Property::Sprite) =>
        {
            let sheets: Vec<_> =
                survey.users(script).filter_map(|template| template.entity.shared.sprite.as_ref()).collect();
            match sheets
                .iter()
                .map(|sheet| sheet.find_animation(animation).err())
                .collect::<Option<Vec<Fault>>>()?
                .into_iter()
                .next()
            {
                Some(fault) => Some(fault.at(|| value.1.clone())),
                None => survey.verify(NameKind::Animation, value).err(),
            }
        }
        (Owner::This, Some(_)) => survey.verify(NameKind::of_property(name)?, value).err(),
        _ => stray_field(survey, owner, name),
    }
}

/// Assigning makes a field, so a mistake there would go unnoticed at run time.
pub fn stray_field(survey: &Survey, owner: Owner, name: &str) -> Option<Fault> {
    let game = survey.game;
    let symbol = survey.game.catalogue.symbols.intern(name);
    if survey.read.contains(name) || (owner == Owner::This && symbol.property().is_some()) {
        return None;
    }
    let known: Vec<&str> = if owner == Owner::Game {
        survey.game_fields.iter().map(String::as_str).collect()
    } else {
        entity_names(survey).collect()
    };
    let is_declared = game.starting_state.get(symbol).is_some()
        || game.templates.all.iter().any(|template| template.entity.fields.get(symbol).is_some());
    // Any short name is near some other, so it counts only if it is made of the same letters.
    let is_swap = |known: &str| known.len() == name.len() && name.chars().all(|c| known.contains(c));
    let others: Vec<&str> =
        known.into_iter().filter(|known| *known != name && (name.len() > 3 || is_swap(known))).collect();
    let usual = Property::instead_of(name).filter(|_| owner == Owner::This).map(String::from);
    let help = usual
        .or_else(|| Some(format!("did you mean `{}`?", nearest(name, &others)?)))
        .filter(|_| !is_declared)?;
    Some(Fault::new(format!("this makes a new field `{name}`, which nothing reads")).help(help).warning())
}
