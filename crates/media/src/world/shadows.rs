use glam::{Affine3A, Mat3, Mat4, Vec2, Vec3, Vec3Swizzles};

use crate::{Bounds, Camera, Projection, Shadows};

/// Fits a shadow map round what is seen, in a space where sunlight travels along +Z.
pub(super) struct ShadowFit {
    sun_from_world: Affine3A,
    /// What can show a shadow: the near part of the view, cut down to the meshes in it.
    receivers: Bounds,
    /// The depth of the caster nearest to the sun.
    top: f32,
}

impl ShadowFit {
    pub(super) fn new(
        direction: Vec3,
        view: [Vec3; 8],
        visible: impl Iterator<Item = Bounds>,
    ) -> Option<Self> {
        let along = direction.try_normalize()?;
        // Left-handed, as clip space is, so that front faces stay front faces.
        let x = along.any_orthonormal_vector();
        let y = x.cross(along);
        let sun_from_world = Affine3A::from_mat3(Mat3::from_cols(x, y, along).transpose());
        let view = Bounds::around(view.map(|corner| sun_from_world.transform_point3(corner)));
        let receivers = visible
            .map(|bounds| bounds.transformed(sun_from_world))
            .map(|mesh| Bounds { min: mesh.min.max(view.min), max: mesh.max.min(view.max) })
            .filter(|part| !part.is_empty())
            .reduce(Bounds::union)?;
        Some(Self { sun_from_world, receivers, top: receivers.min.z })
    }

    /// Makes room for a caster, if its shadow can fall on a receiver.
    pub(super) fn admit(&mut self, caster: Bounds) -> bool {
        let caster = caster.transformed(self.sun_from_world);
        let shades = caster.min.cmple(self.receivers.max).all()
            && caster.max.xy().cmpge(self.receivers.min.xy()).all();
        if shades {
            self.top = self.top.min(caster.min.z);
        }
        shades
    }

    pub(super) fn finish(self) -> Shadows {
        let Bounds { min, max } = self.receivers;
        // The map grows in steps and moves by whole texels, so edges hold still as the camera moves.
        let needed = ((max - min).xy().max_element() * 1.02).max(1e-6);
        let side = ((needed.log2() * 4.0).ceil() / 4.0).exp2();
        let texel = side / Shadows::SIDE as f32;
        let center = (self.receivers.center().xy() / texel).round() * texel;

        let center = center.extend(self.top.midpoint(max.z));
        let reach = Vec2::splat(side / 2.0).extend((max.z - self.top) / 2.0 + 8.0 * texel);
        let clip_from_sun = Mat4::from_scale(reach.recip()) * Mat4::from_translation(-center);
        Shadows { clip_from_world: clip_from_sun * self.sun_from_world, texel }
    }
}

/// The corners of what a camera sees within `distance`.
pub(super) fn view_corners(camera: &Camera, aspect: f32, distance: f32) -> [Vec3; 8] {
    let (near, far, half_height, spread) = match camera.projection {
        Projection::Perspective { fov_y, near, far } => (near, far, 0.0, (fov_y / 2.0).tan()),
        Projection::Orthographic { height, near, far } => (near, far, height / 2.0, 0.0),
    };
    std::array::from_fn(|corner| {
        let sign = |bit: usize| if corner & bit == 0 { -1.0 } else { 1.0 };
        let depth = if corner < 4 { near } else { far.min(distance) };
        let across = Vec2::new(sign(1) * aspect, sign(2)) * (half_height + spread * depth);
        camera.transform.transform_point3(across.extend(-depth))
    })
}
