//! Meshes that a renderer skins and morphs, held against the same shapes worked out on the CPU.

use std::{ops::Range, sync::Arc};

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec4, vec3};
use greenroom_media::{
    Camera, Color, Deformation, DrawList, Influences, Light, Material, Mesh, MeshInstance,
    MorphTarget, Shading, Texture, Topology, Vertex, World,
};
use greenroom_render::shaders;
use greenroom_tests::Comparison;

use crate::{
    old_devices,
    rig::{Device, Rig, image, place, rigs},
};

/// The quads along each side of a sheet.
const QUADS: u32 = 14;

/// Evenly spread numbers from -1 to 1.
fn scatter(index: usize) -> Vec3 {
    (vec3(0.819, 0.671, 0.55) * (index + 1) as f32).fract() * 2.0 - 1.0
}

fn pivot(joint: usize) -> Vec3 {
    scatter(joint).with_z(0.0)
}

/// A square from -1 to 1. Each vertex follows its nearest joints, and each target raises a hill.
fn sheet(joints: usize, influences: usize, targets: usize) -> Arc<Mesh> {
    let uv = |index| UVec2::new(index % (QUADS + 1), index / (QUADS + 1)).as_vec2() / QUADS as f32;
    let uvs = (0..(QUADS + 1).pow(2)).map(uv);
    let vertices: Vec<_> = uvs.map(|uv| Vertex::new(place(uv), Vec3::Z, uv)).collect();
    let corners = (0..QUADS * QUADS).map(|quad| quad + quad / QUADS);
    let indices =
        corners.flat_map(|at| [0, QUADS + 1, 1, 1, QUADS + 1, QUADS + 2].map(|it| at + it));

    let follow = |vertex: &Vertex| {
        let distance = |joint: usize| pivot(joint).distance(vertex.position);
        let mut nearest = Vec::from_iter(0..joints);
        nearest.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        Influences::new(nearest[..influences].iter().map(|&it| (it as u16, 4.0 - distance(it))))
    };
    let hill = |target: usize| {
        let height = |it: &Vertex| (0.9 - pivot(target).distance(it.position)).max(0.0);
        let deltas = |way: Vec3| vertices.iter().map(|it| way * height(it)).collect();
        // Not every target has every list.
        let some = |way, has_it: bool| if has_it { deltas(way) } else { Vec::new() };
        MorphTarget {
            positions: deltas(scatter(target + 7) * 0.4),
            normals: some(scatter(target + 3).with_z(0.0), target % 3 != 1),
            tangents: some(Vec3::Y * 2.0, target.is_multiple_of(3)),
        }
    };
    let mut mesh = Mesh::new(Topology::Triangles, vertices.clone(), indices.collect()).unwrap();
    if joints > 0 {
        mesh = mesh.with_influences(vertices.iter().map(follow).collect()).unwrap();
    }
    mesh.with_morph_targets((0..targets).map(hill).collect()).unwrap().into()
}

/// The joints and the weights of a copy. Each copy has others, and the last has no weights.
fn pose(mesh: &Mesh, copy: usize) -> (Vec<Affine3A>, Vec<f32>) {
    let joint = |index| {
        let (way, pivot) = (scatter(index * 5 + copy * 11), pivot(index));
        let turn = Quat::from_scaled_axis(way * 0.6 + Vec3::Z * 0.3);
        Affine3A::from_rotation_translation(turn, pivot + way * 0.15)
            * Affine3A::from_translation(-pivot)
    };
    let weight =
        |index| if index % 4 == 3 - copy || copy == 2 { 0.0 } else { scatter(index + copy).x };
    let (joints, targets) = (0..mesh.joint_count(), 0..mesh.morph_targets().len());
    (joints.map(joint).collect(), targets.map(weight).collect())
}

#[derive(Clone, Copy)]
enum Bent {
    ByTheRenderer,
    Beforehand,
    NotAtAll,
}

/// Three copies before a wall that takes their shadows. The normal map makes tangents count.
fn scene(mesh: &Arc<Mesh>, shading: Option<&Shading>, bent: Bent) -> DrawList {
    let mut paint = Material::new(Color::rgb(0.9, 0.7, 0.4)).with_finish(0.0, 1.0);
    paint.normal_texture = Some(Texture::new(image([1, 1], |_| Color::rgb(0.8, 0.5, 0.9))));
    paint.double_sided = true;
    let paint = Arc::new(paint);

    let mut list = DrawList::default();
    let world = &mut list.world;
    world.camera = Camera::looking_at(Vec3::Z * 6.0, Vec3::ZERO);
    (world.anti_alias, world.shadow_distance) = (false, 10.0);
    world.lights.push(Light::sun(vec3(0.6, -0.5, -1.0), Color::WHITE, 3.0));
    world.shadings.extend(shading.cloned());
    let shading = shading.map(|_| 0);
    let instance = |transform| MeshInstance { transform, tint: Vec4::ONE };
    let wall =
        Affine3A::from_scale_rotation_translation(Vec3::splat(4.0), Quat::IDENTITY, -Vec3::Z);
    world.add(&sheet(0, 0, 0), &paint, instance(wall));
    // Posed boxes are loose. Points around them all fit the shadow maps alike for each way of bending.
    let corners = [-20.0, 20.0].map(|it| Vertex::new(Vec3::splat(it), Vec3::Z, Vec2::ZERO));
    let around = Mesh::new(Topology::Points, corners.into(), vec![0, 1]).unwrap();
    world.add(&around.into(), &paint, instance(Affine3A::IDENTITY));
    for (copy, at) in [[-1.3, 1.2], [1.2, 1.0], [-0.3, -1.2]].into_iter().enumerate() {
        let (scale, turn) = (vec3(1.0, 0.9, 0.7), Quat::from_rotation_z(copy as f32));
        let at = Vec2::from(at).extend(0.0);
        let instance = instance(Affine3A::from_scale_rotation_translation(scale, turn, at));
        let (joints, weights) = pose(mesh, copy);
        match bent {
            Bent::ByTheRenderer => {
                let (joints, weights) =
                    (world.add_joints(joints), world.add_morph_weights(weights));
                world.add_deformed(
                    mesh,
                    &paint,
                    shading,
                    instance,
                    Deformation { joints, weights },
                );
            }
            Bent::Beforehand => {
                let shape = mesh.deformed(&joints, &weights).into();
                world.add_shaded(&shape, &paint, shading, instance);
            }
            Bent::NotAtAll => world.add_shaded(mesh, &paint, shading, instance),
        }
    }
    world.arrange(1.0);
    list
}

fn check(rig: &mut Rig, case: &str, mesh: &Arc<Mesh>, shading: Option<&Shading>) {
    let is_first = rig.device == Device::Gl1 && old_devices::emulated().is_none();
    let mut draw = |bent| {
        rig.list = scene(mesh, shading, bent);
        rig.capture()
    };
    let expected = draw(Bent::Beforehand);
    if is_first {
        let rest = draw(Bent::NotAtAll);
        assert!(Comparison::new(&rest, &expected, 12).past() > 400, "{case} barely moves");
    }
    let actual = draw(Bent::ByTheRenderer);
    // Rounding may take an edge across the middle of a pixel.
    Comparison::new(&actual, &expected, 3).assert_at_most(4, &rig.name(case));
}

#[test]
fn skins_and_morph_targets_give_the_shape_light_and_shadow_that_the_cpu_does() {
    let cases = [
        ("one weight", sheet(5, 1, 0)),
        ("two weights", sheet(5, 2, 0)),
        ("41 joints", sheet(41, 3, 0)),
        ("60 targets", sheet(0, 0, 60)),
        ("150 joints, 8 weights and 9 targets", sheet(150, 8, 9)),
    ];
    for mut rig in rigs() {
        for (case, mesh) in &cases {
            check(&mut rig, case, mesh, None);
        }
        if rig.device != Device::Gl1 {
            let instanced = rig.renderer.stats().draw_calls;
            rig.list = scene(&cases[4].1, None, Bent::NotAtAll);
            rig.capture();
            assert_eq!(instanced, rig.renderer.stats().draw_calls, "{}", rig.name("draw calls"));
        }
    }
}

#[test]
fn a_surface_shader_cuts_holes_in_a_bent_mesh_and_in_its_shadow() {
    let code = "void surface(inout Surface s, vec2 uv) { if (abs(uv.x - 0.5) < 0.1) discard; }";
    let slit = Shading::new(shaders::parse("slit.glsl", code).unwrap().shader.into());
    let mesh = sheet(6, 4, 2);
    for mut rig in rigs() {
        check(&mut rig, "a shaded skin", &mesh, Some(&slit));
    }
}

#[test]
fn a_crowd_that_outgrows_the_last_frames_joints_is_drawn_in_full() {
    let mesh = sheet(9, 8, 3);
    for mut rig in rigs() {
        rig.list = scene(&mesh, None, Bent::ByTheRenderer);
        let expected = rig.capture();
        // Others' joints and weights come first.
        let world = &mut rig.list.world;
        world.joints.splice(..0, [Affine3A::ZERO; 1020]);
        world.morph_weights.splice(..0, [1.0; 600]);
        for Deformation { joints, weights } in &mut world.deformations {
            *joints = joints.start + 1020..joints.end + 1020;
            *weights = weights.start + 600..weights.end + 600;
        }
        Comparison::new(&rig.capture(), &expected, 0).assert_at_most(0, &rig.name("in a crowd"));
    }
}

/// A world with one copy of a mesh, which is moved along x by its transform and by its joints.
fn moved(mesh: &Arc<Mesh>, [by_transform, by_joints]: [f32; 2], joints: Range<u32>) -> World {
    let along = |x| Affine3A::from_translation(Vec3::X * x);
    let mut world = World::default();
    world.camera = Camera::looking_at(Vec3::Z * 6.0, Vec3::ZERO);
    world.add_joints([along(by_joints); 5]);
    let instance = MeshInstance { transform: along(by_transform), tint: Vec4::ONE };
    let deformation = Deformation { joints, weights: 3..9 };
    world.add_deformed(mesh, &Material::default().into(), None, instance, deformation);
    world.arrange(1.0);
    world
}

#[test]
fn arranging_culls_a_mesh_by_where_its_joints_take_it() {
    let mesh = sheet(5, 2, 1);
    let seen = |offsets| moved(&mesh, offsets, 0..5).batches.len();
    let offsets = [[0.0, 0.0], [50.0, -50.0], [0.0, 50.0], [0.0, f32::NAN], [0.0, f32::INFINITY]];
    assert_eq!(offsets.map(seen), [1, 1, 0, 0, 0]);
}

#[test]
fn arranging_leaves_the_joints_that_a_range_lacks_in_the_bind_pose() {
    let world = moved(&sheet(5, 2, 1), [0.0, 1.0], 3..99);
    let (joints, weights) = world.deformation_of(0);
    let offsets: Vec<_> = joints.iter().map(|joint| joint.translation.x).collect();
    assert_eq!((&offsets[..], weights), (&[1.0, 1.0, 0.0, 0.0, 0.0][..], &[][..]));
}
