//! Adds an entity to the world with all that comes with it: the objects of its map, and its children.

use super::Host;
use super::template::nested_too_deep;
use crate::assets::MapObject;
use crate::fault::{Result, fail};
use crate::limits;
use crate::math::Vec2;
use crate::world::{Entity, EntityId, Pose, Property, Symbol, Value, from_json};

impl Host {
    /// Runs no `init`.
    pub fn add(&mut self, entity: Entity) -> Result<EntityId> {
        self.add_nested(entity, 0)
    }

    /// Adds a child from a template, and attaches it at the place that the template gives.
    pub fn add_child(&mut self, parent: usize, template: usize) -> Result<()> {
        self.add_nested_child(parent, template, 0)
    }

    fn add_nested(&mut self, entity: Entity, depth: usize) -> Result<EntityId> {
        let map = entity.shared.map.clone().map(|map| (map, entity.pose(), entity.shared.pivot()));
        let id = self.add_with_children(entity, depth)?;
        let Some((map, pose, pivot)) = map else { return Ok(id) };
        for object in &map.objects {
            self.object_to_entity(object, pose, pivot)
                .and_then(|entity| self.add_with_children(entity, depth))
                .map_err(|fault| fault.at(|| object.location.clone()))?;
        }
        Ok(id)
    }

    #[inline]
    fn add_with_children(&mut self, entity: Entity, depth: usize) -> Result<EntityId> {
        let mut children = self.game.templates.all[entity.template as usize].children.clone();
        let index = self.world.entities.len();
        let id = self.world.entities.add(entity)?;
        self.world.link_to_canvas(index);
        children.try_for_each(|child| self.add_nested_child(index, child, depth))?;
        Ok(id)
    }

    fn add_nested_child(&mut self, parent: usize, template: usize, depth: usize) -> Result<()> {
        let game = self.game.clone();
        let template = &game.templates.all[template];
        if depth >= limits::NESTING {
            return template.span.blame(Err(nested_too_deep()));
        }
        let local = template.entity.pose();
        let mut child = template.entity.clone();
        child.set_pose(self.world.entities[parent].pose().carrying(&local));
        if self.world.entities[parent].shared.screen && !template.properties.contains_key(&Property::Screen) {
            child.shared_mut().screen = true;
        }
        let index = self.world.entities.len();
        template.span.blame(self.add_nested(child, depth + 1))?;
        self.world.entities.attach(index, parent, Some(local))
    }

    /// `map` and `pivot` are those of the map's entity.
    fn object_to_entity(&self, object: &MapObject, map: Pose, pivot: Vec2) -> Result<Entity> {
        let catalogue = &self.game.catalogue;
        let mut entity = self.game.templates.prototype(&object.prototype)?.entity.clone();
        if entity.shared.map.as_ref().is_some_and(|map| !map.objects.is_empty()) {
            fail!("a map's object cannot be another map with objects");
        }
        let mut set = |name: Symbol, value: Value| self.set_on(&mut entity, name, &value);
        for (property, sign) in [(Property::FlipX, object.flips.x), (Property::FlipY, object.flips.y)] {
            if sign < 0.0 {
                set(property.into(), true.into())?;
            }
        }
        for (name, value) in &object.properties {
            set(catalogue.symbols.intern(name), from_json(value))?;
        }
        if map.is_plain() {
            entity.fit(map.position - pivot + object.centre, object.size, object.angle);
        } else {
            entity.fit(object.centre - pivot, object.size, object.angle);
            entity.set_pose(map.carrying(&entity.pose()));
        }
        Ok(entity)
    }
}
