use glam::Vec2;
use greenroom_entities::{Entities, Entity, Transform};
use greenroom_media::Rect;
use rapier2d::{
    math,
    parry::shape::ConvexPolygon,
    prelude::{ActiveHooks, ColliderBuilder, ColliderHandle, SharedShape},
};
use serde::{Deserialize, Serialize};

use super::{
    Solver, TrackedBody,
    bodies::{check_transform, is_movable, no_transform},
    drift::aabb,
};
use crate::physics2d::{
    Body, BodyKind, Character, Collider, PhysicsError, Shape,
    check::{self, Flaw, MAX_VALUE},
    geometry::{Hull, Pose, UP, grown, to_solver},
};

#[derive(Serialize, Deserialize)]
pub(super) struct TrackedCollider {
    handle: ColliderHandle,
    form: Form,
    mount: Mount,
}

/// A collider that has been checked, with its convex parts. Those are made again after a restore.
#[derive(Deserialize)]
#[serde(try_from = "Collider")]
struct Form {
    collider: Collider,
    hulls: Vec<Hull>,
    thickness: f32,
}

/// Where a collider is: on a body, or else in the world.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Mount {
    body: Option<Entity>,
    pose: Pose,
}

/// The colliders that the game has removed, moved, and added or altered.
#[derive(Default)]
pub(super) struct ColliderChanges {
    gone: Vec<Entity>,
    moved: Vec<(Entity, Pose)>,
    made: Vec<(Entity, Form, Mount)>,
}

/// An entity's collider, where it is now.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) entity: Entity,
    pub(crate) collider: &'a Collider,
    /// In the entity's own coordinates.
    pub(crate) parts: &'a [Hull],
    /// That of its thinnest part.
    pub(crate) thickness: f32,
    pub(crate) holder: Option<Entity>,
    pub(crate) body: Option<&'a TrackedBody>,
    pub(crate) pose: Pose,
}

impl ColliderChanges {
    pub(super) fn is_empty(&self) -> bool {
        self.gone.is_empty() && self.moved.is_empty() && self.made.is_empty()
    }
}

impl Placed<'_> {
    /// Its convex parts, in the world.
    pub(crate) fn hulls(&self) -> impl Iterator<Item = Hull> {
        self.parts.iter().map(|hull| hull.placed(self.pose))
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.hulls().map(|hull| hull.bounds()).fold(Rect::EMPTY, Rect::union)
    }

    pub(crate) fn kind(&self) -> BodyKind {
        self.body.map_or(BodyKind::Fixed, |it| it.body.kind)
    }

    /// Whether it is the shape that a character walks with.
    pub(crate) fn is_character(&self) -> bool {
        self.holder == Some(self.entity) && self.body.is_some_and(|it| it.is_character)
    }

    /// The way that its top faces, if it is one-way.
    pub(crate) fn one_way(&self) -> Option<Vec2> {
        self.collider.is_one_way.then(|| self.pose.turn.rotate(UP))
    }

    /// How far it carried a point in the last step.
    pub(crate) fn carried(&self, point: Vec2) -> Vec2 {
        self.body.map_or(Vec2::ZERO, |it| it.pose.carried(it.before, point))
    }
}

impl Solver {
    pub(crate) fn collider(&self, entity: Entity) -> Option<Placed<'_>> {
        self.colliders.get(entity).map(|tracked| self.place(entity, tracked))
    }

    /// The colliders that pass a test.
    pub(crate) fn colliders_that(
        &self,
        test: impl Fn(Entity, &Collider) -> bool,
    ) -> impl Iterator<Item = Placed<'_>> {
        let chosen = self.colliders.iter().filter(move |(id, it)| test(*id, &it.form.collider));
        chosen.map(|(entity, tracked)| self.place(entity, tracked))
    }

    /// The colliders that reach into an area, and perhaps some that only come near it.
    pub(crate) fn colliders_near(&self, area: Rect) -> impl Iterator<Item = Placed<'_>> {
        let solved = self.world.intersect_aabb_conservative(aabb(area), Default::default());
        let solved = solved.map(|(handle, _)| handle).filter(|&it| !self.drift.has(it));
        solved.chain(self.drift.near(area)).filter_map(|handle| self.collider_of(handle))
    }

    /// Notes where a character went after the solver's step, so that it is found there.
    pub(crate) fn walk(&mut self, entity: Entity, to: Vec2, approach: Vec2, riding: Vec2) {
        let Some(tracked) = self.bodies.get_mut(entity) else { return };
        (tracked.pose.position, tracked.approach, tracked.body.velocity) = (to, approach, riding);
        self.list_colliders_of(entity);
    }

    /// Has queries find a body's colliders where its component is.
    pub(super) fn list_colliders_of(&mut self, entity: Entity) {
        let Some(tracked) = self.bodies.get(entity) else { return };
        for &handle in self.world.bodies[tracked.handle].colliders() {
            if let Some(bounds) = self.drifting_bounds(handle) {
                self.drift.put(handle, bounds);
            }
        }
    }

    /// The solver's step may have moved or removed any of those.
    pub(super) fn list_colliders_again(&mut self) {
        let mut drift = std::mem::take(&mut self.drift);
        drift.update(|handle| self.drifting_bounds(handle));
        self.drift = drift;
    }

    fn drifting_bounds(&self, handle: ColliderHandle) -> Option<Rect> {
        let placed = self.collider_of(handle).filter(|it| it.kind() == BodyKind::Kinematic)?;
        Some(grown(placed.bounds(), self.world.integration_parameters.prediction_distance() / 2.0))
    }

    fn collider_of(&self, handle: ColliderHandle) -> Option<Placed<'_>> {
        self.collider(Entity::from_bits(self.world.colliders.get(handle)?.user_data as u64)?)
    }

    fn place<'a>(&'a self, entity: Entity, tracked: &'a TrackedCollider) -> Placed<'a> {
        let TrackedCollider { form: Form { collider, hulls, thickness }, mount, .. } = tracked;
        let body = mount.body.and_then(|holder| self.bodies.get(holder));
        let pose = body.map_or(mount.pose, |body| body.pose * mount.pose);
        Placed {
            entity,
            collider,
            parts: hulls,
            thickness: *thickness,
            holder: mount.body,
            body,
            pose,
        }
    }

    pub(super) fn changed_colliders(
        &self,
        entities: &Entities,
    ) -> Result<ColliderChanges, PhysicsError> {
        let (mut changes, mut seen) = (ColliderChanges::default(), 0);
        type Owner<'a> = (Option<&'a Transform>, Option<&'a Body>, Option<&'a Character>);
        for (entity, collider, (at, body, character)) in
            entities.query::<(Entity, &Collider, Owner)>()
        {
            let (mount, signs) = match (at, body, character) {
                (None, ..) | (_, None, None) => Mount::of(entities, entity)?,
                (Some(at), ..) => {
                    (Mount { body: Some(entity), pose: Pose::IDENTITY }, signs_of(at))
                }
            };
            let collider = &*collider.mirrored(signs);
            let known = self.colliders.get(entity);
            seen += usize::from(known.is_some());
            let kept =
                known.filter(|it| it.form.collider == *collider && it.mount.body == mount.body);
            let form = match kept {
                Some(kept) => {
                    changes.moved.extend((kept.mount != mount).then_some((entity, mount.pose)));
                    &kept.form
                }
                None => {
                    let form = Form::new(collider.clone()).map_err(|flaw| flaw.of(entity))?;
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
        let replaced = gone.into_iter().chain(made.iter().map(|made| made.0));
        for old in replaced.filter_map(|entity| self.colliders.remove(entity)) {
            self.world.remove_collider(old.handle);
        }
        for (entity, pose) in moved {
            let Some(tracked) = self.colliders.get_mut(entity) else { continue };
            tracked.mount.pose = pose;
            let (solved, pose) =
                (&mut self.world.colliders[tracked.handle], tracked.form.pose(pose));
            match tracked.mount.body.and_then(|holder| self.bodies.get_mut(holder)) {
                Some(body) => {
                    solved.set_position_wrt_parent(pose);
                    body.radius = body.radius.max(tracked.form.radius(tracked.mount));
                }
                None => solved.set_position(pose),
            }
        }
        for (entity, form, mount) in made {
            let parent = mount.body.and_then(|holder| self.bodies.get_mut(holder)).map(|body| {
                body.radius = body.radius.max(form.radius(mount));
                body.handle
            });
            let handle = self.world.insert_collider(form.build(entity, mount), parent);
            self.colliders.insert(entity, TrackedCollider { handle, form, mount });
        }
    }
}

impl Mount {
    /// That of a collider whose entity does not move by itself, and the signs of its scale.
    fn of(entities: &Entities, entity: Entity) -> Result<(Self, Vec2), PhysicsError> {
        let (mut pose, mut signs, mut current) = (Pose::IDENTITY, Vec2::ONE, entity);
        loop {
            let (transform, parent) = (entities.get(current).ok(), entities.parent(current));
            if transform.is_none() && parent.is_none() && current == entity {
                return Err(no_transform(entity));
            }
            let transform: &Transform = transform.unwrap_or(&Transform::IDENTITY);
            check_transform(transform).map_err(|flaw| flaw.of(current))?;
            signs *= signs_of(transform);
            // A parent that is flipped to face the other way takes its children along.
            if current != entity {
                pose.position *= transform.scale;
                pose.turn.y *= transform.scale.element_product().signum();
                check::vector("its position", pose.position, MAX_VALUE)
                    .map_err(|it| it.of(entity))?;
            }
            if current != entity && is_movable(entities, current) {
                return Ok((Self { body: Some(current), pose }, signs));
            }
            pose = Pose::new(transform.position, transform.rotation) * pose;
            match parent {
                Some(parent) => current = parent,
                None => return Ok((Self { body: None, pose }, signs)),
            }
        }
    }
}

impl Form {
    fn new(collider: Collider) -> Result<Self, Flaw> {
        collider.check()?;
        let parts = collider.shape.hulls()?;
        let thickness = parts.iter().map(Hull::thickness).fold(f32::MAX, f32::min);
        let hulls = parts.iter().map(|it| it.shifted(collider.offset)).collect();
        Ok(Self { collider, hulls, thickness })
    }

    #[inline]
    fn check_use(&self, entities: &Entities, mount: Mount, is_character: bool) -> Result<(), Flaw> {
        let is_chain = matches!(self.collider.shape, Shape::Chain(_));
        let is_dynamic =
            |holder| entities.get(holder).is_ok_and(|it: &Body| it.kind == BodyKind::Dynamic);
        if is_character && (is_chain || self.hulls.len() > 1 || self.collider.is_sensor) {
            let help = "give it a box or a capsule, and put other colliders on its children";
            Err(Flaw::new("a character's collider must be convex, and not a sensor", help))
        } else if is_chain && mount.body.is_some_and(is_dynamic) {
            Err(Flaw::new("a chain has no mass, so it cannot be dynamic", "use a polygon"))
        } else {
            Ok(())
        }
    }

    fn pose(&self, mount: Pose) -> math::Pose {
        (mount * Pose::at(self.collider.offset)).into()
    }

    fn radius(&self, mount: Mount) -> f32 {
        let bounds = self.hulls.iter().map(|hull| hull.placed(mount.pose).bounds());
        bounds.map(|it| it.min.abs().max(it.max.abs()).length()).fold(0.0, f32::max)
    }

    fn build(&self, entity: Entity, mount: Mount) -> ColliderBuilder {
        let Self { collider, hulls, .. } = self;
        let point = |point: &Vec2| to_solver(*point - collider.offset);
        let convex = |hull: &Hull| match &hull.points[..] {
            [_] => Some(SharedShape::ball(hull.radius)),
            [from, to] => Some(SharedShape::capsule(point(from), point(to), hull.radius)),
            points => {
                ConvexPolygon::from_convex_polyline_unmodified(points.iter().map(point).collect())
                    .map(SharedShape::new)
            }
        };
        let builder = match (&collider.shape, Vec::from_iter(hulls.iter().filter_map(convex))) {
            (Shape::Rect(size), _) => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
            (Shape::Chain(_), _) => {
                let ends = hulls[0].points[..1].iter().chain(hulls.iter().map(|it| &it.points[1]));
                ColliderBuilder::polyline(ends.map(point).collect(), None)
                    .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
            }
            (_, parts) if parts.len() > 1 => ColliderBuilder::compound(
                parts.into_iter().map(|it| (math::Pose::IDENTITY, it)).collect(),
            ),
            // Far from its origin, a tiny polygon's points may round to one.
            (_, mut parts) => ColliderBuilder::new(
                parts.pop().unwrap_or_else(|| SharedShape::ball(check::MIN_SIZE)),
            ),
        };
        // A sensor on a child, such as a guard's field of view, must not weigh its body down.
        let is_weightless = collider.is_sensor && mount.body != Some(entity);
        let builder = builder
            .position(self.pose(mount.pose))
            .density(if is_weightless { 0.0 } else { collider.density })
            .user_data(entity.to_bits().into());
        collider.surface().cover(builder)
    }
}

impl Serialize for Form {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.collider.serialize(serializer)
    }
}

impl TryFrom<Collider> for Form {
    type Error = &'static str;

    fn try_from(collider: Collider) -> Result<Self, Self::Error> {
        Self::new(collider).map_err(|_| "the collider cannot be simulated")
    }
}

fn signs_of(transform: &Transform) -> Vec2 {
    transform.scale.map(|it| if it < 0.0 { -1.0 } else { 1.0 })
}
