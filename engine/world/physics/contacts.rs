//! Finds what met what in a step, along the paths that things really took.

use smallvec::{SmallVec, smallvec};

use super::pairs::Search;
use super::solids::held_by;
use super::tiles::{self, Layers};
use super::{Contact, Mover, Physics, Rules};
use crate::collision::{Body, Impact, Piece, SKIN, Trajectory};
use crate::fault::Result;
use crate::math::{Rect, Vec2};
use crate::world::{Catalogue, Entity, World};

/// Times, each with how far the entity then was from where it ends.
struct Trail(Trajectory);

impl Trail {
    fn new(mover: &Mover, entity: &Entity, paths: &[Trajectory]) -> Self {
        let back = mover.start - entity.position;
        let mut trail: Trajectory = match mover.path {
            Some(path) => paths[path].iter().map(|&(time, offset)| (time, back + offset)).collect(),
            None => smallvec![(0.0, back), (1.0, back)],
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

struct ContactSearch<'a>(&'a [Trajectory]);

impl Search for ContactSearch<'_> {
    fn seeks(&self, _: &Entity) -> bool {
        true
    }

    fn is_sought(&self, _: &Entity) -> bool {
        true
    }

    #[inline]
    fn reach(&self, mover: &Mover, entity: &Entity) -> Rect {
        let bounds = tiles::bounds(entity);
        let back = mover.start - entity.position;
        let bends = mover.path.iter().flat_map(|&path| &self.0[path]);
        // A mask is floored, so on its way it can be up to a pixel from where its motion says.
        let slack =
            if entity.shared.collider == Some(crate::world::collider::Collider::Pixels) { 1.0 } else { SKIN };
        bends
            .fold(bounds.swept(back), |all, &(_, offset)| all.union(bounds.moved(back + offset)))
            .grown(slack)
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
        self.finder.find(&self.movers, &world.entities, rules.broad_phase, &ContactSearch(&self.paths))?;
        for pair in &self.finder.pairs {
            catalogue.assets.watchdog.check()?;
            let mut movers = pair.map(|mover| &self.movers[mover as usize]);
            movers.sort_by_key(|mover| world.entities[mover.index].shared.map.is_some());
            let [this, other] = movers.map(|mover| &world.entities[mover.index]);
            let is_held = held_by(this, other).is_some();
            if this.shared.map.is_some()
                || (other.shared.map.is_none() && (is_held || held_by(other, this).is_some()))
            {
                continue;
            }
            let body = this.body();
            let trails =
                [Trail::new(movers[0], this, &self.paths), Trail::new(movers[1], other, &self.paths)];
            let first = self.contacts.len();
            let mut test = |theirs: Body, tile| {
                let contact = |time, hit| Contact::new(this.id, other.id, time, hit, tile);
                let goes_on = || world.contacts.binary_search(&contact(0.0, Default::default()).key).is_ok();
                let impact = meeting([&body, &theirs], [&trails[0], &trails[1]], rules.touching, goes_on);
                if let Some(impact) = impact {
                    self.contacts.push(contact(impact.time, impact.hit));
                }
            };
            if other.shared.map.is_none() {
                test(other.body(), None);
                continue;
            }
            let layers = Layers::between(this, other);
            for leg in trails[0].legs(&trails[1]) {
                let [from, to] = leg.map(|time| trails[0].at(time) - trails[1].at(time));
                tiles::along(
                    other,
                    &layers,
                    body.bounds().moved(from).grown(1.0),
                    to - from,
                    |tile, square| {
                        if !(is_held && tile.is_solid) {
                            test(Piece::Box(square).into(), Some(tile));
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
        keep_earliest(&mut self.contacts);
        self.contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.key.cmp(&b.key)));
        Ok(())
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
