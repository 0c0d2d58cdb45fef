//! Picking among meshes.

use glam::{Vec2, Vec3};
use greenroom_abstractions::View;
use greenroom_media::{Mesh, Ray, Rect, Topology, World};

use super::least;

pub(super) fn pick<'a>(
    entities: &'a [(String, Vec3)],
    world: &World,
    view: View,
    point: Vec2,
) -> Option<&'a str> {
    let window = Rect { min: Vec2::ZERO, max: view.pixels.as_vec2() / view.scale };
    let ray = world.camera.ray(window, point).filter(|_| !entities.is_empty())?;
    let batches = world.batches.iter().filter(|batch| batch.mesh.topology() == Topology::Triangles);
    let copies =
        batches.flat_map(|batch| batch.instances.clone().map(move |it| (&*batch.mesh, it)));
    let hits = copies.filter_map(|(mesh, it)| Some((distance(ray, world, mesh, it)?, (mesh, it))));
    let (distance, (mesh, instance)) = least(hits)?;

    let bounds = world.bounds_of(mesh, instance);
    let origin = Vec3::from(world.instances[instance as usize].transform.translation);
    let off = |position: Vec3| position.distance(origin).min(position.distance(bounds.center()));
    let (off, path) = least(entities.iter().map(|(path, position)| (off(*position), path)))?;
    // A floor is not the entity that stands near its middle.
    let is_scenery = bounds.radius() > distance / 2.0;
    (off <= bounds.radius() * if is_scenery { 0.001 } else { 1.0 }).then_some(path)
}

/// How far along a ray a copy of a mesh is met.
fn distance(ray: Ray, world: &World, mesh: &Mesh, instance: u32) -> Option<f32> {
    let bounds = world.bounds_of(mesh, instance);
    if (bounds.center() - ray.origin).cross(ray.direction).length() > bounds.radius() {
        return None;
    }
    let (mut bent, (joints, weights)) = (Vec::new(), world.deformation_of(instance));
    let vertices = if joints.is_empty() && weights.is_empty() {
        mesh.vertices()
    } else {
        mesh.deform(joints, weights, &mut bent);
        &bent
    };
    let transform = world.instances.get(instance as usize)?.transform;
    let corner = |index: u32| transform.transform_point3(vertices[index as usize].position);
    let triangles = mesh.indices().as_chunks::<3>().0.iter();
    least(triangles.filter_map(|it| Some((meet(ray, it.map(corner))?, ())))).map(|it| it.0)
}

/// The Möller-Trumbore test, for either side of a triangle.
fn meet(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (ab, ac, from) = (b - a, c - a, ray.origin - a);
    let (p, q) = (ray.direction.cross(ac), from.cross(ab));
    let [u, v, distance] = [from.dot(p), ray.direction.dot(q), ac.dot(q)].map(|it| it / ab.dot(p));
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}
