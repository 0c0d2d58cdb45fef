use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use greenroom_physics::physics3d::{FollowCamera, Shape, Targets};

use super::rig::{DT, Sim, assert_close, assert_near};

#[test]
fn it_looks_at_its_point_from_behind_and_a_stick_leads_away_from_it() {
    let (sim, head) = (Sim::new(0.0), vec3(1.0, 2.0, 3.0));
    let mut camera = FollowCamera::new(4.0).pitch(0.0);
    // A quarter to the right, to look along +X, and 30° down.
    camera.turn(vec2(PI / 2.0, PI / 6.0));
    camera.follow(&sim.physics, head, Targets::SOLID, DT).unwrap();
    let view = camera.camera(1.0);
    assert_near(view.position(), head + vec3(-12_f32.sqrt(), 2.0, 0.0), 1e-5);
    assert_near(view.transform.transform_point3(Vec3::NEG_Z * 4.0), head, 1e-5);
    assert_near(view.transform.transform_vector3(Vec3::X), Vec3::Z, 1e-5);
    assert_near(camera.heading(Vec2::NEG_Y * 3.0), Vec3::X, 1e-5);
    assert_near(camera.heading(Vec2::X / 2.0), Vec3::Z / 2.0, 1e-5);
}

#[test]
fn it_comes_in_front_of_a_wall_at_once_and_backs_out_slowly() {
    for mut sim in Sim::both(&[([-1.0, 0.0, 2.0], [1.0, 3.0, 2.5])]) {
        let hero = sim.add_hero([0.0; 3]);
        sim.step(1);
        let mut camera = FollowCamera::new(5.0).pitch(0.0);
        let mut follow = |x: f32, between| {
            camera
                .follow(&sim.physics, vec3(x, 1.5, 0.0), Targets::SOLID.except(hero), DT)
                .unwrap();
            camera.camera(between).position().z
        };
        assert_close(follow(2.0, 1.0), 5.0, 1e-4);
        assert_close(follow(0.0, 0.0), 1.8, 1e-3);
        assert!((1.85..2.1).contains(&follow(2.0, 1.0)));
        assert_close((0..120).fold(0.0, |_, _| follow(2.0, 1.0)), 5.0, 0.01);
    }
}

#[test]
fn it_stays_in_a_room_and_out_of_its_pillar_however_it_is_turned() {
    let room = ([-3.0, 0.0, -3.0], [3.0, 2.2, 3.0]);
    let [mut sim, _] = Sim::both(&[room, ([-0.5, 0.0, -0.5], [0.5, 2.2, 0.5])]);
    sim.step(1);
    let mut camera = FollowCamera::new(6.0).lag(0.6);
    for tick in 0..400 {
        let (sine, cosine) = (tick as f32 * 0.08).sin_cos();
        camera.turn(vec2(0.05, (tick as f32 * 0.03).cos() * 0.04));
        camera
            .follow(&sim.physics, vec3(sine * 1.1, 1.6, cosine * 1.1), Targets::SOLID, DT)
            .unwrap();
        let eye = camera.camera(1.0).position();
        assert!(
            (0.5..3.0).contains(&eye.x.abs().max(eye.z.abs())) && (0.0..2.2).contains(&eye.y),
            "{eye}"
        );
        assert_eq!(sim.physics.overlapping(&Shape::Ball(0.19), eye, Targets::SOLID).unwrap(), []);
    }
}

#[test]
fn it_trails_by_its_lag_until_it_is_cut() {
    let (sim, mut camera) = (Sim::new(0.0), FollowCamera::new(3.0).lag(0.2));
    for tick in 0..=180 {
        camera.follow(&sim.physics, Vec3::X * 5.0 * tick as f32 * DT, Targets::SOLID, DT).unwrap();
    }
    assert_close(camera.camera(1.0).position().x, 15.0 - 5.0 * 0.2, 1e-3);
    assert_close(camera.camera(0.5).position().x, 14.0 - 2.5 * DT, 1e-3);
    camera.cut();
    camera.follow(&sim.physics, Vec3::X * 90.0, Targets::SOLID, DT).unwrap();
    assert_close(camera.camera(0.0).position().x, 90.0, 1e-4);
}
