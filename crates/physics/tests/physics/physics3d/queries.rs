use glam::{Vec2, Vec3, vec2, vec3};
use greenroom_media::{Camera, Rect};
use greenroom_physics::physics3d::{Collider, Shape, Targets};

use super::rig::{Sim, assert_close, assert_near, grid};

#[test]
fn a_ray_meets_each_shape_where_geometry_says() {
    let octahedron = Collider::hull(Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
    let shapes = [
        (Collider::cuboid([2.0; 3]), 1.0, Vec3::X),
        (Collider::ball(1.0), 0.8, vec3(0.8, 0.36, 0.48)),
        (Collider::capsule(0.8, 4.0), 0.64, vec3(0.8, 0.0, 0.6)),
        (Collider::cylinder(0.8, 4.0), 0.64, vec3(0.8, 0.0, 0.6)),
        (octahedron, 0.16, Vec3::ONE.normalize()),
    ];
    for (collider, x, normal) in shapes {
        let mut sim = Sim::new(0.0);
        let target = sim.add([0.0; 3], collider);
        sim.step(1);
        let cast = |from, to| {
            sim.physics
                .cast_ray(vec3(from, 0.36, 0.48), vec3(to, 0.36, 0.48), Targets::SOLID)
                .unwrap()
        };
        let hit = cast(5.0, -5.0).unwrap();
        assert_eq!(hit.other, target);
        assert_near(hit.point, [x, 0.36, 0.48], 2e-3);
        assert_near(hit.normal, normal, 0.02);
        assert_close(hit.distance, 5.0 - x, 2e-3);
        assert_eq!([cast(5.0, 1.1), cast(0.0, 5.0), cast(5.0, 5.0)], [None; 3]);
    }
}

#[test]
fn a_ray_finds_no_crack_at_a_meshs_edges_and_corners_from_either_side() {
    let mut sim = Sim::on([grid(4, |x, _| x / 2.0)]);
    sim.step(1);
    for (x, z) in (-6..=6).flat_map(|x| (-6..=6).map(move |z| (x as f32 / 4.0, z as f32 / 4.0))) {
        for way in [Vec3::Y, Vec3::NEG_Y, vec3(0.3, 1.0, 0.7)] {
            let point = vec3(x, x / 2.0, z);
            let hit = sim.physics.cast_ray(point + way, point - way, Targets::SOLID).unwrap();
            let hit = hit.unwrap_or_else(|| panic!("it passed {point} along {way}"));
            assert_near(hit.point, point, 1e-4);
            assert_near(hit.normal, vec3(-1.0, 2.0, 0.0).normalize() * way.y, 1e-5);
        }
    }
}

#[test]
fn a_shape_stops_at_a_wall_and_slides_along_the_floor_that_it_touches() {
    let shapes = [
        Shape::Ball(0.5),
        Shape::Capsule { radius: 0.5, height: 1.0 },
        Shape::Cuboid(Vec3::ONE),
        Shape::Cylinder { radius: 0.5, height: 1.0 },
    ];
    for mut sim in
        Sim::both(&[([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), ([4.0, 0.0, -9.0], [5.0, 3.0, 9.0])])
    {
        sim.step(1);
        for shape in &shapes {
            let (from, to) = (vec3(-4.0, 0.5, 1.0), vec3(8.0, 0.5, 1.0));
            let hit = sim.physics.cast_shape(shape, from, to, Targets::SOLID).unwrap().unwrap();
            assert!((hit.distance - 7.5).abs() < 2e-3, "{shape:?}: {hit:?}");
            assert_near(hit.normal, Vec3::NEG_X, 0.01);
            assert_close(hit.point.x, 4.0, 2e-3);
            let overlaps =
                |y| sim.physics.overlapping(shape, from.with_y(y), Targets::SOLID).unwrap().len();
            assert_eq!([overlaps(0.5), overlaps(0.49)], [0, 1], "{shape:?}");
        }
    }
}

#[test]
fn targets_choose_by_layer_sensor_and_entity() {
    let mut sim = Sim::new(0.0);
    let sensor = sim.add([1.0, 0.0, 0.0], Collider::ball(0.4).sensor());
    let near = sim.add([2.0, 0.0, 0.0], Collider::ball(0.4));
    let far = sim.add([3.0, 0.0, 0.0], Collider::ball(0.4).layers(2));
    sim.step(1);
    let first =
        |targets| sim.physics.cast_ray(Vec3::ZERO, Vec3::X * 9.0, targets).unwrap().unwrap().other;
    let targets = [Targets::ALL, Targets::SOLID, Targets::SOLID.except(near), Targets::ALL.mask(2)];
    assert_eq!(targets.map(first), [sensor, near, far, far]);
    let overlapping = sim.physics.overlapping(&Shape::Ball(0.7), Vec3::X * 2.0, Targets::ALL);
    assert_eq!(overlapping.unwrap(), [sensor, near, far]);
    sim.world.despawn(near);
    sim.step(1);
    assert_eq!(sim.physics.at_point(Vec3::X * 2.0, Targets::ALL).unwrap(), []);
}

#[test]
fn the_pointer_picks_what_is_drawn_under_it() {
    let mut sim = Sim::new(0.0);
    let cube = sim.add([2.0, 1.0, -0.5], Collider::cuboid([1.0; 3]));
    sim.step(1);
    let (camera, window) =
        (Camera::looking_at(Vec3::Z * 5.0, Vec3::ZERO), Rect::new(Vec2::ZERO, vec2(800.0, 600.0)));
    // At 5 m, half of the window's height spans 5 tan 25°.
    let pixels = 300.0 / (5.0 * 25_f32.to_radians().tan());
    let pick =
        |pointer| sim.physics.pick(camera.ray(window, pointer).unwrap(), Targets::SOLID).unwrap();
    let hit = pick(vec2(400.0 + 2.0 * pixels, 300.0 - pixels)).unwrap();
    assert_eq!(hit.other, cube);
    assert_near(hit.point, [2.0, 1.0, 0.0], 1e-3);
    assert_eq!(pick(vec2(400.0, 300.0)), None);
}
