use glam::{Affine2, Mat2, Vec2};

use super::Entities;
use crate::{Components, Entity, EntityError, Transform};

impl Entities {
    /// Spawns an entity as a [child](Self::set_parent) of another.
    pub fn spawn_child(
        &mut self,
        parent: Entity,
        components: impl Components,
    ) -> Result<Entity, EntityError> {
        self.slots.find(parent)?;
        let child = self.spawn(components);
        self.family.link(child, parent);
        Ok(child)
    }

    /// Makes one entity the child of another. The child's [`Transform`] keeps its numbers, which now
    /// count from the parent's, and the child is despawned with the parent.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result<(), EntityError> {
        self.slots.find(child).and(self.slots.find(parent))?;
        if self.family.would_loop(child, parent) {
            return Err(EntityError::Cycle { child, parent });
        }
        self.family.link(child, parent);
        Ok(())
    }

    /// Takes an entity from its parent, if it has one, and leaves it where it is in the world.
    pub fn detach(&mut self, child: Entity) -> Result<(), EntityError> {
        let in_world = self.world_transform(child)?;
        let Some(parent) = self.family.parent(child) else { return Ok(()) };
        let outer = self.world_transform(parent)?;
        self.family.unlink(child);
        match self.get_mut::<Transform>(child) {
            // A matrix does not say which axis was flipped, or how a point was turned.
            Ok(own) if outer.matrix2 == Mat2::IDENTITY => own.position += outer.translation,
            Err(_) if outer == Affine2::IDENTITY => {}
            _ => self.insert(child, Transform::from_affine(in_world))?,
        }
        Ok(())
    }

    /// An entity's parent, if it exists and has one.
    #[inline]
    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.family.parent(child).filter(|_| self.contains(child))
    }

    /// An entity's children, in the order of their ids.
    pub fn children(&self, parent: Entity) -> impl Iterator<Item = Entity> {
        self.family.children(parent)
    }

    /// From an entity's own coordinates to the world's, through its ancestors. One that has no
    /// [`Transform`] is where its parent is.
    pub fn world_transform(&self, entity: Entity) -> Result<Affine2, EntityError> {
        self.slots.find(entity)?;
        let transforms = self.family.lineage(entity).filter_map(|it| self.get(it).ok().copied());
        let product = transforms.map(Transform::to_affine).reduce(|inner, outer| outer * inner);
        Ok(product.unwrap_or(Affine2::IDENTITY))
    }

    /// Where an entity's origin is in the world.
    pub fn world_position(&self, entity: Entity) -> Result<Vec2, EntityError> {
        Ok(self.world_transform(entity)?.translation)
    }
}
