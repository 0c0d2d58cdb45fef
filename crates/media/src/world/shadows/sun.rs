use std::ops::Range;

use glam::{Affine3A, Mat3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{ShadowFitter, ShadowMap, Subject};
use crate::{Bounds, Camera, LightKind, Projection, World};

const CASCADE_SIDE: u32 = ShadowMap::ATLAS_SIDE / 2;
/// A map is this much wider than what it shades, for the filter and for moving by whole texels.
const MARGIN: f32 = 1.02;

/// Where a map lies, in a space where sunlight travels along +Z.
#[derive(Clone, Copy)]
struct Fit {
    cascade: Option<usize>,
    /// What can show a shadow: a part of the view, cut down to the meshes in it.
    receivers: Bounds,
    /// In the world, and in texels.
    width: f32,
    side: u32,
}

impl ShadowFitter {
    /// Adds one map for the sun, or cascades if they would be clearly sharper.
    pub(super) fn fit_sun(
        &mut self,
        world: &mut World,
        aspect: f32,
        subjects: impl Iterator<Item = Subject> + Clone,
    ) {
        let Some(light) = world.sun().filter(|_| world.shadow_distance > 0.0) else { return };
        let LightKind::Sun { direction, shadows: true } = world.lights[light].kind else { return };
        let Some(sun_from_world) = sun_space(direction) else { return };
        self.from_sun.clear();
        self.from_sun.extend(subjects.clone().map(|it| it.bounds.transformed(sun_from_world)));

        let fits = self.plan(world, aspect, sun_from_world, subjects.clone());
        let all = fits.iter().flatten().map(|fit| fit.receivers).fold(Bounds::EMPTY, Bounds::union);
        let mut top = all.min.z;
        let casters = fits.map(|fit| {
            let Some(Fit { receivers, .. }) = fit else { return 0..0 };
            Self::choose(&mut self.chosen, subjects.clone(), |index, _| {
                let caster = self.from_sun[index];
                let shades = caster.min.cmple(receivers.max).all()
                    && caster.max.xy().cmpge(receivers.min.xy()).all();
                top = if shades { top.min(caster.min.z) } else { top };
                shades
            })
        });
        if casters.iter().all(Range::is_empty) {
            return;
        }

        let slack = 8.0 * fits.iter().flatten().map(Fit::texel).fold(0.0, f32::max);
        for (fit, casters) in fits.into_iter().zip(casters) {
            let Some(fit @ Fit { cascade, side, .. }) = fit else { continue };
            let clip_from_world = fit.clip(top - slack..all.max.z + slack) * sun_from_world;
            let (cell, texel) = (cascade.unwrap_or(0) as u32, fit.texel());
            let corner = UVec2::new(cell % 2, cell / 2) * side;
            let map = ShadowMap { light, cascade, clip_from_world, texel, corner, side, casters };
            world.shadows.push(map);
        }
    }

    fn plan(
        &self,
        world: &World,
        aspect: f32,
        sun_from_world: Affine3A,
        subjects: impl Iterator<Item = Subject> + Clone,
    ) -> [Option<Fit>; 3] {
        let World { camera, shadow_distance, .. } = world;
        let receivers = |corners: [Vec3; 8]| {
            let corners = corners.map(|it| camera.transform.transform_point3(it));
            let view = Bounds::around(corners.map(|it| sun_from_world.transform_point3(it)));
            // A floor's box is thick as the sun sees it, and would seem to reach every cascade.
            let Bounds { min, max } = Bounds::around(corners);
            let is_near = |it: Bounds| it.min.cmple(max).all() && it.max.cmpge(min).all();
            let all = subjects.clone().zip(&self.from_sun);
            let visible = all.filter(|(it, _)| it.is_visible && is_near(it.bounds));
            visible
                .map(|(_, mesh)| Bounds {
                    min: mesh.min.max(view.min),
                    max: mesh.max.min(view.max),
                })
                .filter(|part| !part.is_empty())
                .reduce(Bounds::union)
        };
        let needed = |it: Bounds| ((it.max - it.min).xy().max_element() * MARGIN).max(1e-6);

        let Some(all) = receivers(corners(camera, aspect, 0.0..*shadow_distance)) else {
            return [None; 3];
        };
        // It grows in steps, so that edges hold still as the camera moves.
        let width = ((needed(all).log2() * 4.0).ceil() / 4.0).exp2();
        let side = ShadowMap::ATLAS_SIDE / 4 * if world.shadows.is_empty() { 4 } else { 3 };
        let single = Fit { cascade: None, receivers: all, width, side };
        if let Projection::Orthographic { .. } = camera.projection {
            return [Some(single), None, None];
        }

        let mut start = 0.0;
        let slices = ShadowMap::CASCADE_ENDS.map(|share| {
            let end = shadow_distance * share;
            let depths = std::mem::replace(&mut start, end * (1.0 - ShadowMap::FADE))..end;
            corners(camera, aspect, depths)
        });
        // A slice's diameter does not change as the camera turns, so nor do its texels.
        let diameter = |it: [Vec3; 8]| it[7].distance(it[0]).max(it[7].distance(it[4])) * MARGIN;
        let is_sharper = |fit: &Fit| fit.texel() * 1.5 < single.texel();
        let fit = |cascade: usize| {
            let (receivers, width) = (receivers(slices[cascade])?, diameter(slices[cascade]));
            let width = width.max(needed(receivers));
            Some(Fit { cascade: Some(cascade), receivers, width, side: CASCADE_SIDE })
        };
        let cascades = [0, 1, 2].map(fit);
        if cascades.iter().flatten().any(is_sharper) {
            cascades
        } else {
            [Some(single), None, None]
        }
    }
}

impl Fit {
    fn texel(&self) -> f32 {
        self.width / self.side as f32
    }

    /// From the sun's space to clip space. The map moves by whole texels.
    fn clip(&self, Range { start, end }: Range<f32>) -> Mat4 {
        let center = (self.receivers.center().xy() / self.texel()).round() * self.texel();
        let reach = Vec2::splat(self.width).extend(end - start) / 2.0;
        let center = center.extend(start.midpoint(end));
        Mat4::from_scale(reach.recip()) * Mat4::from_translation(-center)
    }
}

/// Left-handed, as clip space is, so that front faces stay front faces.
fn sun_space(direction: Vec3) -> Option<Affine3A> {
    let along = direction.try_normalize()?;
    let x = along.any_orthonormal_vector();
    Some(Affine3A::from_mat3(Mat3::from_cols(x, x.cross(along), along).transpose()))
}

/// The corners of what a camera sees between two depths, in its own space: four near, then four far.
fn corners(camera: &Camera, aspect: f32, depths: Range<f32>) -> [Vec3; 8] {
    let (near, far, half_height, spread) = match camera.projection {
        Projection::Perspective { fov_y, near, far } => (near, far, 0.0, (fov_y / 2.0).tan()),
        Projection::Orthographic { height, near, far } => (near, far, height / 2.0, 0.0),
    };
    // An orthographic camera may see behind itself.
    let start = if depths.start > 0.0 { depths.start.max(near) } else { near };
    std::array::from_fn(|corner| {
        let sign = |bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        let depth = if corner < 4 { start } else { depths.end }.min(far);
        let across = Vec2::new(sign(1) * aspect, sign(2)) * (half_height + spread * depth);
        across.extend(-depth)
    })
}
