use glam::{
    Affine3A, Mat4, Vec2, Vec3,
    camera::rh::{proj::opengl, view},
};
use serde::{Deserialize, Serialize};

use crate::Rect;

/// A point of view on a 3D world. The world is right-handed with +Y up, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// Where the camera is. It looks along its own -Z.
    pub transform: Affine3A,
    /// The camera's lens.
    pub projection: Projection,
}

/// How a [`Camera`] flattens the world. Nothing nearer than `near` or beyond `far` is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Projection {
    /// Distant things shrink. `fov_y` is the vertical field of view, in radians.
    Perspective { fov_y: f32, near: f32, far: f32 },
    /// Distance changes nothing. The view is `height` world units tall.
    Orthographic { height: f32, near: f32, far: f32 },
}

/// Half a line through the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// The unit vector along it.
    pub direction: Vec3,
}

impl Ray {
    /// Where it meets the plane through a point that has this normal, if it does.
    pub fn meets_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (0.0..f32::INFINITY).contains(&distance).then(|| self.origin + self.direction * distance)
    }
}

impl Camera {
    /// An upright camera with a 50° lens, which sees from 0.1 to 500 units.
    pub fn looking_at(eye: Vec3, target: Vec3) -> Self {
        let forward = (target - eye).normalize_or(Vec3::NEG_Z);
        let up = if forward.y.abs() > 0.9999 { Vec3::NEG_Z } else { Vec3::Y };
        Self {
            transform: view::look_to_affine3a(eye, forward, up).inverse(),
            projection: Projection::Perspective {
                fov_y: 50_f32.to_radians(),
                near: 0.1,
                far: 500.0,
            },
        }
    }

    /// Where the camera is.
    pub fn position(&self) -> Vec3 {
        self.transform.translation.into()
    }

    /// The ray through a point, such as the pointer, if that is in the area that the camera fills.
    pub fn ray(&self, area: Rect, point: Vec2) -> Option<Ray> {
        // From the middle, with y up, in heights of the area.
        let offset = (point - area.center()) * Vec2::new(1.0, -1.0) / area.size().y;
        let (origin, direction) = match self.projection {
            Projection::Perspective { fov_y, .. } => {
                (Vec3::ZERO, (offset * 2.0 * libm::tanf(fov_y / 2.0)).extend(-1.0))
            }
            Projection::Orthographic { height, .. } => ((offset * height).extend(0.0), Vec3::NEG_Z),
        };
        area.contains(point).then(|| Ray {
            origin: self.transform.transform_point3(origin),
            direction: self.transform.transform_vector3(direction).normalize_or_zero(),
        })
    }

    /// Where a point of the world shows when the camera fills an area, unless it is behind the lens.
    pub fn project(&self, area: Rect, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world(area.size().x / area.size().y) * point.extend(1.0);
        let offset = Vec2::new(clip.x, -clip.y) / clip.w * area.size() / 2.0;
        (clip.w > 0.0 && clip.z >= -clip.w).then(|| area.center() + offset)
    }

    /// From the world to OpenGL's clip space, where depth runs from -1 to 1.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let projection = match self.projection {
            Projection::Perspective { fov_y, near, far } => {
                opengl::perspective(fov_y, aspect, near, far)
            }
            Projection::Orthographic { height, near, far } => {
                let (x, y) = (height * aspect / 2.0, height / 2.0);
                opengl::orthographic(-x, x, -y, y, near, far)
            }
        };
        projection * Mat4::from(self.transform.inverse())
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::looking_at(Vec3::new(0.0, 2.0, 6.0), Vec3::ZERO)
    }
}
