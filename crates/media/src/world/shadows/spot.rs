use glam::{
    Mat4, UVec2, Vec3,
    camera::rh::{proj::opengl, view},
};

use super::{ShadowFitter, ShadowMap, Subject};
use crate::{Light, LightKind, World, world::frustum::Frustum};

const SIDE: u32 = ShadowMap::ATLAS_SIDE / 4;
/// In radians from the axis. A flat map cannot reach a right angle.
const WIDEST: f32 = 1.4;

impl ShadowFitter {
    /// Moves the spots to the world's lights, and gives a map to the nearest that shade anything.
    pub(super) fn fit_spots(
        &mut self,
        world: &mut World,
        subjects: impl Iterator<Item = Subject> + Clone,
    ) {
        let distance = |light: &Light| match light.kind {
            LightKind::Spot { position, .. } => position.distance_squared(world.camera.position()),
            LightKind::Sun { .. } | LightKind::Point { .. } => f32::INFINITY,
        };
        self.spots.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));

        for spot in self.spots.drain(..) {
            let light = world.lights.len();
            world.lights.push(spot);
            let has_room =
                world.shadows.len() < ShadowMap::MAX_SPOTS && world.shadow_distance > 0.0;
            let Some((clip_from_world, texel)) = lens(spot.kind).filter(|_| has_room) else {
                continue;
            };
            let beam = Frustum::new(clip_from_world);
            if !subjects.clone().any(|it| it.is_visible && beam.touches(it.bounds)) {
                continue;
            }
            let casters =
                Self::choose(&mut self.chosen, subjects.clone(), |_, bounds| beam.touches(bounds));
            if !casters.is_empty() {
                let (cascade, corner, side) = (None, UVec2::ZERO, SIDE);
                let map =
                    ShadowMap { light, cascade, clip_from_world, texel, corner, side, casters };
                world.shadows.push(map);
            }
        }
    }
}

/// What a spot light sees, and the width of a texel one unit away.
fn lens(kind: LightKind) -> Option<(Mat4, f32)> {
    let LightKind::Spot { position, direction, range, outer, .. } = kind else { return None };
    // A little wider than the cone, for the filter.
    let spread = outer.clamp(0.01, WIDEST).tan() * 1.02;
    // A light may have no end, but its depths must.
    let range = range.min(1000.0);
    let direction = direction.normalize_or(Vec3::NEG_Y);
    if !(spread.is_finite() && position.is_finite() && range > 1e-6) {
        return None;
    }
    // What is nearer than this casts no shadow, however far the light reaches.
    let near = (range / 200.0).min(0.25);
    let projection = opengl::perspective(2.0 * spread.atan(), 1.0, near, range * 1.1);
    let view = view::look_to_affine3a(position, direction, direction.any_orthonormal_vector());
    Some((projection * view, 2.0 * spread / SIDE as f32))
}
