//! The move and detect phases of a step: entities meet the geometry of `collision` here.

mod contacts;
mod motion;
mod pairs;
mod solids;
mod tiles;

pub use tiles::{TileHit, raycast};

use self::pairs::PairFinder;
use super::{EntityId, Rules, Symbol, Travel};
use crate::collision::{Hit, Obstacle, Trajectory};
use crate::math::Vec2;

/// What makes a contact the same one from step to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ContactKey {
    /// The older first.
    pub pair: [EntityId; 2],
    /// On a map: the layer, and the tile's number unless it is solid, as a floor is one contact.
    part: (usize, u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub key: ContactKey,
    pub time: f64,
    /// As the older of the pair sees it.
    pub hit: Hit,
    pub tile: Option<TileHit>,
}

impl Contact {
    /// `hit` is as `this` sees it.
    fn new(this: EntityId, other: EntityId, time: f64, hit: Hit, tile: Option<TileHit>) -> Self {
        let part = tile.map_or((0, 0), |tile| (tile.layer, if tile.is_solid { 0 } else { tile.number }));
        let (pair, hit) = if this < other { ([this, other], hit) } else { ([other, this], hit.reversed()) };
        Self { key: ContactKey { pair, part }, time, hit, tile }
    }
}

/// Something that moving led to, and that a script must hear of.
#[derive(Clone, Copy, Debug)]
pub enum MotionEvent {
    /// The journey, unless a solid kept the entity from ending it after all.
    Arrived(Option<Travel>),
    AnimationEnded(Symbol),
    TweenEnded {
        function: Symbol,
        script: Symbol,
    },
}

/// An entity that can collide in this step.
struct Mover {
    index: usize,
    start: Vec2,
    /// Indexes `paths`, when solids bent its way.
    path: Option<usize>,
}

/// Results and working memory. Nothing in it carries meaning from one step to the next.
#[derive(Default)]
pub struct Physics {
    pub motion_events: Vec<(EntityId, MotionEvent)>,
    /// In the order they are to be dispatched.
    pub contacts: Vec<Contact>,
    movers: Vec<Mover>,
    paths: Vec<Trajectory>,
    obstacles: Vec<Obstacle<(usize, Option<TileHit>)>>,
    pub finder: PairFinder,
    /// For whoever dispatches the contacts.
    pub spare_keys: Vec<ContactKey>,
}
