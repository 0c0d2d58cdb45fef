use std::sync::Arc;

use glam::Vec3;
use greenroom_entities::{Entities, Entity};
use rapier3d::{
    math::Pose,
    prelude::{
        CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups, InteractionTestMode,
    },
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{mount::Mount, world::FROM_MODEL};
use crate::{
    physics3d::{
        Body, BodyKind, Collider, Shape,
        geometry::{Convert, Geometry},
        models::Models,
    },
    shared::check::Flaw,
};

/// A collider that has been checked, with its geometry. That is made again after a restore.
pub(super) struct Form {
    pub(super) collider: Collider,
    /// How far a shape from a model is stretched.
    pub(super) scale: Vec3,
    /// That of the geometry which rapier was given.
    checksum: u32,
    /// After a restore, a shape from a model has none until it is given the model.
    pub(super) geometry: Option<Arc<Geometry>>,
}

impl Form {
    pub(super) fn new(collider: &Collider, scale: Vec3, models: &mut Models) -> Result<Self, Flaw> {
        collider.check()?;
        let geometry = models.share(&collider.shape, scale)?;
        let (collider, checksum) = (collider.clone(), geometry.checksum);
        Ok(Self { collider, scale, checksum, geometry: Some(geometry) })
    }

    /// Its geometry, if that is still what rapier was given.
    pub(super) fn current(&self) -> Option<&Geometry> {
        self.geometry.as_deref().filter(|it| it.checksum == self.checksum)
    }

    #[inline]
    pub(super) fn check_use(
        &self,
        entities: &Entities,
        mount: Mount,
        is_character: bool,
    ) -> Result<(), Flaw> {
        let Collider { shape, is_sensor, .. } = &self.collider;
        let is_round = matches!(shape, Shape::Ball(_) | Shape::Capsule { .. });
        let is_dynamic =
            |holder| entities.get(holder).is_ok_and(|it: &Body| it.kind == BodyKind::Dynamic);
        if is_character && (!is_round || *is_sensor) {
            let problem = "a character's collider must be a capsule or a ball, and not a sensor";
            Err(Flaw::new(problem, "put other colliders on its children"))
        } else if matches!(shape, Shape::Mesh(_))
            && (*is_sensor || mount.body.is_some_and(is_dynamic))
        {
            let problem = "a mesh has no inside, so it cannot be dynamic or a sensor";
            Err(Flaw::new(problem, "use `Collider::hull_of`"))
        } else {
            Ok(())
        }
    }

    /// Where the shape lies, given where its entity does.
    pub(super) fn pose(&self, mount: Pose) -> Pose {
        mount.prepend_translation(self.collider.offset.convert())
    }

    pub(super) fn build(&self, entity: Entity, mount: Mount) -> Option<ColliderBuilder> {
        let Collider { ref shape, density, friction, bounce, layers, mask, is_sensor, .. } =
            self.collider;
        // A sensor on a child, such as a guard's field of view, must not weigh its body down.
        let is_weightless =
            is_sensor && mount.body != Some(entity) || matches!(shape, Shape::Mesh(_));
        // The solver only keeps a sensor for its mass.
        let [layers, mask] =
            if is_sensor { [0, 0] } else { [layers, mask] }.map(Group::from_bits_retain);
        let builder = ColliderBuilder::new(self.current()?.shape.clone())
            .position(self.pose(mount.pose))
            .density(if is_weightless { 0.0 } else { density })
            .user_data(u128::from(entity.to_bits()) | shape.part().map_or(0, |_| FROM_MODEL))
            .friction(friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
            .sensor(is_sensor);
        Some(builder)
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.collider, self.scale, self.checksum).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (collider, scale, checksum): (Collider, _, _) = Deserialize::deserialize(deserializer)?;
        let own = collider.shape.part().is_none().then(|| Geometry::new(&collider.shape));
        let own = own.transpose().map_err(|_| D::Error::custom("the shape cannot be simulated"))?;
        Ok(Self { collider, scale, checksum, geometry: own.map(Arc::new) })
    }
}
