use std::sync::Arc;

use glam::Vec3;
use greenroom_abstractions::Handle;
use greenroom_entities::{Entities, Entity};
use greenroom_media::Model3d;
use rapier3d::{math::Pose, parry::bounding_volume::Aabb, prelude::ColliderHandle};
use serde::{Deserialize, Serialize};

use super::{Solver, form::Form, mount::Mount};
use crate::{
    physics3d::{
        Body, Character, Collider, PhysicsError,
        models::{Models, Source},
    },
    shared::check::Flaw,
};

#[derive(Serialize, Deserialize)]
pub(super) struct TrackedCollider {
    pub(super) handle: ColliderHandle,
    pub(super) form: Form,
    pub(super) mount: Mount,
    /// In the world.
    #[serde(skip, default = "Aabb::new_invalid")]
    pub(super) bounds: Aabb,
}

/// The colliders that the game has removed, moved, and added or altered.
#[derive(Default)]
pub(super) struct ColliderChanges {
    gone: Vec<Entity>,
    moved: Vec<(Entity, Mount)>,
    made: Vec<(Entity, Form, Mount)>,
}

impl ColliderChanges {
    pub(super) fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.moved.is_empty() && self.made.is_empty()
    }
}

impl Solver {
    /// Gives the colliders that name a model their geometry from this version of it: all, or none.
    pub(crate) fn follow(
        &mut self,
        handle: Handle<Model3d>,
        model: &Arc<Model3d>,
    ) -> Result<Source, Flaw> {
        let (mut source, mut made) = (Source::new(handle, model), Vec::new());
        for (entity, TrackedCollider { form, .. }) in self.colliders.iter() {
            if let Some(part) = form.collider.shape.part().filter(|it| it.model == handle) {
                made.push((entity, source.share(&form.collider.shape, part, form.scale)?));
            }
        }
        for (entity, geometry) in made {
            if let Some(tracked) = self.colliders.get_mut(entity) {
                tracked.form.geometry = Some(geometry);
            }
            self.list_collider(entity);
        }
        Ok(source)
    }

    pub(super) fn changed_colliders(
        &self,
        entities: &Entities,
        models: &mut Models,
    ) -> Result<ColliderChanges, PhysicsError> {
        let (mut changes, mut seen) = (ColliderChanges::default(), 0);
        type Owner<'a> = (Option<&'a Body>, Option<&'a Character>);
        for (entity, collider, (body, character)) in entities.query::<(Entity, &Collider, Owner)>()
        {
            let moves = body.is_some() || character.is_some();
            let (mount, scale) = match collider.shape.part() {
                None if moves => (Mount { body: Some(entity), pose: Pose::IDENTITY }, Vec3::ONE),
                None => (Mount::of(entities, entity)?.0, Vec3::ONE),
                Some(_) => Mount::of(entities, entity)?,
            };
            let known = self.colliders.get(entity);
            seen += usize::from(known.is_some());
            let kept = known.filter(|TrackedCollider { form, mount: old, .. }| {
                let is_same = form.collider == *collider && form.scale == scale;
                is_same && old.body == mount.body && form.current().is_some()
            });
            let form = match kept {
                Some(kept) => {
                    changes.moved.extend((kept.mount != mount).then_some((entity, mount)));
                    &kept.form
                }
                None => {
                    let form =
                        Form::new(collider, scale, models).map_err(|flaw| flaw.of(entity))?;
                    &changes.made.push_mut((entity, form, mount)).1
                }
            };
            form.check_use(entities, mount, character.is_some()).map_err(|flaw| flaw.of(entity))?;
        }
        changes.gone = self.colliders.gone(seen, |entity| entities.has::<Collider>(entity));
        Ok(changes)
    }

    pub(super) fn update_colliders(
        &mut self,
        ColliderChanges { gone, moved, made }: ColliderChanges,
    ) {
        for entity in gone.into_iter().chain(made.iter().map(|made| made.0)) {
            if let Some(old) = self.colliders.remove(entity) {
                self.world.remove_collider(old.handle);
                self.tree.remove(entity.index());
            }
        }
        for (entity, mount) in moved {
            let Some(tracked) = self.colliders.get_mut(entity) else { continue };
            tracked.mount = mount;
            let (solved, pose) =
                (&mut self.world.colliders[tracked.handle], tracked.form.pose(mount.pose));
            match mount.body {
                Some(_) => solved.set_position_wrt_parent(pose),
                None => solved.set_position(pose),
            }
            self.list_collider(entity);
        }
        for (entity, form, mount) in made {
            let Some(built) = form.build(entity, mount) else { continue };
            let parent = mount.body.and_then(|holder| self.bodies.get(holder));
            let handle = self.world.insert_collider(built, parent.map(|it| it.handle));
            let bounds = Aabb::new_invalid();
            self.colliders.insert(entity, TrackedCollider { handle, form, mount, bounds });
            self.list_collider(entity);
        }
    }
}
