use std::f32::consts::PI;

use glam::{Vec3, vec3};
use greenroom_physics::physics3d::{Body, Collider, Targets, Transform3d};

use super::rig::{DT, GRAVITY, Sim, assert_close, assert_near, grid};

fn tetrahedron() -> Collider {
    Collider::hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])
}

#[test]
fn a_thrown_body_follows_a_parabola() {
    let mut sim = Sim::new(GRAVITY);
    let ball = sim.add([0.0; 3], (Body::dynamic().velocity([3.0, 8.0, -1.0]), Collider::ball(0.2)));
    sim.step(60);
    assert_near(sim.at(ball), [3.0, 8.0 - GRAVITY / 2.0, -1.0], 0.03);
    assert_near(sim.body(ball).velocity, [3.0, 8.0 - GRAVITY, -1.0], 1e-3);
}

#[test]
fn each_shape_has_the_mass_of_its_volume_and_rests_at_its_own_height() {
    let shapes = [
        (Collider::cuboid([1.0, 0.5, 2.0]), 1.0, 0.25),
        (Collider::ball(0.5), PI / 6.0, 0.5),
        (Collider::capsule(0.5, 2.0), PI / 6.0 + PI / 4.0, 1.0),
        (Collider::cylinder(0.5, 0.6), 0.6 * PI / 4.0, 0.3),
        (tetrahedron(), 1.0 / 6.0, 0.0),
    ];
    for (collider, volume, height) in shapes {
        for mut sim in [Sim::with_floor(), Sim::on([grid(8, |_, _| 0.0)])] {
            let at = [0.1, height + 0.3, 0.2];
            let body = sim.add(at, (Body::dynamic().upright(), collider.clone().density(3.0)));
            sim.step(180);
            assert_close(sim.physics.mass(body).unwrap(), 3.0 * volume, 1e-3);
            assert_near(sim.at(body), [0.1, height, 0.2], 0.01);
            assert!(sim.body(body).is_asleep(), "{:?}", collider.shape);
        }
    }
}

#[test]
fn a_crate_slides_as_far_as_friction_lets_it_and_trips_over_no_inner_edge() {
    for mut sim in [Sim::with_floor(), Sim::on([grid(16, |_, _| 0.0)])] {
        let sled =
            sim.add([-3.0, 0.25, -2.0], (Body::dynamic(), Collider::cuboid([1.0, 0.5, 1.0])));
        sim.step(10);
        sim.body(sled).velocity = vec3(6.4, 0.0, 4.8);
        for _ in 0..120 {
            sim.step(1);
            assert_close(sim.at(sled).y, 0.25, 0.01);
        }
        // v² / 2μg is 6.4 m.
        assert_near(sim.at(sled), [-3.0 + 0.8 * 6.4, 0.25, -2.0 + 0.6 * 6.4], 0.15);
    }
}

#[test]
fn a_ball_rolls_level_across_a_mesh_at_five_sevenths_of_its_speed() {
    let mut sim = Sim::on([grid(16, |_, _| 0.0)]);
    let ball = sim
        .add([-6.0, 0.3, -3.0], (Body::dynamic().velocity([5.6, 0.0, 2.8]), Collider::ball(0.3)));
    for _ in 0..120 {
        sim.step(1);
        assert_close(sim.at(ball).y, 0.3, 0.006);
    }
    assert_near(sim.body(ball).velocity, [4.0, 0.0, 2.0], 0.1);
}

#[test]
fn an_impulse_off_centre_moves_and_spins() {
    let mut sim = Sim::new(0.0);
    let cube = sim.add_crate([0.0; 3]);
    sim.body(cube).apply_impulse_at(vec3(0.0, 0.0, -0.5), vec3(0.5, 0.0, 0.0));
    sim.step(1);
    assert_near(sim.body(cube).velocity, [0.0, 0.0, -0.5], 1e-4);
    // A unit cube's inertia is a sixth.
    assert_near(sim.body(cube).spin, [0.0, 1.5, 0.0], 1e-3);
    sim.step(59);
    let front = sim.transform(cube).rotation * Vec3::Z;
    assert_near(front, [1.5_f32.sin(), 0.0, 1.5_f32.cos()], 1e-2);
}

#[test]
fn a_bullet_does_not_tunnel_through_a_mesh() {
    let mut sim = Sim::on([grid(4, |_, _| 0.0)]);
    let shot = Body::dynamic().velocity([0.0, -300.0, 0.0]);
    let bullet = sim.add([0.1, 7.0, 0.2], (shot, Collider::ball(0.05)));
    sim.step(60);
    assert_close(sim.at(bullet).y, 0.05, 0.02);
}

#[test]
fn a_fast_bullet_does_not_tunnel_through_a_body() {
    let mut sim = Sim::new(0.0);
    let board = sim.add([7.0, 0.0, 0.0], (Body::dynamic(), Collider::cuboid([0.1, 2.0, 2.0])));
    let shot = Body::dynamic().velocity([300.0, 0.0, 0.0]).fast();
    let bullet = sim.add([0.0; 3], (shot, Collider::ball(0.05)));
    sim.step(30);
    // They go on together, with the bullet's momentum.
    let mass = PI / 6000.0;
    assert_close(sim.body(board).velocity.x, 300.0 * mass / (0.4 + mass), 0.02);
    assert!(sim.at(bullet).x < sim.at(board).x);
}

#[test]
fn colliders_meet_only_if_each_mask_has_the_others_layer() {
    let mut sim = Sim::with_floor();
    let ghost = sim.add([0.0, 1.0, 0.0], (Body::dynamic(), Collider::ball(0.5).mask(2)));
    let other = sim.add([3.0, 1.0, 0.0], (Body::dynamic(), Collider::ball(0.5).layers(2)));
    sim.step(60);
    assert!(sim.at(ghost).y < -3.0);
    assert_close(sim.at(other).y, 0.5, 0.01);
}

#[test]
fn a_platform_wakes_and_carries_a_crate_and_is_found_where_it_is() {
    let mut sim = Sim::new(GRAVITY);
    let lift = sim.add([0.0, -0.1, 0.0], (Body::kinematic(), Collider::cuboid([4.0, 0.2, 4.0])));
    let alone =
        sim.add([20.0, 0.0, 0.0], (Body::kinematic().velocity(Vec3::Z), Collider::ball(0.2)));
    let load = sim.add_crate([0.0, 0.5, 0.0]);
    sim.step(240);
    assert!(sim.body(load).is_asleep());
    assert_eq!(sim.physics.at_point(vec3(20.0, 0.0, 4.0), Targets::SOLID).unwrap(), [alone]);
    for tick in 1..=60 {
        sim.body(lift).move_to(vec3(0.0, -0.1 + tick as f32 * DT, 0.0));
        sim.step(1);
    }
    assert_near(sim.at(load), [0.0, 1.5, 0.0], 0.02);
    sim.step(30);
    assert_near(sim.at(lift), [0.0, 0.9, 0.0], 1e-4);
    assert_near(sim.at(alone), [20.0, 0.0, 5.5], 1e-3);
}

#[test]
fn a_contact_begins_with_its_speed_and_a_sensor_sees_what_crosses_it_within_a_step() {
    let mut sim = Sim::with_floor();
    let gate = sim.add([10.0, 5.0, 0.0], Collider::cuboid([0.1, 2.0, 2.0]).sensor());
    let flight = Body::dynamic().velocity([180.0, 0.0, 0.0]).gravity_scale(0.0);
    let bullet = sim.add([0.0, 5.0, 0.0], (flight, Collider::ball(0.1)));
    let stone = sim.add([0.0, 2.3, 9.0], (Body::dynamic(), Collider::ball(0.5).report_contacts()));
    let (mut began, mut ended) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        sim.step(1);
        began.extend(sim.physics.began().filter(|it| [gate, stone].contains(&it.entity)).copied());
        ended.extend(sim.physics.ended().map(|it| (it.entity, it.other)));
    }
    let [crossing, landing] = began[..] else { panic!("{began:?}") };
    assert_eq!((crossing.entity, crossing.other, crossing.is_sensor), (gate, bullet, true));
    assert_eq!(ended, [(gate, bullet), (bullet, gate)]);
    assert_near(landing.normal, Vec3::Y, 1e-6);
    assert_near(landing.point, [0.0, 0.0, 9.0], 1e-3);
    // √(2gh), from 1.8 m.
    assert_close(landing.speed, 6.0, 0.2);
}

#[test]
fn a_childs_collider_turns_with_its_body_and_is_drawn_between_steps() {
    let mut sim = Sim::new(0.0);
    let mill = sim.add([0.0; 3], Body::kinematic().spin([0.0, PI / 2.0, 0.0]));
    let sail = (Transform3d::at([2.0, 0.0, 0.0]), Collider::ball(0.1));
    let sail = sim.world.spawn_child(mill, sail).unwrap();
    sim.step(60);
    assert_eq!(sim.physics.at_point(vec3(0.0, 0.0, -2.0), Targets::SOLID).unwrap(), [sail]);
    let drawn = sim.physics.drawn(&sim.world, sail, 0.5).unwrap().translation;
    let angle = PI / 2.0 * (1.0 - DT / 2.0);
    assert_near(drawn.into(), [2.0 * angle.cos(), 0.0, -2.0 * angle.sin()], 2e-3);
}
