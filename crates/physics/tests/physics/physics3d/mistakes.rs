use glam::{Quat, Vec3, vec3};
use greenroom_abstractions::Handle;
use greenroom_entities::{Components, Transform};
use greenroom_media::Mesh;
use greenroom_physics::physics3d::{
    Body, Character, Collider, FollowCamera, Joint, Shape, Targets, Transform3d,
};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::rig::{DT, GRAVITY, LEVEL, Sim, model, node, triangles};

/// Asserts that a step is refused for this entity, and that nothing has moved.
#[track_caller]
fn assert_refused(components: impl Components, problem: &str) {
    let mut sim = Sim::new(GRAVITY);
    let nodes = [
        node("cube", Mesh::cube()),
        node("plane", Mesh::plane()),
        triangles("line", [Vec3::ZERO, Vec3::X, Vec3::X * 2.0]),
        triangles("empty", []),
    ];
    assert!(sim.physics.set_model(LEVEL, &model(nodes)).is_ok());
    let (falling, wrong) = (sim.add_crate([0.0, 9.0, 0.0]), sim.world.spawn(components));
    let message =
        sim.physics.step(&mut sim.world, DT).map_or_else(|it| it.to_string(), |()| "a step".into());
    assert!(message.contains(problem) && message.contains(&wrong.to_string()), "{message}");
    assert_eq!(sim.at(falling).y, 9.0);
    sim.world.despawn(wrong);
    sim.step(1);
}

#[test]
fn a_shape_that_cannot_collide_is_refused() {
    let square = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z];
    let cases = [
        (Collider::cuboid([1.0, 1.0, 0.0]), "depth is 0"),
        (Collider::ball(f32::NAN), "radius is NaN"),
        (Collider::capsule(0.5, 0.8), "whole height is 0.8"),
        (Collider::cylinder(1.0, -1.0), "height is -1"),
        (Collider::ball(1.0).density(0.0), "`density` is 0"),
        (Collider::ball(1.0).bounce(2.0), "`bounce` is 2"),
        (Collider::hull([]), "no volume"),
        (Collider::hull([Vec3::ONE; 5]), "no volume"),
        (Collider::hull(square), "no volume"),
        (Collider::hull([Vec3::NAN; 4]), "a point of the shape is [NaN"),
        (Collider::hull(vec![Vec3::ONE; 5000]), "5000 points"),
        (Collider::hull_of(LEVEL, "plane"), "for `plane` in `level.glb`, the hull has no volume"),
        (Collider::mesh(LEVEL, "line"), "no triangle has an area"),
        (Collider::mesh(LEVEL, "empty"), "no node with triangles matches `empty`"),
        (Collider::mesh(LEVEL, "cube").sensor(), "a mesh has no inside"),
        (Collider::mesh(Handle::new("other.glb"), "*"), "not been given the model `other.glb`"),
    ];
    for (collider, problem) in cases {
        assert_refused((Transform3d::IDENTITY, collider), problem);
    }
}

#[test]
fn components_that_cannot_be_simulated_are_refused() {
    let (here, ball, mesh) =
        (Transform3d::IDENTITY, || Collider::ball(1.0), || Collider::mesh(LEVEL, "cube"));
    assert_refused((Transform::IDENTITY, ball()), "no `Transform3d`");
    assert_refused((Transform3d::at(Vec3::NAN), ball()), "its position is [NaN");
    assert_refused(
        (here.with_rotation(Quat::from_array([0.0; 4])), Body::dynamic()),
        "its rotation",
    );
    assert_refused((here.with_scale(Vec3::ZERO), mesh()), "no triangle has an area");
    assert_refused((here, Body::dynamic(), mesh()), "a mesh has no inside");
    assert_refused((here, Body::dynamic().spin(Vec3::INFINITY)), "`spin` is [inf");
    assert_refused((here, Character::new()), "no `Collider`");
    assert_refused((here, Character::new(), Collider::cuboid([1.0; 3])), "a capsule or a ball");
    assert_refused((here, Character::new().max_slope(50.0), ball()), "`max_slope` is 50");
}

#[test]
fn joints_queries_and_the_camera_name_a_bad_value() {
    let mut sim = Sim::new(GRAVITY);
    let (one, other) = (sim.add_crate([0.0; 3]), sim.add_crate([2.0, 0.0, 0.0]));
    sim.world.spawn(Joint::hinge(one, other, Vec3::ZERO));
    let errors = [
        (sim.physics.step(&mut sim.world, DT).err(), "the length of the `axis` is 0"),
        (sim.physics.step(&mut sim.world, f32::NAN).err(), "`Physics::step`, `dt` is NaN"),
        (sim.physics.cast_ray(Vec3::ZERO, Vec3::NAN, Targets::SOLID).err(), "`Physics::cast_ray`"),
        (
            sim.physics.overlapping(&Shape::Ball(0.0), Vec3::ZERO, Targets::SOLID).err(),
            "radius is 0",
        ),
        (
            FollowCamera::new(-1.0).follow(&sim.physics, Vec3::ZERO, Targets::SOLID, DT).err(),
            "`distance` is -1",
        ),
    ];
    for (error, problem) in errors {
        assert!(error.as_ref().is_some_and(|it| it.to_string().contains(problem)), "{error:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    /// Points on a coarse lattice repeat, and lie on lines and planes.
    #[test]
    fn awkward_points_make_a_hull_and_a_mesh_that_work_or_are_refused(
        points in prop::collection::vec([-2..3_i8, -2..3, -2..3], 0..18),
        scale in prop::array::uniform3(prop::sample::select(vec![1e-4_f32, 0.01, 1.0, 1.0, 300.0])),
    ) {
        let points = Vec::from_iter(points.iter().map(|&[x, y, z]| vec3(x as f32, y as f32, z as f32) * Vec3::from(scale)));
        let mut sim = Sim::on([triangles("", points[..points.len() / 3 * 3].iter().copied())]);
        let mut other = Sim::with_floor();
        other.add([0.0, 0.5, 0.0], (Body::dynamic(), Collider::hull(points).report_contacts()));
        for sim in [&mut sim, &mut other] {
            let movers = [sim.add_hero([0.0; 3]), sim.add_crate([0.0, 1.0, 0.0])];
            if let Err(error) = (0..5).try_for_each(|_| sim.physics.step(&mut sim.world, DT)) {
                prop_assert!(error.to_string().contains("cannot be simulated"), "{error}");
            }
            prop_assert!(movers.iter().all(|&it| sim.at(it).is_finite()));
        }
    }
}
