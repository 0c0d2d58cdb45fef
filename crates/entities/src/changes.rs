use std::fmt;

use crate::{Component, Components, Entities, Entity};

/// Changes that are recorded while a query borrows the entities, for [`Entities::apply`].
///
/// They are made in the order recorded. One whose entity is gone by then is passed over, so two
/// bullets may both despawn the bat that they hit.
#[derive(Default)]
#[must_use = "nothing changes until `Entities::apply`"]
pub struct Changes(Vec<Change>);

enum Change {
    /// The commonest change needs no allocation.
    Despawn(Entity),
    Other(Box<dyn FnOnce(&mut Entities)>),
}

impl Changes {
    /// No changes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records an [`Entities::spawn`].
    pub fn spawn(&mut self, components: impl Components) {
        self.run(|entities| _ = entities.spawn(components));
    }

    /// Records an [`Entities::spawn_child`].
    pub fn spawn_child(&mut self, parent: Entity, components: impl Components) {
        self.run(move |entities| _ = entities.spawn_child(parent, components));
    }

    /// Records an [`Entities::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.0.push(Change::Despawn(entity));
    }

    /// Records an [`Entities::insert`].
    pub fn insert(&mut self, entity: Entity, components: impl Components) {
        self.run(move |entities| _ = entities.insert(entity, components));
    }

    /// Records an [`Entities::remove`].
    pub fn remove<C: Component>(&mut self, entity: Entity) {
        self.run(move |entities| _ = entities.remove::<C>(entity));
    }

    /// Records any other change, such as one that needs a new entity's id.
    pub fn run(&mut self, change: impl FnOnce(&mut Entities) + 'static) {
        self.0.push(Change::Other(Box::new(change)));
    }
}

impl Entities {
    /// Makes the changes that were recorded.
    pub fn apply(&mut self, changes: Changes) {
        for change in changes.0 {
            match change {
                Change::Despawn(entity) => _ = self.despawn(entity),
                Change::Other(change) => change(self),
            }
        }
    }
}

impl fmt::Debug for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Changes").field("len", &self.0.len()).finish()
    }
}
