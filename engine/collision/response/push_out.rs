//! Frees a body that is inside a solid, without putting it into or through another.

use smallvec::SmallVec;

use super::planes::{FASTEST_ESCAPE, with_components};
use super::surroundings::{Gather, Obstacle, Rest};
use super::walker::Floor;
use super::{Response, Sweep};
use crate::collision::{Hit, Impact, SKIN};
use crate::math::{Rect, Vec2, vec2};

const MOST_PUSHES: usize = 8;
/// An overlap that is shallower than this is rounding, and not a lack of room.
pub const CRUSHING_DEPTH: f64 = 1e-3;

type Rests = SmallVec<[Rest; 8]>;

fn sunk(rests: &Rests) -> impl Iterator<Item = &Rest> + Clone {
    rests.iter().filter(|rest| rest.hit.depth > SKIN)
}

/// A squeezed body is often equally deep in two solids. The younger wins, so that rounding has no say.
fn deepest(rests: &Rests) -> Option<Rest> {
    sunk(rests).copied().reduce(|best, next| if next.hit.depth > best.hit.depth - 1e-9 { next } else { best })
}

impl<G: Gather> Sweep<'_, '_, G> {
    /// Gives the floor that the body then stands on.
    pub(super) fn push_out(&mut self) -> Option<Floor> {
        let mut rests = Rests::new();
        self.around.find_rests(self.outcome.offset, self.time, &mut rests);
        if deepest(&rests).is_some() {
            self.free(&mut rests);
        }
        self.floor_among(&rests)
    }

    #[cold]
    fn free(&mut self, rests: &mut Rests) {
        let mut blockers = SmallVec::<[u32; 4]>::new();
        let mut gives_way = false;
        // The surface that last stopped a push, along which the next must go.
        let mut guide = None;
        for _ in 0..MOST_PUSHES {
            let Some(Rest { obstacle, hit }) = deepest(rests) else { return };
            let Obstacle { solid, detail, .. } = self.around.obstacles[obstacle];
            if self.way_out(solid, &hit) != hit.normal {
                break;
            }
            self.log.impacts.push((solid, detail, Impact { time: self.time, hit }));
            let velocity = &mut self.outcome.velocity;
            if self.around.slopes.is_walker() && self.around.slopes.is_floor(hit.normal) {
                velocity.y = velocity.y.min(0.0);
            } else {
                *velocity = self.intent.response.apply(*velocity, hit.normal);
            }

            let mut push = Some(hit.normal * hit.depth);
            let mut guides = SmallVec::<[Vec2; 4]>::from_iter(guide);
            for other in sunk(rests).filter(|other| other.hit.normal.dot(hit.normal) < -1e-9) {
                let obstacle = &self.around.obstacles[other.obstacle];
                // The pieces of one solid do not count: the way out of a block of tiles is through its tiles.
                if obstacle.solid != solid {
                    guides.push(other.hit.normal);
                    blockers.push(obstacle.solid);
                    gives_way |= obstacle.gives_way;
                }
            }
            let enters = |push: Option<Vec2>, guide: Vec2| push.is_some_and(|push| push.dot(guide) < -1e-12);
            if let Some(&guide) = guides.iter().find(|&&guide| enters(push, guide)) {
                push = with_components(hit.normal, hit.depth, guide, 0.0);
            }
            let Some(push) = push.filter(|&way| {
                way.length() <= FASTEST_ESCAPE * hit.depth && !guides.iter().any(|&guide| enters(push, guide))
            }) else {
                break;
            };

            let offset = self.outcome.offset;
            match self.around.first_in_the_way(offset, push, self.time, |other| other.solid != solid) {
                None => self.outcome.offset += push,
                Some((other, impact)) => {
                    self.outcome.offset += push * impact.time;
                    guide = Some(impact.hit.normal);
                    blockers.push(self.around.obstacles[other].solid);
                    gives_way |= self.around.obstacles[other].gives_way;
                }
            }
            self.around.find_rests(self.outcome.offset, self.time, rests);
        }

        if !gives_way && !self.intent.was_crushed {
            self.leave_another_way(rests);
        }
        for rest in sunk(rests) {
            let obstacle = &self.around.obstacles[rest.obstacle];
            let way_out = self.way_out(obstacle.solid, &rest.hit);
            self.planes.push(obstacle.plane(way_out));
            if rest.hit.depth > CRUSHING_DEPTH {
                self.outcome.squeeze.add_pusher(obstacle.solid, way_out);
            }
        }
        self.lasting = self.planes.len();
        if !self.outcome.squeeze.pushers.is_empty() {
            self.outcome.squeeze.blockers.extend(blockers);
        }
        if self.lasting > 0 && self.intent.response == Response::Bounce {
            self.intent.response = Response::Slide;
        }
    }

    /// Once a crusher has passed a body's middle the shortest way out is through it, and that is not to be taken.
    fn way_out(&self, solid: u32, hit: &Hit) -> Vec2 {
        self.around.source.crushing(solid).filter(|&way| hit.normal.dot(way) < 0.5).unwrap_or(hit.normal)
    }

    /// The shortest way out of a floor of several solids can be sideways, and so blocked. This takes another
    /// way, if that is not much longer.
    fn leave_another_way(&mut self, rests: &mut Rests) {
        let Some(deepest) = deepest(rests) else { return };
        let offset = self.outcome.offset;
        let ours = self.around.bounds.moved(offset).grown(-4.0 * SKIN);
        let theirs = sunk(rests).map(|rest| self.around.obstacles[rest.obstacle].bounds).reduce(Rect::union);
        let theirs = theirs.unwrap_or(ours);
        let ways = [
            vec2(0.0, theirs.min.y - ours.max.y),
            vec2(0.0, theirs.max.y - ours.min.y),
            vec2(theirs.min.x - ours.max.x, 0.0),
            vec2(theirs.max.x - ours.min.x, 0.0),
        ];
        let open = ways.into_iter().filter(|&way| {
            way.length() <= 2.0 * deepest.hit.depth
                && self.around.first_in_the_way(offset, way, self.time, |_| true).is_none()
        });
        self.outcome.offset += open.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        self.around.find_rests(self.outcome.offset, self.time, rests);
    }
}
