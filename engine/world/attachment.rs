//! Entities that keep their place on a parent. A child's properties stay those of the world, and a change to
//! them moves its place.

use super::{Entities, Entity, EntityId, Property};
use crate::fault::{Fault, Result};
use crate::math::{Transform, Vec2, vec2};

/// Where an entity is, and how it is turned, scaled and flipped.
#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    angle: f64,
    scale: Vec2,
    flips: [bool; 2],
}

impl Pose {
    pub const PROPERTIES: [Property; 7] = {
        use Property::*;
        [X, Y, Angle, ScaleX, ScaleY, FlipX, FlipY]
    };

    pub(super) fn transform(&self) -> Transform {
        Transform {
            position: self.position,
            scale: self.scale.flipped(self.flips),
            turn: Vec2::direction(self.angle),
        }
    }

    /// Whether it is neither turned, scaled nor flipped.
    pub fn is_plain(&self) -> bool {
        self.transform().is_plain()
    }

    /// In a mirror, angles go the other way.
    fn winding(&self) -> f64 {
        let is_mirrored = self.flips[0] ^ self.flips[1] ^ (self.scale.x * self.scale.y < 0.0);
        if is_mirrored { -1.0 } else { 1.0 }
    }

    /// The pose of what is at `local` on this.
    pub fn carrying(&self, local: &Self) -> Self {
        // Scales multiply down a family, and nothing else expects an infinite property.
        Self {
            position: self.transform().apply(local.position).bounded(),
            angle: (self.angle + local.angle * self.winding()).clamp(-Vec2::FARTHEST, Vec2::FARTHEST),
            scale: self.scale.scaled(local.scale).bounded(),
            flips: [0, 1].map(|axis| self.flips[axis] ^ local.flips[axis]),
        }
    }

    /// The opposite of [`carrying`](Self::carrying). On an axis that is scaled to nothing, `fallback` stands in.
    pub(super) fn local(&self, carried: &Self, fallback: &Self) -> Self {
        let divided = |value: Vec2, by: Vec2, fallback: Vec2| {
            let one = |quotient: f64, fallback: f64| if quotient.is_finite() { quotient } else { fallback };
            vec2(one(value.x / by.x, fallback.x), one(value.y / by.y, fallback.y))
        };
        let Transform { position, scale, turn } = self.transform();
        let offset = (carried.position - position).turned(vec2(turn.x, -turn.y));
        Self {
            position: divided(offset, scale, fallback.position),
            angle: (carried.angle - self.angle) * self.winding() + 0.0,
            scale: divided(carried.scale, self.scale, fallback.scale),
            flips: [0, 1].map(|axis| self.flips[axis] ^ carried.flips[axis]),
        }
    }
}

#[derive(Clone)]
pub struct Attachment {
    pub parent: EntityId,
    /// Kept, and not worked out afresh, so that rounding cannot add up and a scale of 0 loses nothing.
    local: Pose,
    /// The child's and the parent's when it was last placed.
    placed: Pose,
    parent_pose: Pose,
}

impl Entity {
    pub fn pose(&self) -> Pose {
        Pose {
            position: self.position,
            angle: self.angle,
            scale: self.shared.scale,
            flips: self.shared.flips,
        }
    }

    pub fn set_pose(&mut self, pose: Pose) {
        self.position = pose.position;
        self.angle = pose.angle;
        if (self.shared.scale, self.shared.flips) != (pose.scale, pose.flips) {
            self.shared_mut().scale = pose.scale;
            self.shared_mut().flips = pose.flips;
        }
    }

    #[inline]
    pub fn attachment(&self) -> Option<&Attachment> {
        self.tasks.as_ref()?.attachment.as_deref()
    }

    /// Oldest first.
    #[inline]
    pub fn children(&self) -> &[EntityId] {
        self.tasks.as_ref().map_or(&[], |tasks| &tasks.children)
    }

    pub(super) fn has_family(&self) -> bool {
        self.attachment().is_some() || !self.children().is_empty()
    }
}

impl Entities {
    /// The child stays where it is, unless it is given a `local` pose.
    pub fn attach(&mut self, child: usize, parent: usize, local: Option<Pose>) -> Result<()> {
        let child_id = self[child].id;
        let parent_id = self[parent].id;
        let mut line = std::iter::successors(Some(parent_id), |&id| Some(self.get(id)?.attachment()?.parent));
        if child == parent || (!self[child].children().is_empty() && line.any(|id| id == child_id)) {
            return Err(Fault::new(
                "an entity cannot be attached to itself, or to one that is attached to it",
            )
            .help("call `detach()` on the other first"));
        }
        self.detach(child);
        if !self[parent].alive || !self[child].alive {
            self.destroy(child);
            return Ok(());
        }
        let parent_pose = self[parent].pose();
        let placed = self[child].pose();
        let standing = || parent_pose.local(&placed, &Pose { position: Vec2::ZERO, ..placed });
        let attachment =
            Attachment { parent: parent_id, local: local.unwrap_or_else(standing), placed, parent_pose };
        let children = &mut self.tasks_mut(parent).children;
        children.insert(children.partition_point(|&id| id < child_id), child_id);
        self.tasks_mut(child).attachment = Some(Box::new(attachment));
        self.list[parent].is_watched = true;
        self.list[child].is_watched = true;
        if let Some(local) = local {
            self.place(child, local, parent_pose);
            self.note_change(child);
        }
        Ok(())
    }

    pub fn detach(&mut self, child: usize) {
        let id = self[child].id;
        let Some(parent) = self[child].attachment().map(|attachment| attachment.parent) else { return };
        self.tasks_mut(child).attachment = None;
        if let Some(parent) = self.index_of(parent)
            && let Ok(at) = self[parent].children().binary_search(&id)
        {
            self.tasks_mut(parent).children.remove(at);
        }
    }

    /// Gives a child each part of the local pose `now` in which it still has that of `was`.
    pub fn change_place(&mut self, child: usize, was: Pose, now: Pose) {
        fn merged<T: PartialEq>(held: T, was: T, now: T) -> T {
            if held == was { now } else { held }
        }
        let Some(&Attachment { local, parent_pose, .. }) = self[child].attachment().filter(|_| was != now)
        else {
            return;
        };
        let local = Pose {
            position: merged(local.position, was.position, now.position),
            angle: merged(local.angle, was.angle, now.angle),
            scale: merged(local.scale, was.scale, now.scale),
            flips: merged(local.flips, was.flips, now.flips),
        };
        self.place(child, local, parent_pose);
    }

    /// Takes in what has been done to a child, and then what has been done to its parent.
    pub(super) fn follow_parent(&mut self, child: usize) {
        let Some(attachment) = self[child].attachment() else { return };
        let Some(parent_pose) = self.get(attachment.parent).map(Entity::pose) else { return };
        let pose = self[child].pose();
        let mut local = attachment.local;
        if pose != attachment.placed {
            let changed = attachment.parent_pose.local(&pose, &local);
            let has_moved = pose.position != attachment.placed.position;
            local = Pose { position: if has_moved { changed.position } else { local.position }, ..changed };
        }
        if parent_pose != attachment.parent_pose {
            self.place(child, local, parent_pose);
        } else if pose != attachment.placed
            && let Some(attachment) = &mut self.tasks_mut(child).attachment
        {
            attachment.local = local;
            attachment.placed = pose;
        }
    }

    fn place(&mut self, child: usize, local: Pose, parent_pose: Pose) {
        let placed = parent_pose.carrying(&local);
        self.list[child].set_pose(placed);
        if let Some(attachment) = &mut self.tasks_mut(child).attachment {
            **attachment = Attachment { parent: attachment.parent, local, placed, parent_pose };
        }
    }
}
