//! Eases apart the entities whose response is `"separate"`, by changing the motion that they want.

use super::Responder;
use crate::collision::{Piece, Response, SKIN};
use crate::fault::Result;
use crate::math::{Vec2, vec2};
use crate::world::physics::{Physics, Rules};
use crate::world::{Entity, EntityId};

/// The share of an overlap that each of a pair gives up in a second, at its first rate.
const STIFFNESS: f64 = 15.0;
/// Above this share in a step, one with six neighbours would overshoot.
const STIFFEST: f64 = 0.25;
/// In pixels a second, so that the last sliver of an overlap goes too.
const LEAST_SPEED: f64 = 3.0;
/// Sunk by this share of its size, one goes no farther in. Otherwise those at the back would squash a crowd.
const SOFTNESS: f64 = 0.25;

impl Physics {
    pub(super) fn separate(&mut self, entities: &[Entity], rules: Rules) -> Result<()> {
        let scene = &mut self.solver.scene;
        if scene.responders.iter().all(|responder| responder.intent.response != Response::Separate) {
            return Ok(());
        }
        self.finder.find(
            &self.movers,
            entities,
            rules.broad_phase,
            |shared| shared.response == Some(Response::Separate),
            |mover| !mover.responds,
            |mover| scene.responder(mover).map_or(self.movers[mover as usize].reach, |(_, this)| this.bounds),
        )?;

        let pushes = &mut self.solver.pushes;
        pushes.clear();
        pushes.resize(scene.responders.len(), Vec2::ZERO);
        for &pair in &self.finder.pairs {
            let [Some((a, first)), Some((b, second))] = pair.map(|mover| scene.responder(mover)) else {
                continue;
            };
            let [older, younger] = pair.map(|mover| self.movers[mover as usize].entity(entities));
            let Some((way, depth)) = overlap([first, second], &scene.pieces, [older.id, younger.id]) else {
                continue;
            };
            for (index, entity, other, way) in [(a, older, younger, way), (b, younger, older, -way)] {
                if entity.shared.hits_any_tag_of(&other.shared) {
                    let this = &mut scene.responders[index as usize];
                    let firmness = (depth / (SOFTNESS * size(this))).min(1.0);
                    this.intent.motion -= way * (this.intent.motion.dot(way).min(0.0) * firmness);
                    let dt = this.intent.dt;
                    let push = depth * (STIFFNESS * dt).min(STIFFEST) + LEAST_SPEED * dt;
                    pushes[index as usize] += way * push.min(depth / 2.0);
                }
            }
        }
        for (this, &push) in
            scene.responders.iter_mut().zip(&*pushes).filter(|(_, push)| **push != Vec2::ZERO)
        {
            // A heap would otherwise burst.
            this.intent.motion += push * (SOFTNESS * size(this) / push.length()).min(1.0);
        }
        Ok(())
    }
}

fn size(responder: &Responder) -> f64 {
    let size = responder.bounds.size();
    size.x.min(size.y)
}

/// The way from the second to the first, and how deep they are in each other. Any shapes but two circles
/// count as their boxes.
#[inline]
fn overlap([a, b]: [&Responder; 2], pieces: &[Piece], ids: [EntityId; 2]) -> Option<(Vec2, f64)> {
    let offset = a.bounds.centre() - b.bounds.centre();
    let gaps = a.bounds.gaps(b.bounds);
    let (offset, depth) = match (&pieces[a.pieces.clone()], &pieces[b.pieces.clone()]) {
        ([Piece::Circle { radius: ours, .. }], [Piece::Circle { radius: theirs, .. }]) => {
            (offset, ours + theirs - offset.length())
        }
        _ if gaps.x > gaps.y + SKIN => (vec2(offset.x, 0.0), -gaps.x),
        _ if gaps.y > gaps.x + SKIN => (vec2(0.0, offset.y), -gaps.y),
        _ => (offset, -gaps.x),
    };
    let distance = offset.length();
    if !(depth > SKIN && depth.is_finite() && distance.is_finite()) {
        return None;
    }
    // Those that were created on one spot leave it by turns of the golden angle.
    let scattered = || Vec2::direction(137.5 * ((ids[0].serial() + 2 * ids[1].serial()) % 4096) as f64);
    Some((if distance > SKIN { offset / distance } else { scattered() }, depth))
}
