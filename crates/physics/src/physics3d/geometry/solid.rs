//! Checks shapes, and makes them ready for use.

use rapier3d::{
    math::Vector,
    parry::{shape::TriMeshFlags, transformation::try_convex_hull},
    prelude::SharedShape,
};

use super::{Convert, Gap, face::Face, nearest_on};
use crate::{
    physics3d::Shape,
    shared::check::{self, Flaw, MAX_POINTS, MAX_SIZE, MIN_SIZE},
};

/// The longest side or radius. Inertia grows with the fifth power of it.
const MAX_SIDE: f32 = 1e4;

/// A shape that has been checked, both for rapier and for exact distances.
pub(crate) struct Geometry {
    pub(crate) shape: SharedShape,
    pub(crate) solid: Solid,
    /// Tells one version of a model's part from another.
    pub(crate) checksum: u32,
}

pub(crate) enum Solid {
    /// Half of its size.
    Cuboid(Vector),
    /// All within a radius of the segment from `-end` to `end`, which for a ball is a point.
    Round {
        end: Vector,
        radius: f32,
    },
    Cylinder {
        half_height: f32,
        radius: f32,
    },
    Hull(Vec<Face>),
    /// In the order of the triangles of rapier's shape.
    Mesh(Vec<Face>),
}

impl Geometry {
    /// That of a shape which is not from a model.
    pub(crate) fn new(shape: &Shape) -> Result<Self, Flaw> {
        let size = |what, value| check::within(what, value, MIN_SIZE..=MAX_SIDE);
        let (shape, solid) = match *shape {
            Shape::Cuboid(sides) => {
                size("the shape's width", sides.x)?;
                size("the shape's height", sides.y)?;
                size("the shape's depth", sides.z)?;
                let half = sides.convert() / 2.0;
                (SharedShape::cuboid(half.x, half.y, half.z), Solid::Cuboid(half))
            }
            Shape::Ball(radius) => {
                size("the shape's radius", radius)?;
                (SharedShape::ball(radius), Solid::Round { end: Vector::ZERO, radius })
            }
            Shape::Capsule { radius, height } => {
                size("the shape's radius", radius)?;
                check::within("the capsule's whole height", height, 2.0 * radius..=2.0 * MAX_SIDE)?;
                let end = Vector::Y * (height / 2.0 - radius);
                if end.y < MIN_SIZE / 10.0 {
                    return Self::new(&Shape::Ball(radius));
                }
                (SharedShape::capsule_y(end.y, radius), Solid::Round { end, radius })
            }
            Shape::Cylinder { radius, height } => {
                size("the shape's radius", radius)?;
                size("the shape's height", height)?;
                let half_height = height / 2.0;
                (
                    SharedShape::cylinder(half_height, radius),
                    Solid::Cylinder { half_height, radius },
                )
            }
            Shape::Hull(ref points) => {
                check_count(points.len())?;
                let check = |&point| check::vector("a point of the shape", point, MAX_SIZE);
                points.iter().try_for_each(check)?;
                return Self::hull(points.iter().map(|point| point.convert()).collect());
            }
            Shape::HullOf(_) | Shape::Mesh(_) => unreachable!("`Models` makes these"),
        };
        Ok(Self { shape, solid, checksum: 0 })
    }

    pub(crate) fn hull(mut points: Vec<Vector>) -> Result<Self, Flaw> {
        let flat = || Flaw::new("the hull has no volume", "it needs four points off one plane");
        points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
        points.dedup();
        let (width, thickness) = measure(&points).ok_or_else(flat)?;
        check::within("the hull's width", width, MIN_SIZE..=2.0 * MAX_SIDE)?;
        if thickness < (MIN_SIZE / 10.0).max(width / 1e4) {
            return Err(flat());
        }
        let (points, indices) = try_convex_hull(&points).map_err(|_| flat())?;
        check_count(points.len())?;
        let corners = indices.iter().map(|triangle| triangle.map(|it| points[it as usize]));
        let faces = Vec::from_iter(corners.filter_map(Face::new));
        let shape = SharedShape::convex_mesh(points, &indices).filter(|_| faces.len() > 3);
        Ok(Self {
            shape: shape.ok_or_else(flat)?,
            checksum: checksum(&faces),
            solid: Solid::Hull(faces),
        })
    }

    pub(crate) fn mesh(triangles: &[[Vector; 3]]) -> Result<Self, Flaw> {
        let faces = Vec::from_iter(triangles.iter().copied().filter_map(Face::new));
        let points = faces.iter().flat_map(|face| face.corners).collect();
        let indices = (0..faces.len() as u32).map(|it| [3 * it, 3 * it + 1, 3 * it + 2]).collect();
        // This joins the triangles again, so that a body does not trip over the edges between them.
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
        let shape = SharedShape::trimesh_with_flags(points, indices, flags)
            .map_err(|_| Flaw::new("no triangle has an area", "look for a scale of zero"))?;
        Ok(Self { shape, checksum: checksum(&faces), solid: Solid::Mesh(faces) })
    }

    /// The least side of the box around it.
    pub(crate) fn thickness(&self) -> f32 {
        self.shape.compute_local_aabb().extents().min_element()
    }
}

impl Solid {
    /// From its surface to a point, in its own coordinates.
    pub(super) fn gap_of(&self, point: Vector) -> Gap {
        let inside = |distance: f32, normal: Vector| Gap {
            distance,
            normal,
            point: point - normal * distance,
        };
        match *self {
            Self::Cuboid(half) => {
                let beyond = point.abs() - half;
                let normal = Vector::AXES[beyond.max_position()] * point.signum();
                match beyond.max_element() {
                    depth @ ..=0.0 => inside(depth, normal),
                    _ => Gap::between(point.clamp(-half, half), point, normal),
                }
            }
            Self::Round { end, radius } => {
                let core = Gap::between(nearest_on(-end, end, point), point, Vector::X);
                inside(core.distance - radius, core.normal)
            }
            Self::Cylinder { half_height, radius } => {
                let side = Gap::between(Vector::Y * point.y, point, Vector::X);
                let cap = Vector::Y * point.y.signum();
                match (side.distance - radius, point.y.abs() - half_height) {
                    (out, up) if out > 0.0 && up > 0.0 => {
                        Gap::between(side.normal * radius + cap * half_height, point, cap)
                    }
                    (out, up) if out > up => inside(out, side.normal),
                    (_, up) => inside(up, cap),
                }
            }
            Self::Hull(ref faces) | Self::Mesh(ref faces) => {
                let facing = faces.iter().filter(|face| face.height(point) > 0.0);
                Gap::least(facing.map(|face| face.gap_of(point))).unwrap_or_else(|| {
                    let ways = faces.iter().map(|face| inside(face.height(point), face.normal));
                    let shortest = ways.max_by(|a, b| a.distance.total_cmp(&b.distance));
                    shortest.unwrap_or(inside(0.0, Vector::Y))
                })
            }
        }
    }
}

fn check_count(points: usize) -> Result<(), Flaw> {
    if points <= MAX_POINTS {
        return Ok(());
    }
    let problem = format!("the hull has {points} points, and may have {MAX_POINTS}");
    Err(Flaw::new(problem, "make it from a simpler shape"))
}

/// About how wide and how thick some points lie, unless they are on one line.
fn measure(points: &[Vector]) -> Option<(f32, f32)> {
    let furthest = |from: Vector, flatten: &dyn Fn(Vector) -> Vector| {
        let ways = points.iter().map(|&point| flatten(point - from));
        ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    let first = *points.first()?;
    let start = first + furthest(first, &|way| way)?;
    let length = furthest(start, &|way| way)?;
    let along = length.try_normalize()?;
    let across = furthest(start, &|way| way.reject_from_normalized(along))?;
    let normal = along.cross(across).try_normalize()?;
    Some((length.length(), furthest(start, &|way| normal * way.dot(normal))?.length()))
}

fn checksum(faces: &[Face]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for face in faces {
        let bytes = face.corners.map(|corner| corner.to_array().map(f32::to_le_bytes));
        hasher.update(bytes.as_flattened().as_flattened());
    }
    hasher.finalize()
}
