//! Adds an entity to the world with all that comes with it: the objects of its map, and its children.

use std::rc::Rc;

use super::Host;
use super::template::nested_too_deep;
use crate::assets::{MapObject, Table, TileMap};
use crate::fault::Result;
use crate::limits;
use crate::world::{Entity, EntityId, MapValues, Property, Spawned, Symbol, Value};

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
        let map = entity.shared.map.clone().filter(|map| map.has_entities());
        let id = self.add_with_children(entity, depth)?;
        map.map_or(Ok(()), |map| self.add_objects(id, map, depth)).map(|()| id)
    }

    fn add_objects(&mut self, owner_id: EntityId, map: Rc<TileMap>, depth: usize) -> Result<()> {
        let game = self.game.clone();
        let owner_index = self.world.entities.present(owner_id)?;
        let owner = self.world.entities[owner_index].clone();
        let mut spawned =
            Spawned { map: map.clone(), entities: Vec::new(), scenery: Vec::new(), by_id: Table::default() };
        for (index, object) in map.objects.iter().enumerate().filter(|(_, object)| !object.class.is_empty()) {
            let set = |entity: &mut Entity, name: Symbol, value: &Value| self.set_on(entity, name, value);
            let id = (game.object_to_entity(object, (&owner, &map), &set, &mut Vec::new()))
                .and_then(|entity| self.add_with_children(entity, depth))
                .map_err(|fault| fault.at(|| object.location.clone()))?;
            spawned.entities.push((id, index));
            if object.picture.is_some() && !game.templates.has_prototype(&object.class) {
                spawned.scenery.push((id, index));
            }
            if !object.id.is_null() {
                spawned.by_id.insert(object.id.to_string(), id);
            }
        }
        let order = |object: &MapObject| (object.layer, object.picture.as_ref().map(|picture| picture.order));
        spawned.scenery.sort_by_key(|&(_, index)| order(&map.objects[index]));

        // An object can refer to one that comes after it.
        let values = MapValues { spawned: Some(&spawned), ..MapValues::of(&owner) };
        for &(id, index) in &spawned.entities {
            for (name, json) in
                map.objects[index].properties.iter().filter(|(_, json)| MapValues::has_reference(json))
            {
                let name = game.catalogue.symbols.intern(name);
                if let Some(entity) = self.world.entities.get_mut(id).filter(|_| name.property().is_none()) {
                    entity.fields.set(name, values.value(json));
                }
            }
        }
        if let Some(owner) = self.world.entities.get_mut(owner_id) {
            owner.shared_mut().spawned = Some(Rc::new(spawned));
        }
        Ok(())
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
}
