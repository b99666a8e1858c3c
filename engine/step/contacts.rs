//! Tells entities of their contacts: which began, which go on and which are over.

use crate::fault::Result;
use crate::script::api::hit_to_value;
use crate::script::{Game, Hook, Host};
use crate::world::{Contact, ContactKey, Value};

pub fn dispatch(host: &mut Host, game: &Game) -> Result<()> {
    let mut before = std::mem::take(&mut host.world.contacts);
    let mut now = std::mem::take(&mut host.physics.spare_keys);
    now.clear();
    for at in 0..host.physics.contacts.len() {
        let contact = host.physics.contacts[at];
        if contact.key.pair.iter().all(|&id| host.world.entities.is_alive(id)) {
            now.push(contact.key);
            if before.binary_search(&contact.key).is_err() {
                call_both(host, game, &contact, Hook::Collision)?;
            }
            call_both(host, game, &contact, Hook::CollisionStay)?;
        }
    }
    now.sort_unstable();

    before.retain(|key| now.binary_search(key).is_err());
    for &key in &before {
        let is_frozen = |id| {
            host.world.paused
                && host.world.entities.get(id).is_some_and(|entity| !entity.shared.run_when_paused)
        };
        if key.pair.into_iter().any(is_frozen) { now.push(key) } else { end(host, game, key)? }
    }
    now.sort_unstable();
    host.world.contacts = now;
    host.physics.spare_keys = before;
    Ok(())
}

/// Both sides hear, even if the first destroys either.
fn call_both(host: &mut Host, game: &Game, contact: &Contact, hook: Hook) -> Result<()> {
    let entities = &host.world.entities;
    let indexes = [entities.present(contact.key.pair[0])?, entities.present(contact.key.pair[1])?];
    let map = indexes[usize::from(entities[indexes[1]].shared.map.is_some())];
    for (side, hit) in [contact.hit, contact.hit.reversed()].into_iter().enumerate() {
        let hooks = game.templates.all[host.world.entities[indexes[side]].template as usize].hooks(hook);
        let wants_hit = hooks.iter().any(|&function| game.functions[function].parameters.len() > 1);
        let hit = if wants_hit {
            hit_to_value(hit, contact.time, &host.world.entities[map], contact.tile)
        } else {
            Value::Unit
        };
        host.hook(game, indexes[side], hook, &[contact.key.pair[1 - side].into(), hit])?;
    }
    Ok(())
}

fn end(host: &mut Host, game: &Game, ContactKey { pair: [a, b], .. }: ContactKey) -> Result<()> {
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
    let mut over = std::mem::take(&mut host.physics.spare_keys);
    let world = &mut host.world;
    over.clear();
    over.extend(world.contacts.extract_if(.., |key| !key.pair.iter().all(|&id| world.entities.is_alive(id))));
    over.iter().try_for_each(|&key| end(host, game, key))?;
    host.physics.spare_keys = over;
    Ok(())
}
