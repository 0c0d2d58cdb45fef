use glam::{Vec2, vec2};
use greenroom_entities::Transform;
use greenroom_physics::physics2d::{Body, Collidable, Collider, Targets};

use crate::rig::{DT, Sim};

#[test]
fn each_shape_falls_comes_to_rest_and_sleeps() {
    let hook = [(-8.0, -8.0), (-4.0, -8.0), (-4.0, 4.0), (8.0, 4.0), (8.0, 8.0), (-8.0, 8.0)];
    let shapes = [
        Collider::rect([10.0, 16.0]),
        Collider::circle(8.0),
        Collider::capsule([40.0, 16.0]),
        Collider::polygon(hook.map(Vec2::from)),
    ];
    for shape in shapes {
        let mut sim = Sim::with_floor();
        let body = sim.add([0.0, 80.0], (Body::dynamic(), shape));
        sim.step(240);
        sim.assert_at(body, [0.0, 92.0], 0.5);
        assert!(sim.body(body).is_asleep());
    }
}

#[test]
fn a_chain_holds_a_ball_in_its_lowest_corner() {
    let mut sim = Sim::new(900.0);
    sim.add([0.0, 0.0], Collider::chain([vec2(-60.0, 0.0), vec2(0.0, 60.0), vec2(60.0, 0.0)]));
    let ball = sim.add([-30.0, 0.0], (Body::dynamic().damping(2.0), Collider::circle(5.0)));
    sim.step(300);
    sim.assert_at(ball, [0.0, 60.0 - 5.0 * 2_f32.sqrt()], 0.5);
}

#[test]
fn an_impulse_is_divided_by_the_mass_and_a_bounce_keeps_its_share() {
    let mut sim = Sim::new(0.0);
    sim.add([110.0, 0.0], Collider::rect([20.0, 200.0]));
    let puck =
        sim.add([0.0, 0.0], (Body::dynamic().upright(), Collider::rect([10.0, 10.0]).bounce(0.5)));
    sim.body(puck).apply_impulse(vec2(20_000.0, 0.0));
    sim.step(1);
    assert_eq!(sim.physics.mass(puck), Some(100.0));
    assert!(sim.body(puck).velocity.abs_diff_eq(vec2(200.0, 0.0), 0.01));
    sim.step(60);
    assert!(sim.body(puck).velocity.abs_diff_eq(vec2(-100.0, 0.0), 5.0), "{:?}", sim.body(puck));
}

#[test]
fn a_kinematic_body_carries_a_crate_to_where_it_is_sent() {
    let mut sim = Sim::new(900.0);
    let lift = sim.add([0.0, 0.0], (Body::kinematic(), Collider::rect([60.0, 6.0])));
    let load = sim.add_crate([0.0, -10.0]);
    for tick in 1..=120 {
        sim.body(lift).move_to(vec2(0.5, -0.25) * tick as f32);
        sim.step(1);
    }
    sim.step(30);
    sim.assert_at(lift, [60.0, -30.0], 0.01);
    sim.assert_at(load, [60.0, -40.0], 2.0);
}

#[test]
fn a_bullet_does_not_pass_a_thin_wall_or_if_it_is_fast_a_thin_body() {
    for (wall, bullet) in
        [(Body::fixed(), Body::dynamic()), (Body::dynamic(), Body::dynamic().fast())]
    {
        let mut sim = Sim::new(0.0);
        let wall = sim.add([130.0, 0.0], (wall, Collider::rect([2.0, 100.0])));
        let bullet = sim.add([0.0, 0.0], (bullet.velocity([5000.0, 0.0]), Collider::circle(1.0)));
        sim.step(10);
        assert!(sim.at(bullet).x < sim.at(wall).x, "{}", sim.at(bullet));
    }
}

#[test]
fn two_colliders_meet_only_if_each_has_the_others_layer() {
    for (layers, mask, lands) in [(2, 1, true), (2, 2, false), (0, 1, false)] {
        let mut sim = Sim::with_floor();
        let shape = Collider::circle(4.0).layers(layers).mask(mask);
        let ball = sim.add([0.0, 80.0], (Body::dynamic(), shape));
        sim.step(60);
        assert_eq!(sim.at(ball).y < 100.0, lands, "{layers}, {mask}");
    }
}

#[test]
fn a_body_rises_through_a_one_way_ledge_and_lands_on_it() {
    let mut sim = Sim::new(900.0);
    sim.add([0.0, 2.0], Collider::rect([60.0, 4.0]).one_way());
    let thrown = sim.add_crate([0.0, 30.0]);
    sim.body(thrown).velocity.y = -330.0;
    sim.step(120);
    sim.assert_at(thrown, [0.0, -7.0], 0.5);
}

#[test]
fn contacts_begin_and_end_once_and_name_both_entities() {
    let mut sim = Sim::new(900.0);
    let floor = sim.add([0.0, 110.0], Collider::rect([200.0, 20.0]));
    let ring = sim.add([0.0, 40.0], Collider::circle(10.0).sensor());
    let ball = sim.add([0.0, 0.0], (Body::dynamic(), Collider::circle(4.0).report_contacts()));
    let (mut story, mut impact) = (Vec::new(), None);
    for _ in 0..90 {
        sim.step(1);
        for contact in sim.physics.began().filter(|it| it.entity == ball) {
            story.push(("began", contact.other, contact.is_sensor));
            impact = Some(*contact);
        }
        let ended = sim.physics.ended().filter(|it| it.entity == ball);
        story.extend(ended.map(|it| ("ended", it.other, it.is_sensor)));
    }
    let [ring, ground] = [ring, floor].map(Collidable::from);
    assert_eq!(story, [("began", ring, true), ("ended", ring, true), ("began", ground, false)]);
    let impact = impact.unwrap();
    assert!(impact.normal == Vec2::NEG_Y && impact.point.distance(vec2(0.0, 100.0)) < 0.5);
    // It has fallen 96 units.
    assert!((impact.speed - (2.0 * 900.0 * 96_f32).sqrt()).abs() < 30.0, "{impact:?}");
    assert_eq!(sim.physics.contacts_of(floor)[0].other, ball.into());

    sim.world.despawn(ball);
    sim.step(1);
    assert!(sim.physics.contacts().is_empty() && sim.physics.ended().count() == 2);
}

#[test]
fn a_sensor_notices_what_crosses_it_within_one_step() {
    let mut sim = Sim::new(0.0);
    let wire = sim.add([50.0, 0.0], Collider::rect([1.0, 100.0]).sensor());
    let shot =
        sim.add([0.0, 0.0], (Body::dynamic().velocity([6000.0, 0.0]), Collider::circle(1.0)));
    sim.step(1);
    assert!(sim.at(shot).x > 90.0);
    assert_eq!(sim.physics.contacts_of(wire)[0].other, shot.into());
}

#[test]
fn a_childs_collider_moves_with_its_parent() {
    let mut sim = Sim::with_floor();
    let head = sim.add([0.0, 0.0], (Body::dynamic().upright(), Collider::circle(4.0)));
    sim.world.spawn_child(head, (Transform::at([0.0, 30.0]), Collider::circle(4.0))).unwrap();
    sim.step(120);
    sim.assert_at(head, [0.0, 66.0], 0.5);
}

#[test]
fn drawing_lies_between_two_steps_but_not_across_a_teleport_or_in_a_pause() {
    let mut sim = Sim::new(0.0);
    let ball =
        sim.add([0.0, 0.0], (Body::dynamic().velocity([4.0 / DT, 0.0]), Collider::circle(1.0)));
    let drawn = |sim: &Sim| sim.physics.drawn(&sim.world, ball, 0.25).unwrap().position.x.round();
    sim.step(2);
    assert_eq!(drawn(&sim), 5.0);

    sim.world.get_mut::<Transform>(ball).unwrap().position.x = 100.0;
    assert_eq!(drawn(&sim), 100.0);
    sim.step(1);
    assert_eq!(drawn(&sim), 101.0);
    sim.physics.step(&mut sim.world, 0.0).unwrap();
    assert_eq!(drawn(&sim), 104.0);
}

#[test]
fn a_slow_drift_does_not_end_and_a_body_without_a_collider_falls() {
    let mut sim = Sim::new(900.0);
    let drift = Body::dynamic().gravity_scale(0.0).velocity([2.0, 0.0]);
    let [rock, ghost] =
        [sim.add([0.0; 2], (drift, Collider::circle(6.0))), sim.add([0.0; 2], Body::dynamic())];
    sim.step(120);
    sim.assert_at(rock, [4.0, 0.0], 0.01);
    sim.assert_at(ghost, [0.0, 1800.0], 10.0);
}

#[test]
fn a_flipped_parent_mirrors_its_childs_collider() {
    let mut sim = Sim::new(0.0);
    let hero = sim.add_hero([0.0; 2]);
    let blade = (Transform::at([5.0, 0.0]), Collider::circle(2.0).offset([12.0, 0.0]).sensor());
    let blade = sim.world.spawn_child(hero, blade).unwrap();
    for facing in [1.0, -1.0] {
        sim.world.get_mut::<Transform>(hero).unwrap().scale.x = facing;
        sim.step(1);
        let found = sim.physics.at_point(vec2(17.0 * facing, 0.0), Targets::ALL).unwrap();
        assert_eq!(found, [blade.into()]);
    }
}

#[test]
fn a_fast_sensor_finds_a_target_that_it_has_just_touched() {
    let mut sim = Sim::new(0.0);
    let target = sim.add_hero([46.0, 0.0]);
    let shot = (Body::kinematic().velocity([40.0 / DT, 0.0]), Collider::circle(1.0).sensor());
    sim.add([0.0; 2], shot);
    sim.step(2);
    assert_eq!(sim.physics.contacts_of(target).len(), 1);
}
