use rapier2d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, Group, InteractionGroups,
    InteractionTestMode,
};
use serde::{Deserialize, Serialize};

use crate::physics2d::check::{self, Flaw};

/// How something collides, apart from its shape. The fields are those of a `Collider`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Surface {
    pub(crate) friction: f32,
    pub(crate) bounce: f32,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) is_sensor: bool,
    pub(crate) is_one_way: bool,
}

impl Surface {
    pub(crate) const DEFAULT: Self = Self {
        friction: 0.5,
        bounce: 0.0,
        layers: 1,
        mask: u32::MAX,
        is_sensor: false,
        is_one_way: false,
    };

    /// A one-way surface holds what it pushes within this cosine of its up, about 70°.
    pub(crate) const ONE_WAY_COSINE: f32 = 0.35;

    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    /// Whether it stops everything from every side.
    pub(crate) fn is_solid(&self) -> bool {
        !self.is_sensor && !self.is_one_way
    }

    pub(crate) fn check(&self) -> Result<(), Flaw> {
        check::material(self.friction, self.bounce)
    }

    /// Gives one of the solver's colliders this surface.
    pub(crate) fn cover(&self, collider: ColliderBuilder) -> ColliderBuilder {
        // The solver only keeps a sensor for its mass, and to find it by its place.
        let bits = if self.is_sensor { [0, 0] } else { [self.layers, self.mask] };
        let [layers, mask] = bits.map(Group::from_bits_retain);
        let hooks = if self.is_one_way { ActiveHooks::all() } else { collider.active_hooks };
        collider
            .friction(self.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(self.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(layers, mask, InteractionTestMode::And))
            .sensor(self.is_sensor)
            .active_hooks(hooks)
    }
}
