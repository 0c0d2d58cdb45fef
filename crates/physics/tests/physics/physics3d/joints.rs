use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use greenroom_entities::Entity;
use greenroom_physics::physics3d::{Body, Collider, Joint};

use super::rig::{DT, GRAVITY, Sim, assert_close, assert_near};

/// A fixed peg at the origin, and a small ball.
fn pair(gravity: f32, at: [f32; 3]) -> (Sim, Entity, Entity) {
    let mut sim = Sim::new(gravity);
    let (peg, bob) =
        (sim.add([0.0; 3], Body::fixed()), sim.add(at, (Body::dynamic(), Collider::ball(0.1))));
    (sim, peg, bob)
}

#[test]
fn a_pendulum_on_a_ball_joint_swings_across_in_half_its_period() {
    let at = vec3(0.24, -(4.0_f32 - 0.16).sqrt(), 0.32);
    let (mut sim, peg, bob) = pair(GRAVITY, at.into());
    sim.world.spawn(Joint::ball(peg, bob).anchors(Vec3::ZERO, -at));
    sim.step((TAU * (2.0 / GRAVITY).sqrt() / 2.0 / DT).round() as u32);
    assert_near(sim.at(bob), at * vec3(-1.0, 1.0, -1.0), 0.01);
}

#[test]
fn a_motor_turns_a_hinge_about_its_axis_up_to_its_limit() {
    let (mut sim, peg, door) = pair(GRAVITY, [1.0, 0.0, 0.0]);
    sim.world.insert(door, Collider::cuboid([2.0, 2.0, 0.1])).unwrap();
    let hinge = Joint::hinge(peg, door, Vec3::Y).anchors(Vec3::ZERO, Vec3::NEG_X);
    sim.world.spawn(hinge.motor(1.0, 100.0).limits(-0.5, 1.5));
    for angle in [1.0_f32, 1.5] {
        sim.step(60);
        assert_near(sim.at(door), [angle.cos(), 0.0, -angle.sin()], 0.03);
    }
}

#[test]
fn a_slider_is_a_frictionless_slope_and_a_weld_holds() {
    let (mut sim, peg, bead) = pair(GRAVITY, [0.0; 3]);
    sim.world.spawn(Joint::slider(peg, bead, vec3(0.0, -3.0, 4.0)));
    let sign = sim.add_crate([2.0, 0.0, 0.0]);
    sim.world.spawn(Joint::weld(peg, sign).anchors([2.0, 0.0, 0.0], Vec3::ZERO));
    sim.step(60);
    // Half of 0.6 g, along the axis.
    assert_near(sim.at(bead), [0.0, -1.8, 2.4], 0.03);
    assert_near(sim.at(sign), [2.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_rope_holds_until_its_end_is_gone_and_a_spring_sags_by_its_frequency() {
    let (mut sim, peg, bob) = pair(GRAVITY, [0.0, -1.0, 0.0]);
    sim.world.spawn(Joint::rope(peg, bob, 2.0));
    sim.step(120);
    assert_close(sim.at(bob).y, -2.0, 0.01);
    sim.world.despawn(peg);
    sim.step(60);
    assert_close(sim.at(bob).y, -7.0, 0.05);

    let (mut sim, peg, bob) = pair(GRAVITY, [0.0, -1.0, 0.0]);
    sim.world.spawn(Joint::spring(peg, bob, 1.0, 1.0));
    sim.step(360);
    assert_close(sim.at(bob).y, -1.0 - GRAVITY / (TAU * TAU), 0.02);
}
