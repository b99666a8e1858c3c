//! Moves a living world from one version of its game to another. Code is replaced and state stays;
//! a changed starting value reaches whatever still holds the old one.

use std::rc::Rc;
use std::sync::Arc;

use super::scene;
use crate::assets::Table;
use crate::fault::Result;
use crate::script::{Game, Hook, Host, Origin, Output, Template};
use crate::world::{Entity, Fields, Pose, Property, SceneChange, SharedProperties, Value};

/// After a fault the world is left halfway.
pub fn reload(host: &mut Host, new: &Rc<Game>) -> Result<()> {
    let old = std::mem::replace(&mut host.game, new.clone());
    host.renew_allowance();
    merge_fields(&mut host.world.game, &old.starting_state, &new.starting_state);

    let is_gone =
        |change: SceneChange| new.manifest.find_scene(&new.catalogue.symbols.name(change.scene)).is_none();
    host.world.transition.take_if(|transition| transition.change.is_some_and(is_gone));

    let played = &mut host.world.played_steps;
    *played = *played * u64::from(new.manifest.fps) / u64::from(old.manifest.fps);
    if new.manifest.scene(&new.catalogue.symbols.name(host.world.scene)).is_err() {
        host.world.declare_canvases(&new.catalogue.assets)?;
        let scene = new.catalogue.symbols.intern(&new.manifest.first_scene);
        return scene::enter(host, SceneChange { scene, resets_game: false })
            .and_then(|()| scene::settle(host));
    }

    let successors = match_templates(&old, new);
    let mut newcomers = Vec::new();
    let mut new_children = Vec::new();
    // Entities that shared their properties go on sharing them, unless the merge tells them apart.
    let mut refreshed: Table<_, (Rc<SharedProperties>, Entity)> = Table::default();
    for index in 0..host.world.entities.len() {
        let entity = &mut host.world.entities.all_mut()[index];
        let (_, model) =
            refreshed.entry((Rc::as_ptr(&entity.shared), entity.animation)).or_insert_with(|| {
                let mut model = entity.clone();
                model.refresh_assets(&new.catalogue);
                (entity.shared.clone(), model)
            });
        entity.shared = model.shared.clone();
        entity.animation = model.animation;
        let was = &old.templates.all[entity.template as usize];
        let successor = successors[entity.template as usize];
        // One whose prototype an earlier save took away gets it back.
        let own = || {
            Some(
                new.templates
                    .prototype(&new.catalogue.symbols.name(entity.shared.prototype?))
                    .ok()?
                    .entity
                    .template as usize,
            )
        };
        let successor = if entity.template == 0 { own() } else { successor };
        let had = |script: usize| {
            entity.template == 0
                || was.behaviours.iter().any(|&known| old.scripts[known].name == new.scripts[script].name)
        };
        let inits =
            successor.into_iter().flat_map(|successor| new.templates.all[successor].hooks(Hook::Init));
        newcomers
            .extend(inits.filter(|&&init| !had(new.functions[init].script)).map(|&init| (entity.id, init)));
        entity.template = successor.unwrap_or(0) as u32;
        match successor {
            Some(successor) => {
                let now = &new.templates.all[successor];
                merge_entity(entity, was, now, new);
                let is_kept = |child: usize| was.children.clone().any(|old| successors[old] == Some(child));
                new_children.extend(
                    now.children.clone().filter(|&child| !is_kept(child)).map(|child| (index, child)),
                );
                if matches!(now.origin, Origin::Child(_)) {
                    host.world.entities.change_place(index, was.entity.pose(), now.entity.pose());
                }
            }
            None if was.origin != Origin::Prototype => host.world.entities.destroy(index),
            None => {}
        }
    }

    host.world.declare_canvases(&new.catalogue.assets)?;
    let survivors = host.world.entities.len();
    (0..survivors).for_each(|index| host.world.entities.note_change(index));
    for (parent, child) in new_children {
        host.add_child(parent, child)?;
    }
    let scene_name = new.catalogue.symbols.name(host.world.scene);
    for added in new
        .templates
        .of_scene(&scene_name)
        .filter(|template| !successors.contains(&Some(template.entity.template as usize)))
    {
        added.span.blame(host.add(added.entity.clone()))?;
    }
    host.init_from(survivors)?;
    // A behaviour that an entity has just gained has not had its `init` yet.
    for (id, init) in newcomers {
        if host.world.entities.is_alive(id) {
            host.run(new, init, Some(id), &[])?;
        }
    }
    follow_music(host, &old, &scene_name)?;
    for index in 0..survivors {
        if host.world.entities[index].alive {
            host.hook(new, index, Hook::Reload, &[])?;
        }
    }
    scene::settle(host)
}

/// For each old template, the new one that takes its place. Scene entries have no names, so those
/// that are unchanged pair up first, then the others of each prototype in order.
fn match_templates(old: &Game, new: &Game) -> Vec<Option<usize>> {
    let behaviours = |game: &Game, template: &Template| {
        Vec::from_iter(template.behaviours.iter().map(|&script| game.scripts[script].name))
    };
    type Likeness<'a> = &'a dyn Fn(&Template, &Template) -> bool;
    let tests: [Likeness; 3] = [
        &|a, b| a.is_like(b) && behaviours(old, a) == behaviours(new, b),
        &|a, b| behaviours(old, a) == behaviours(new, b),
        &|a, b| {
            a.entity.shared.prototype.is_some()
                || a.properties == b.properties
                || behaviours(old, a).iter().any(|name| behaviours(new, b).contains(name))
        },
    ];
    let mut successors = vec![None; old.templates.all.len()];
    let mut unclaimed: std::collections::VecDeque<usize> = (0..new.templates.all.len()).collect();
    for test in tests {
        for (was, successor) in
            old.templates.all.iter().zip(&mut successors).filter(|(_, successor)| successor.is_none())
        {
            let suits = |now: &Template| {
                now.origin == was.origin
                    && now.entity.shared.prototype == was.entity.shared.prototype
                    && test(was, now)
            };
            *successor = unclaimed
                .iter()
                .position(|&now| suits(&new.templates.all[now]))
                .and_then(|at| unclaimed.remove(at));
        }
    }
    successors
}

fn merge_fields(live: &mut Fields, old: &Fields, new: &Fields) {
    for (name, value) in new.iter() {
        if live.get(*name).is_none_or(|held| Some(held) == old.get(*name) && held != value) {
            live.set(*name, value.clone());
        }
    }
}

fn merge_entity(entity: &mut Entity, was: &Template, now: &Template, game: &Game) {
    merge_fields(&mut entity.fields, &was.entity.fields, &now.entity.fields);
    if was.entity.shared.keyed() != now.entity.shared.keyed() {
        entity.shared_mut().merge_keys(&was.entity.shared, &now.entity.shared);
    }
    if was.properties == now.properties {
        return;
    }
    let symbols = &game.catalogue.symbols;
    let holds_old = |property: Property| match property {
        Property::Pivot => entity.shared.pivot == was.entity.shared.pivot,
        _ => property.get(entity, symbols) == property.get(&was.entity, symbols),
    };
    let differs = |property| was.properties.get(&property) != now.properties.get(&property);
    // A new sprite starts with no animation, so its frame and animation are set again.
    let follows_sprite = |property: Property| {
        property.depends_on(Property::Sprite)
            && differs(Property::Sprite)
            && now.properties.contains_key(&property)
    };
    let mut due: Vec<Property> = Property::writable()
        .filter(|&property| (differs(property) || follows_sprite(property)) && holds_old(property))
        .filter(|property| !(matches!(now.origin, Origin::Child(_)) && Pose::PROPERTIES.contains(property)))
        .collect();
    due.sort_by_key(|property| property.setting_order());
    for property in due {
        let unset =
            || if property == Property::Pivot { Value::Unit } else { property.get(&now.entity, symbols) };
        // It suited the template. If it does not suit what this entity has become, the entity stays as it is.
        let _ = property.set(
            entity,
            &now.properties.get(&property).cloned().unwrap_or_else(unset),
            &game.catalogue,
        );
    }
}

fn follow_music(host: &mut Host, old: &Game, scene: &str) -> Result<()> {
    let new = host.game.clone();
    let [before, after] =
        [old, &new].map(|game| game.manifest.find_scene(scene).and_then(|scene| scene.music.clone()));
    let playing = host.world.playing_music().map(|music| music.name.to_string());
    host.outbox.push(Output::Sound(host.volumes()));
    if let Some(after) = after.filter(|after| {
        playing == before.as_ref().map(|before| before.name.clone()) && playing.as_ref() != Some(&after.name)
    }) {
        return after.span.blame(host.change_music(&after.name));
    }
    let tracks = playing.map(|name| [old, &new].map(|game| game.catalogue.assets.track(&name)));
    if matches!(tracks, Some([Ok(before), Ok(after)]) if !Arc::ptr_eq(&before, &after)) {
        host.outbox.push(Output::Sound(host.music_now()));
    }
    Ok(())
}
