//! Holds entities that have a `response` back from the solid things in their `hits`.

use smallvec::SmallVec;

use super::pairs::Search;
use super::tiles::{self, Layers};
use super::{Contact, MotionEvent, Mover, Physics, Rules};
use crate::assets::Table;
use crate::collision::{Obstacle, Piece, Response, SKIN, is_floor, resolve};
use crate::fault::Result;
use crate::math::{Rect, Vec2};
use crate::world::{Catalogue, Entity, World};

/// The response with which `entity` meets `other`, if `other` can hold it back.
pub(super) fn held_by(entity: &Entity, other: &Entity) -> Option<Response> {
    let is_solid = other.shared.solid || other.shared.map.is_some();
    entity.shared.response.filter(|_| {
        is_solid
            && entity.shared.map.is_none()
            && entity.shared.hits.iter().any(|&tag| other.shared.has_tag(tag))
    })
}

fn responds(entity: &Entity) -> bool {
    entity.shared.response.is_some() && entity.shared.map.is_none()
}

/// Any solid is taken to push or carry this far. Only those that meet a faster one look farther.
const USUAL_SHOVE: f64 = 8.0;

#[derive(Default)]
struct SolidSearch {
    /// How much farther some entities, by their indexes, could be pushed or carried.
    shoves: Table<usize, f64>,
}

impl Search for SolidSearch {
    fn seeks(&self, entity: &Entity) -> bool {
        responds(entity)
    }

    fn is_sought(&self, entity: &Entity) -> bool {
        entity.shared.solid || entity.shared.map.is_some()
    }

    fn reach(&self, mover: &Mover, entity: &Entity) -> Rect {
        let bounds = tiles::bounds(entity);
        let back = mover.start - entity.position;
        if !responds(entity) {
            return bounds.swept(back);
        }
        // It may be pushed out of something, and then turned in any direction.
        let size = bounds.size();
        let shove = self.shoves.get(&mover.index).copied().unwrap_or(USUAL_SHOVE);
        bounds.moved(back).grown(back.length() + shove + size.x.min(size.y) / 2.0 + 2.0)
    }
}

impl Physics {
    /// Entities take turns, oldest first. To each, the others with a response stand still, so no two
    /// can end up inside each other.
    pub(super) fn hold_back(&mut self, world: &mut World, rules: Rules, catalogue: &Catalogue) -> Result<()> {
        let entities = &mut *world.entities;
        let mut search = SolidSearch::default();
        self.finder.find(&self.movers, entities, rules.broad_phase, &search)?;
        for [held, pusher] in self.finder.pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let [held, pusher] = [held, pusher].map(|mover| &self.movers[mover as usize]);
            let way = entities[pusher.index].position - pusher.start;
            if way.dot(way) > USUAL_SHOVE * USUAL_SHOVE && !responds(&entities[pusher.index]) {
                let shove = search.shoves.entry(held.index).or_default();
                *shove = shove.max(way.length());
            }
        }
        if !search.shoves.is_empty() {
            self.finder.find(&self.movers, entities, rules.broad_phase, &search)?;
        }
        let pairs = &mut self.finder.pairs;
        for at in 0..pairs.len() {
            pairs.push([pairs[at][1], pairs[at][0]]);
        }
        pairs.retain(|pair| {
            held_by(
                &entities[self.movers[pair[0] as usize].index],
                &entities[self.movers[pair[1] as usize].index],
            )
            .is_some()
        });
        pairs.sort_unstable();

        // Until its turn, each waits at its start, and `start` holds where it wants to go.
        let swap_ends = |mover: &mut Mover, entities: &mut [Entity]| {
            std::mem::swap(&mut mover.start, &mut entities[mover.index].position)
        };
        for mover in &mut self.movers {
            if responds(&entities[mover.index]) {
                swap_ends(mover, entities);
            }
        }
        let mut next_pair = 0;
        for mover in 0..self.movers.len() {
            let entity = &mut entities[self.movers[mover].index];
            entity.on_floor = false;
            entity.on_wall = false;
            entity.on_ceiling = false;
            if responds(entity) {
                catalogue.assets.watchdog.check()?;
                let near = self.finder.pairs[next_pair..]
                    .iter()
                    .take_while(|pair| pair[0] as usize == mover)
                    .count();
                swap_ends(&mut self.movers[mover], entities);
                if near > 0 {
                    self.hold_one(mover, next_pair..next_pair + near, entities);
                }
                next_pair += near;
            }
        }
        Ok(())
    }

    fn hold_one(&mut self, mover: usize, pairs: std::ops::Range<usize>, entities: &mut [Entity]) {
        let Mover { index, start, .. } = self.movers[mover];
        let id = entities[index].id;
        let wanted = std::mem::replace(&mut entities[index].position, start);
        let entity = &entities[index];
        let Some(response) = entity.shared.response else { return };
        let body = entity.body();
        let outcome = resolve(
            &body.free_pieces(body.bounds()),
            wanted - start,
            response,
            &mut self.obstacles,
            |area, motion, found| {
                for other in
                    self.finder.pairs[pairs.clone()].iter().map(|pair| &self.movers[pair[1] as usize])
                {
                    let solid = &entities[other.index];
                    let moved = if responds(solid) { Vec2::ZERO } else { solid.position - other.start };
                    let area = area.swept(moved);
                    if solid.shared.map.is_some() {
                        let layers = Layers::met_by(entity, solid);
                        tiles::along(solid, &layers, area, motion, |tile, square| {
                            let owner = (other.index, Some(tile));
                            let piece = Piece::Box(square.moved(-moved));
                            if tile.is_solid {
                                found.push(Obstacle {
                                    owner,
                                    piece,
                                    motion: moved,
                                    one_way: tile.is_one_way,
                                });
                            }
                        });
                        continue;
                    }
                    let body = solid.body();
                    if body.bounds().grown(1.0).meets(area.swept(motion)) {
                        let pieces = if moved == Vec2::ZERO {
                            body.pieces(area.swept(motion))
                        } else {
                            body.free_pieces(area.swept(motion))
                        };
                        found.extend(pieces.iter().map(|piece| Obstacle {
                            owner: (other.index, None),
                            piece: piece.moved(-moved),
                            motion: moved,
                            one_way: false,
                        }));
                    }
                }
            },
        );

        let end = outcome.end(start);
        let was_held = (end - wanted).length() > SKIN;
        entities[index].position = if was_held || !outcome.impacts.is_empty() { end } else { wanted };
        if was_held {
            self.postpone_arrival(&mut entities[index]);
        }
        let rests = outcome.rests.iter().map(|&(owner, hit)| (owner, 1.0, hit, false));
        let impacts = outcome.impacts.iter().map(|&(owner, impact)| (owner, impact.time, impact.hit, true));
        let met: SmallVec<[_; 8]> = impacts.chain(rests).collect();
        for ((other, tile), time, hit, is_impact) in met {
            if let Some(theirs) = held_by(&entities[other], &entities[index]).filter(|_| is_impact) {
                entities[other].velocity = theirs.apply(entities[other].velocity, -hit.normal);
            }
            self.contacts.push(Contact::new(id, entities[other].id, time, hit, tile));
            let entity = &mut entities[index];
            if is_impact {
                entity.velocity = response.apply(entity.velocity, hit.normal);
            }
            // A bounce has left the surface by the end of the step, but did meet it.
            if !is_impact || response == Response::Bounce {
                let side = if is_floor(hit.normal) {
                    &mut entity.on_floor
                } else if is_floor(-hit.normal) {
                    &mut entity.on_ceiling
                } else {
                    &mut entity.on_wall
                };
                *side = true;
            }
        }
        if !outcome.impacts.is_empty() {
            self.movers[mover].path = Some(self.paths.len());
            self.paths.push(outcome.path);
        }
    }

    /// A journey that a solid cut short of its target goes on.
    fn postpone_arrival(&mut self, entity: &mut Entity) {
        let own = entity.id;
        let first = self.motion_events.partition_point(|&(id, _)| id < own);
        for (_, motion_event) in self.motion_events[first..].iter_mut().take_while(|(id, _)| *id == own) {
            if let MotionEvent::Arrived(travel) = motion_event {
                entity.tasks_mut().travel = travel.take();
            }
        }
    }
}
