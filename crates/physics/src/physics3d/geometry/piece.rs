use rapier3d::{
    math::{Pose, Vector},
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        query::{Ray, RayCast},
        shape::{Shape, Triangle},
    },
};

use super::{Gap, Geometry, SLOP, Solid, face::Face};

/// Something convex, in the world: a whole shape, or one triangle of a mesh.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Whole(&'a Geometry, Pose),
    Triangle(Face),
}

impl Geometry {
    /// Its pieces that may reach into an area.
    pub(crate) fn pieces(&self, pose: Pose, area: Aabb) -> impl Iterator<Item = Piece<'_>> {
        let area = area.transform_by(&pose.inverse());
        self.pieces_where(pose, move |bounds| bounds.intersects(&area))
    }

    /// Its pieces that a ray may meet within a distance.
    pub(crate) fn pieces_along(
        &self,
        pose: Pose,
        ray: Ray,
        reach: f32,
    ) -> impl Iterator<Item = Piece<'_>> {
        let ray = ray.inverse_transform_by(&pose);
        self.pieces_where(pose, move |bounds| crosses(&ray, reach, bounds))
    }

    /// The test is of boxes in the shape's own coordinates.
    pub(crate) fn pieces_where(
        &self,
        pose: Pose,
        test: impl Fn(Aabb) -> bool,
    ) -> impl Iterator<Item = Piece<'_>> {
        let mut triangles = match (&self.solid, self.shape.as_trimesh()) {
            (Solid::Mesh(faces), Some(mesh)) => {
                let leaves = mesh.bvh().leaves(move |node| test(node.aabb()));
                Some(leaves.map(move |it| Piece::Triangle(faces[it as usize].placed(&pose))))
            }
            _ => None,
        };
        let mut whole = Some(Piece::Whole(self, pose));
        std::iter::from_fn(move || triangles.as_mut().map_or_else(|| whole.take(), Iterator::next))
    }
}

impl Piece<'_> {
    pub(crate) fn shifted(self, by: Vector) -> Self {
        match self {
            Self::Whole(geometry, pose) => Self::Whole(geometry, pose.append_translation(by)),
            Self::Triangle(face) => {
                Self::Triangle(Face { corners: face.corners.map(|it| it + by), ..face })
            }
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.with_shape(|shape, pose| shape.compute_aabb(pose))
    }

    /// From its surface to a point.
    pub(crate) fn gap_of(&self, point: Vector) -> Gap {
        match self {
            Self::Triangle(face) => face.gap_of(point),
            Self::Whole(geometry, pose) => {
                let own = geometry.solid.gap_of(pose.inverse_transform_point(point));
                let (normal, point) = (pose.rotation * own.normal, pose.transform_point(own.point));
                Gap { normal, point, ..own }
            }
        }
    }

    /// How far a ray of length 1 gets, and the normal there. It passes through what it starts in.
    pub(crate) fn cast_ray(&self, ray: &Ray, reach: f32) -> Option<(f32, Vector)> {
        match self {
            Self::Triangle(face) => face.cast_ray(ray, reach),
            Self::Whole(geometry, pose) => {
                let hit = geometry.shape.cast_ray_and_get_normal(pose, ray, reach, true)?;
                (hit.time_of_impact > 0.0)
                    .then_some((hit.time_of_impact, hit.normal.try_normalize()?))
            }
        }
    }

    /// The ends of its core and its radius, if it is a ball or a capsule.
    pub(super) fn core(&self) -> Option<([Vector; 2], f32)> {
        let Self::Whole(&Geometry { solid: Solid::Round { end, radius }, .. }, pose) = *self else {
            return None;
        };
        Some(([-end, end].map(|it| pose.transform_point(it)), radius))
    }

    pub(super) fn with_shape<T>(&self, read: impl FnOnce(&dyn Shape, &Pose) -> T) -> T {
        match self {
            Self::Whole(geometry, pose) => read(&*geometry.shape, pose),
            &Self::Triangle(Face { corners: [a, b, c], .. }) => {
                read(&Triangle::new(a, b, c), &Pose::IDENTITY)
            }
        }
    }
}

/// Whether a ray comes near a box within a distance. The margin is for one that runs along a side.
pub(crate) fn crosses(ray: &Ray, reach: f32, bounds: Aabb) -> bool {
    bounds.loosened(SLOP).intersects_local_ray(ray, reach)
}
