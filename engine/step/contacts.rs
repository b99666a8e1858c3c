//! Tells entities of their contacts: which began, which go on and which are over.

use crate::fault::Result;
use crate::script::api::hit_to_value;
use crate::script::{Game, Hook, Host};
use crate::world::{Contact, ContactKey, ContactLists, Value};

pub fn dispatch(host: &mut Host, game: &Game) -> Result<()> {
    let mut lists = std::mem::take(&mut host.physics.lists);
    let outcome = tell_all(host, game, &mut lists);
    host.physics.lists = lists;
    outcome?;
    for at in 0..host.physics.crushes.len() {
        let [crushed, pusher] = host.physics.crushes[at];
        if let Some(index) =
            host.world.entities.index_of(crushed).filter(|_| host.world.entities.is_alive(crushed))
        {
            host.hook(game, index, Hook::Crush, &[pusher.into()])?;
        }
    }
    Ok(())
}

fn tell_all(host: &mut Host, game: &Game, lists: &mut ContactLists) -> Result<()> {
    lists.compare(&host.physics.contacts, &mut host.world.contacts);
    for turn in 0..lists.order.len() {
        let (_, at, is_new) = lists.order[turn];
        let contact = &host.physics.contacts[at as usize];
        let entities = &host.world.entities;
        let living = contact.key.pair.map(|id| entities.index_of(id).filter(|&index| entities[index].alive));
        let [Some(older), Some(younger)] = living else {
            lists.drop_contact(contact.key, is_new);
            continue;
        };
        if is_new {
            call_both(host, game, at as usize, [older, younger], Hook::Collision)?;
        }
        if game.templates.any_has(Hook::CollisionStay) {
            call_both(host, game, at as usize, [older, younger], Hook::CollisionStay)?;
        }
    }
    lists.remove_dropped(&mut host.world.contacts);

    let in_order = host.world.contacts.len();
    for &key in &lists.ended {
        let pace = host.world.pace();
        let is_frozen = |id| {
            pace.is_motionless() && host.world.entities.get(id).is_some_and(|entity| pace.holds_still(entity))
        };
        if key.pair.into_iter().any(is_frozen) {
            host.world.contacts.push(key)
        } else {
            end(host, game, key)?
        }
    }
    if host.world.contacts.len() > in_order {
        host.world.contacts.sort_unstable();
    }
    Ok(())
}

/// Both sides hear, even if the first destroys either.
#[inline]
fn call_both(host: &mut Host, game: &Game, contact: usize, indexes: [usize; 2], hook: Hook) -> Result<()> {
    for side in 0..2 {
        let entities = &host.world.entities;
        let hooks = game.templates.all[entities[indexes[side]].template as usize].hooks(hook);
        if hooks.is_empty() {
            continue;
        }
        let Contact { key, hit, time, tile, .. } = &host.physics.contacts[contact];
        let mut arguments = [key.pair[1 - side].into(), Value::Unit];
        if hooks.iter().any(|&function| game.functions[function].parameters.len() > 1) {
            let map = || &entities[indexes[usize::from(entities[indexes[1]].shared.map.is_some())]];
            let hit = if side == 0 { *hit } else { hit.reversed() };
            arguments[1].overwrite(hit_to_value(game, hit, *time, tile.map(|tile| (map(), tile))));
        }
        host.hook(game, indexes[side], hook, &arguments)?;
        arguments[1].release();
    }
    Ok(())
}

fn end(host: &mut Host, game: &Game, ContactKey { pair: [a, b], .. }: ContactKey) -> Result<()> {
    if !game.templates.any_has(Hook::CollisionEnd) {
        return Ok(());
    }
    for (this, other) in [(a, b), (b, a)] {
        if let Some(index) = host.world.entities.index_of(this).filter(|_| host.world.entities.is_alive(this))
        {
            host.hook(game, index, Hook::CollisionEnd, &[other.into()])?;
        }
    }
    Ok(())
}

/// Ends the contacts of destroyed entities while those can still be read.
pub fn end_with_the_dead(host: &mut Host, game: &Game) -> Result<()> {
    let mut over = std::mem::take(&mut host.physics.lists.ended);
    let world = &mut host.world;
    over.clear();
    over.extend(world.contacts.extract_if(.., |key| !key.pair.iter().all(|&id| world.entities.is_alive(id))));
    over.iter().try_for_each(|&key| end(host, game, key))?;
    host.physics.lists.ended = over;
    Ok(())
}
