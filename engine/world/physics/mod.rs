//! The move and detect phases of a step: entities meet the geometry of `collision` here.

mod contact_lists;
mod contacts;
mod motion;
mod movers;
mod pairs;
mod solids;
mod tiles;

pub use contact_lists::ContactLists;
pub use tiles::TileHit;

use self::movers::{Mover, Movers};
use self::pairs::PairFinder;
use self::solids::Solver;
use super::{EntityId, Rules, Symbol, Travel};
use crate::collision::{Hit, Log};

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

/// Results and working memory. Nothing in it carries meaning from one step to the next.
#[derive(Default)]
pub struct Physics {
    pub motion_events: Vec<(EntityId, MotionEvent)>,
    /// By key.
    pub contacts: Vec<Contact>,
    /// Each entity that has just run out of room, with what pushed it. Oldest first.
    pub crushes: Vec<[EntityId; 2]>,
    movers: Movers,
    /// The indexes of the entities that have children and no parent.
    roots: Vec<usize>,
    /// Of each attached entity, and its root. Parents come before their children.
    followers: Vec<[usize; 2]>,
    solver: Solver,
    log: Log<Option<TileHit>>,
    pub finder: PairFinder,
    pub lists: ContactLists,
}
