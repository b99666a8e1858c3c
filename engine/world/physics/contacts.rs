//! Finds what met what in a step, along the paths that things really took.

use smallvec::{SmallVec, smallvec};

use super::solids::held_by;
use super::tiles::{self, Layers};
use super::{Contact, ContactKey, Mover, Physics, Rules};
use crate::collision::{Body, Impact, sweep_boxes};
use crate::fault::Result;
use crate::math::Vec2;
use crate::world::{Catalogue, Entity, World};

type Paths = [(f64, Vec2)];

/// Times, each with how far the entity then was from where it ends.
struct Trail(SmallVec<[(f64, Vec2); 4]>);

impl Trail {
    fn new(mover: &Mover, entity: &Entity, paths: &Paths) -> Self {
        let back = mover.start - entity.position;
        let mut trail: SmallVec<[(f64, Vec2); 4]> = match &paths[mover.path()] {
            [] => smallvec![(0.0, back), (1.0, back)],
            path => path.iter().map(|&(time, offset)| (time, back + offset)).collect(),
        };
        if let Some(end) = trail.last_mut() {
            end.1 = Vec2::ZERO;
        }
        Self(trail)
    }

    fn at(&self, time: f64) -> Vec2 {
        let leg = self.0.windows(2).find(|leg| time < leg[1].0);
        leg.map_or(Vec2::ZERO, |leg| {
            leg[0].1 + (leg[1].1 - leg[0].1) * ((time - leg[0].0) / (leg[1].0 - leg[0].0))
        })
    }

    /// The stretches of time in which both this and `other` go straight.
    fn legs(&self, other: &Self) -> impl Iterator<Item = [f64; 2]> {
        let mut times: SmallVec<[f64; 8]> = self.0.iter().chain(&other.0).map(|&(time, _)| time).collect();
        times.sort_unstable_by(f64::total_cmp);
        times.dedup();
        (1..times.len()).map(move |at| [times[at - 1], times[at]])
    }
}

/// `goes_on` says whether the two were in contact at the end of the last step.
fn meeting(
    bodies: [&Body; 2],
    trails: [&Trail; 2],
    touching: bool,
    goes_on: impl FnOnce() -> bool,
) -> Option<Impact> {
    let first = trails[0].legs(trails[1]).find_map(|[from, to]| {
        let [(a, motion_a), (b, motion_b)] = [0, 1].map(|side| {
            (bodies[side].moved(trails[side].at(to)), trails[side].at(to) - trails[side].at(from))
        });
        a.sweep(motion_a, &b, motion_b, touching)
            .map(|impact| Impact { time: from + (to - from) * impact.time, ..impact })
    })?;
    if first.time > 0.0 || !goes_on() {
        return Some(first);
    }
    // A contact from the last step goes on only if it still holds, and is described as it now stands.
    bodies[0].hit(bodies[1], touching).map(|hit| Impact { time: 0.0, hit })
}

impl Physics {
    /// Follows [`advance`](Self::advance), and fills `contacts`.
    pub fn detect(&mut self, world: &World, rules: Rules, catalogue: &Catalogue) -> Result<()> {
        let entities = &world.entities[..];
        let reach = |mover: u32| self.movers[mover as usize].reach;
        self.finder.find(&self.movers, entities, rules.broad_phase, |_| true, Mover::is_quiet, reach)?;
        // Pairs come in the order of keys, so one pass finds those that go on.
        let mut earlier = &world.contacts[..];
        for at in 0..self.finder.pairs.len() {
            catalogue.assets.watchdog.check()?;
            let [a, b] = self.finder.pairs[at].map(|mover| &self.movers[mover as usize]);
            if !a.notes_contact_with(b) {
                continue;
            }
            let [this, other] = [a, b].map(|mover| mover.entity(entities));
            let pair = [this.id, other.id];
            while let [key, rest @ ..] = earlier
                && key.pair < pair
            {
                earlier = rest;
            }
            if [a, b].iter().any(|mover| !mover.is_box || !mover.path().is_empty()) {
                self.detect_pair(at, entities, earlier, rules.touching);
            } else if !(a.responds || b.responds)
                || (held_by(this, other).is_none() && held_by(other, this).is_none())
            {
                let key = ContactKey { pair, part: (0, 0) };
                let motions = [this.position - a.start, other.position - b.start];
                let goes_on = earlier.first() == Some(&key);
                if let Some(Impact { time, hit }) = sweep_boxes(
                    [this, other].map(|entity| entity.plain_box().unwrap_or_default()),
                    motions,
                    rules.touching,
                    goes_on,
                ) {
                    self.contacts.push(Contact { key, time, hit, tile: None });
                }
            }
        }
        if !self.contacts.is_sorted_by(|a, b| a.key < b.key) {
            keep_earliest(&mut self.contacts);
        }
        Ok(())
    }

    /// For any shapes and paths. `earlier` starts with any keys that the pair had in the last step.
    fn detect_pair(&mut self, pair: usize, entities: &[Entity], earlier: &[ContactKey], touching: bool) {
        let mut movers = self.finder.pairs[pair].map(|mover| &self.movers[mover as usize]);
        if movers[0].entity(entities).shared.map.is_some() {
            movers.reverse();
        }
        let [this, other] = movers.map(|mover| mover.entity(entities));
        let is_held = held_by(this, other).is_some();
        if this.shared.map.is_some()
            || (other.shared.map.is_none() && (is_held || held_by(other, this).is_some()))
        {
            return;
        }
        // Its response has dealt with the solid tiles, and others count only in a layer that it names.
        if is_held && !other.shared.layer_tags.iter().any(|tag| this.shared.hits.contains(tag)) {
            return;
        }
        let layers = Layers::between(this, other);
        let body = this.body();
        let trails =
            [Trail::new(movers[0], this, &self.log.paths), Trail::new(movers[1], other, &self.log.paths)];
        let first = self.contacts.len();
        let mut test = |theirs: Body, tile| {
            let contact = |time, hit| Contact::new(this.id, other.id, time, hit, tile);
            let key = contact(0.0, Default::default()).key;
            let goes_on =
                || earlier.iter().take_while(|known| known.pair == key.pair).any(|known| *known == key);
            if let Some(impact) = meeting([&body, &theirs], [&trails[0], &trails[1]], touching, goes_on) {
                self.contacts.push(contact(impact.time, impact.hit));
            }
        };
        if other.shared.map.is_none() {
            return test(other.body(), None);
        }
        for leg in trails[0].legs(&trails[1]) {
            let [from, to] = leg.map(|time| trails[0].at(time) - trails[1].at(time));
            tiles::along(
                other,
                &layers,
                body.bounds().moved(from).grown(1.0),
                to - from,
                &mut |tile, piece| {
                    if !(is_held && tile.is_solid) {
                        test(piece.clone().into(), Some(tile));
                    }
                },
            );
        }
        if self.contacts.len() - first > 64 {
            let mut with_map = self.contacts.split_off(first);
            keep_earliest(&mut with_map);
            self.contacts.append(&mut with_map);
        }
    }
}

/// Of several meetings with one thing, the earliest speaks for all; of equals, the deepest.
fn keep_earliest(contacts: &mut Vec<Contact>) {
    let place = |contact: &Contact| contact.tile.map(|tile| (tile.row, tile.column));
    contacts.sort_unstable_by(|a, b| {
        let tie = || {
            b.hit
                .depth
                .total_cmp(&a.hit.depth)
                .then(place(a).cmp(&place(b)))
                .then(a.hit.normal.y.total_cmp(&b.hit.normal.y))
        };
        a.key
            .cmp(&b.key)
            .then(a.time.total_cmp(&b.time))
            .then_with(tie)
            .then(a.hit.normal.x.total_cmp(&b.hit.normal.x))
            .then(a.hit.point.x.total_cmp(&b.hit.point.x))
    });
    contacts.dedup_by_key(|contact| contact.key);
}
