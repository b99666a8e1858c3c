//! Moves a living world from one version of its game to another. Code is replaced and state stays;
//! a changed starting value reaches whatever still holds the old one.

mod successors;
mod tasks;

use std::rc::Rc;

use self::successors::Successors;
use self::tasks::{Restart, TaskMover};
use super::scene;
use crate::assets::Table;
use crate::fault::{Fault, Result};
use crate::script::{Game, Hook, Host, Origin, Output, Template};
use crate::world::{Entity, Fields, Pose, Property, SceneChange, SharedProperties, Value, World};

/// After a fault the world is left halfway.
pub fn reload(host: &mut Host, new: &Rc<Game>) -> Result<()> {
    let old = std::mem::replace(&mut host.game, new.clone());
    host.renew_allowance();
    merge_fields(&mut host.world.game, &old.starting_state, &new.starting_state);

    let is_gone =
        |change: SceneChange| new.manifest.find_scene(&new.catalogue.symbols.name(change.scene)).is_none();
    host.world.transition.take_if(|transition| transition.change.is_some_and(is_gone));

    if new.manifest.fps != old.manifest.fps {
        let played = &mut host.world.clock.played_steps;
        *played = (*played * f64::from(new.manifest.fps) / f64::from(old.manifest.fps)).floor();
    }
    host.carry_music_over(&old);
    host.world.sounds.refresh_assets(&new.catalogue.assets, Output::sounds_to(&mut host.outbox));
    let scene_name = new.catalogue.symbols.name(host.world.scene);
    if new.manifest.scene(&scene_name).is_err() {
        let first = &new.manifest.first_scene;
        let notice = Fault::new(format!("the scene `{scene_name}` is gone, so `{first}` starts"));
        host.outbox.push(Output::Notice(notice.warning()));
        host.world.declare_canvases(&new.catalogue.assets)?;
        let scene = new.catalogue.symbols.intern(first);
        return scene::enter(host, SceneChange { scene, resets_game: false })
            .and_then(|()| scene::settle(host));
    }

    let successors = Successors::new(&old, new);
    let mut merge = Merge {
        successors: &successors,
        tasks: TaskMover::new(&successors),
        refreshed: Table::default(),
        new_inits: Vec::new(),
        new_children: Vec::new(),
    };
    let survivors = host.world.entities.len();
    (0..survivors).for_each(|index| merge.entity(&mut host.world, index));
    host.outbox.extend(merge.tasks.notices.into_iter().map(Output::Notice));

    host.world.declare_canvases(&new.catalogue.assets)?;
    (0..survivors).for_each(|index| host.world.entities.note_change(index));
    for (parent, child) in merge.new_children {
        host.add_child(parent, child)?;
    }
    let is_new =
        |template: &&Template| !successors.templates.contains(&Some(template.entity.template as usize));
    for added in new.templates.of_scene(&scene_name).filter(is_new) {
        added.span.blame(host.add(added.entity.clone()))?;
    }
    host.init_from(survivors)?;
    for Restart { entity, function, arguments } in merge.new_inits.into_iter().chain(merge.tasks.restarts) {
        if host.world.entities.is_alive(entity) {
            host.run(new, function, Some(entity), &arguments)?;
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

/// An entity's shared properties, and its animation.
type Appearance = (*const SharedProperties, Option<u16>);

/// Changes the entities one by one, and gathers what is to be done once they all belong to the new version.
struct Merge<'a> {
    successors: &'a Successors<'a>,
    tasks: TaskMover<'a>,
    /// Entities that shared their properties go on sharing them, unless the merge tells them apart.
    refreshed: Table<Appearance, (Rc<SharedProperties>, Entity)>,
    /// Of the behaviours that entities have just gained.
    new_inits: Vec<Restart>,
    /// Each with the index of its parent.
    new_children: Vec<(usize, usize)>,
}

impl Merge<'_> {
    fn entity(&mut self, world: &mut World, index: usize) {
        let successors = self.successors;
        let Successors { old, new, .. } = *successors;
        let entity = &mut world.entities.all_mut()[index];
        let (_, model) =
            self.refreshed.entry((Rc::as_ptr(&entity.shared), entity.animation)).or_insert_with(|| {
                let mut model = entity.clone();
                model.refresh_assets(&new.catalogue);
                let prototype = successors.prototype(model.shared.prototype);
                if prototype != model.shared.prototype {
                    model.shared_mut().prototype = prototype;
                }
                (entity.shared.clone(), model)
            });
        entity.shared = model.shared.clone();
        entity.animation = model.animation;

        let was = &old.templates.all[entity.template as usize];
        let is_orphan = entity.template == 0;
        let prototype = entity.shared.prototype.map(|name| new.catalogue.symbols.name(name));
        let now = match is_orphan {
            // One whose prototype an earlier save took away gets it back.
            true => prototype.as_ref().and_then(|name| new.templates.prototype(name).ok()),
            false => successors.templates[entity.template as usize].map(|now| &new.templates.all[now]),
        };
        entity.template = now.map_or(0, |now| now.entity.template);
        if now.is_none() && was.origin != Origin::Prototype {
            entity.tasks_mut().timers.clear();
            return world.entities.destroy(index);
        }
        if let (None, false, Some(name)) = (now, is_orphan, prototype) {
            let notice =
                Fault::new(format!("the prototype `{name}` is gone, so its entities have no behaviours"));
            self.tasks.note(notice.help("they get them back if it returns, and F5 starts the game again"));
        }
        self.tasks.move_tasks(entity, was);
        let id = entity.id;
        let templates = [was, &new.templates.all[entity.template as usize]];
        for done in world.camera.tweens_mut().iter_mut().map(|tween| &mut tween.done) {
            if let Some((_, function, script)) = done.filter(|&(asker, ..)| asker == id) {
                let moved = self.tasks.move_call("the camera's tween", templates, (function, script), false);
                *done = moved.map(|(function, script)| (id, function, script));
            }
        }
        let Some(now) = now else { return };

        let inits = now.hooks(Hook::Init).iter().copied();
        let gained =
            inits.filter(|&init| !is_orphan && !successors.had_behaviour(was, new.functions[init].script));
        self.new_inits.extend(gained.map(|function| Restart { entity: id, function, arguments: Vec::new() }));
        merge_entity(&mut world.entities.all_mut()[index], was, now, new);
        let is_kept = |child: usize| was.children.clone().any(|old| successors.templates[old] == Some(child));
        self.new_children
            .extend(now.children.clone().filter(|&child| !is_kept(child)).map(|child| (index, child)));
        if matches!(now.origin, Origin::Child(_)) {
            world.entities.change_place(index, was.entity.pose(), now.entity.pose());
        }
    }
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
    Ok(())
}
