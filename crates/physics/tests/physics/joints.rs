use glam::Vec2;
use greenroom_entities::{Entity, Transform};
use greenroom_physics::physics2d::{Body, Collider, Joint};

use crate::rig::Sim;

/// A peg at the origin, and a ball that is tied to it.
fn tied(at: [f32; 2], tie: impl Fn(Entity, Entity) -> Joint) -> (Sim, Entity) {
    let mut sim = Sim::new(900.0);
    let peg = sim.add([0.0, 0.0], Body::fixed());
    let ball = sim.add(at, (Body::dynamic().damping(3.0), Collider::circle(4.0)));
    sim.world.spawn(tie(peg, ball));
    (sim, ball)
}

#[test]
fn each_joint_leaves_its_ball_where_it_should() {
    type Tie = fn(Entity, Entity) -> Joint;
    let hinge: Tie = |a, b| Joint::hinge(a, b).anchors([0.0, 0.0], [-40.0, 0.0]);
    let sag = 900.0 / (2.0 * std::f32::consts::TAU).powi(2);
    let cases: [(Tie, [f32; 2]); 6] = [
        (hinge, [0.0, 40.0]),
        (|a, b| Joint::hinge(a, b).anchors([0.0; 2], [-40.0, 0.0]).limits(0.0, 0.5), [35.1, 19.2]),
        (|a, b| Joint::weld(a, b).anchors([40.0, 0.0], [0.0; 2]), [40.0, 0.0]),
        (|a, b| Joint::rope(a, b, 60.0), [0.0, 60.0]),
        (|a, b| Joint::spring(a, b, 40.0, 2.0), [0.0, 40.0 + sag]),
        (
            |a, b| Joint::slider(a, b, Vec2::Y).anchors([40.0, 0.0], [0.0; 2]).limits(0.0, 25.0),
            [40.0, 25.0],
        ),
    ];
    for (tie, rest) in cases {
        let (mut sim, ball) = tied([40.0, 0.0], tie);
        sim.step(400);
        sim.assert_at(ball, rest, 1.0);
    }
}

#[test]
fn a_motor_turns_a_wheel_at_its_speed() {
    for speed in [1.0, 0.05] {
        let (mut sim, wheel) = tied([0.0, 0.0], |a, b| Joint::hinge(a, b).motor(speed, 1e9));
        sim.step(120);
        let turned = sim.world.get::<Transform>(wheel).unwrap().rotation;
        assert!((turned / speed - 2.0).abs() < 0.1, "{turned}");
    }
}

#[test]
fn a_joint_ends_with_its_component_or_with_either_body() {
    for ends_the_peg in [false, true] {
        let (mut sim, ball) = tied([0.0, 20.0], |a, b| Joint::rope(a, b, 20.0));
        sim.step(240);
        let (holder, joint) = sim.world.query::<(Entity, &Joint)>().next().unwrap();
        sim.world.despawn(if ends_the_peg { joint.bodies[0] } else { holder });
        sim.step(60);
        assert!(sim.at(ball).y > 100.0, "{ends_the_peg}: {}", sim.at(ball));
    }
}
