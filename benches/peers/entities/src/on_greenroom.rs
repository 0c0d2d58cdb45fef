use greenroom_entities::{Components, Entities, Entity, Registry, RegistryError, Transform};
use greenroom_state::{Schema, Snapshot};

use crate::game::{Health, Lifetime, Mood, Sprite, Store, Velocity};

pub struct OnGreenroom {
    world: Entities,
    registry: Registry,
    snapshot: Snapshot,
}

impl Default for OnGreenroom {
    fn default() -> Self {
        let registry = registry().expect("the components have names of their own");
        Self { world: Entities::new(), registry, snapshot: Snapshot::default() }
    }
}

fn registry() -> Result<Registry, RegistryError> {
    let mut registry = Registry::default();
    registry.add::<Velocity>()?;
    registry.add::<Sprite>()?;
    registry.add::<Health>()?;
    registry.add::<Lifetime>()?;
    registry.add::<Mood>()?;
    Ok(registry)
}

impl Store for OnGreenroom {
    type Id = Entity;

    fn spawn(&mut self, components: impl Components + hecs::DynamicBundle) -> Entity {
        self.world.spawn(components)
    }

    fn despawn(&mut self, id: Entity) {
        assert!(self.world.despawn(id));
    }

    fn move_all(&mut self, dt: f32) {
        for (at, velocity) in self.world.query_mut::<(&mut Transform, &Velocity)>() {
            at.position += velocity.0 * dt;
        }
    }

    fn capture(&mut self) -> &[u8] {
        self.snapshot.clear();
        let write = || Ok(self.snapshot.write("level", &Schema::new("level", 1), &self.world)?);
        self.registry.scope(write).expect("every component is registered");
        self.snapshot.as_bytes()
    }

    #[cfg(test)]
    fn position(&self, id: Entity) -> glam::Vec2 {
        self.world.get::<Transform>(id).expect("it has one").position
    }
}
