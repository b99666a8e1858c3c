//! The entities that can collide in this step, with what the later passes ask of each most often.

use std::ops::{Deref, DerefMut, Range};
use std::rc::Rc;

use super::solids::responds;
use crate::collision::SKIN;
use crate::math::{Rect, Vec2};
use crate::world::collider::Collider;
use crate::world::{Entity, SharedProperties};

pub(super) struct Mover {
    pub start: Vec2,
    /// All that it passed over.
    pub reach: Rect,
    pub index: u32,
    /// Its part of the log's paths, when solids bent its way.
    path: [u32; 2],
    /// An upright one.
    pub is_box: bool,
    pub responds: bool,
    /// Whether it has a hook for contacts.
    is_heard: bool,
}

impl Mover {
    #[inline]
    pub fn entity<'a>(&self, entities: &'a [Entity]) -> &'a Entity {
        &entities[self.index as usize]
    }

    #[inline]
    pub fn path(&self) -> Range<usize> {
        self.path[0] as usize..self.path[1] as usize
    }

    pub fn set_path(&mut self, path: Range<usize>) {
        self.path = [path.start as u32, path.end as u32];
    }

    /// A crowd has many contacts within it, which are of no use if no hook hears them.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.responds && !self.is_heard
    }

    #[inline]
    pub fn notes_contact_with(&self, other: &Self) -> bool {
        !(self.is_quiet() && other.is_quiet())
    }

    /// After the entity has been moved, or its path set.
    pub fn measure(&mut self, entity: &Entity, paths: &[(f64, Vec2)]) {
        (self.is_box, self.reach) = measured(entity, self.start, &paths[self.path()]);
    }
}

/// Whether it is an upright box, and its reach.
#[inline(always)]
fn measured(entity: &Entity, start: Vec2, path: &[(f64, Vec2)]) -> (bool, Rect) {
    let (is_box, bounds, slack) = match entity.plain_box() {
        Some(rect) => (true, rect, SKIN),
        // A mask is floored, so on its way it can be up to a pixel from where its motion says.
        None if entity.shared.collider == Some(Collider::Pixels) => (false, entity.reach(), 1.0),
        None => (false, entity.reach(), SKIN),
    };
    let back = start - entity.position;
    let passed =
        path.iter().fold(bounds.swept(back), |all, &(_, offset)| all.union(bounds.moved(back + offset)));
    (is_box, passed.grown(slack).finite())
}

/// Oldest first. Their places in it are their numbers.
#[derive(Default)]
pub(super) struct Movers {
    list: Vec<Mover>,
    /// Where each run of movers that share their properties starts.
    runs: Vec<u32>,
    last_shared: usize,
}

impl Movers {
    pub fn clear(&mut self) {
        self.list.clear();
        self.runs.clear();
        self.last_shared = 0;
    }

    #[inline(never)]
    pub fn add(&mut self, index: usize, entity: &Entity, start: Vec2, is_heard: bool) {
        let shared = Rc::as_ptr(&entity.shared).addr();
        if std::mem::replace(&mut self.last_shared, shared) != shared {
            self.runs.push(self.list.len() as u32);
        }
        let (is_box, reach) = measured(entity, start, &[]);
        let responds = responds(entity);
        self.list.push(Mover { start, reach, index: index as u32, path: [0; 2], is_box, responds, is_heard });
    }

    /// One that others can meet, and that nothing moves.
    pub fn add_still(&mut self, index: usize, entity: &Entity) {
        self.add(index, entity, entity.position, false);
        self.list.last_mut().into_iter().for_each(|mover| mover.responds = false);
    }

    /// The movers in each run have the same tags, `hits` and response.
    pub fn runs<'a>(
        &'a self,
        entities: &'a [Entity],
    ) -> impl Iterator<Item = (Range<u32>, &'a SharedProperties)> {
        let ends = self.runs.iter().skip(1).copied().chain([self.list.len() as u32]);
        let shared = |mover: u32| &*self.list[mover as usize].entity(entities).shared;
        self.runs.iter().zip(ends).map(move |(&start, end)| (start..end, shared(start)))
    }

    /// The number of the mover that an entity is.
    pub fn number_of(&self, index: usize) -> Option<usize> {
        self.list.binary_search_by_key(&index, |mover| mover.index as usize).ok()
    }

    pub fn numbers_of(&self, [a, b]: [usize; 2]) -> Option<[usize; 2]> {
        Some([self.number_of(a)?, self.number_of(b)?])
    }
}

impl Deref for Movers {
    type Target = [Mover];

    fn deref(&self) -> &[Mover] {
        &self.list
    }
}

impl DerefMut for Movers {
    fn deref_mut(&mut self) -> &mut [Mover] {
        &mut self.list
    }
}
