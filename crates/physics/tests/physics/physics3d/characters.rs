use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use greenroom_physics::physics3d::{Body, Collider};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::rig::{DT, GRAVITY, Sim, assert_close, assert_near, block, grid};

const FLOOR: ([f32; 3], [f32; 3]) = ([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);

/// How far a capsule's lowest point is above a slope that it rests on.
fn clearance(angle: f32) -> f32 {
    0.3 / angle.cos() - 0.3
}

#[test]
fn it_crosses_a_meshs_inner_edges_in_a_straight_line_at_one_height() {
    for way in [[4.0, 0.0], [3.0, 3.0], [-3.1, 1.7], [0.03, 0.02]] {
        let mut sim = Sim::on([grid(20, |_, _| 0.0)]);
        let hero = sim.add_hero([0.0, 0.2, 0.0]);
        sim.step(30);
        let height = sim.at(hero).y;
        assert_close(height, 0.0, 2e-4);
        for tick in 1..=120 {
            sim.walk(hero, way, 1);
            assert_near(sim.at(hero), vec3(way[0], 0.0, way[1]) * tick as f32 * DT, 1e-3);
            assert_eq!(sim.at(hero).y, height);
            assert_near(sim.hero(hero).ground().unwrap().normal, Vec3::Y, 2e-3);
            assert!(!sim.hero(hero).is_on_wall());
        }
    }
}

#[test]
fn a_jump_is_as_high_and_as_long_as_its_speed_says_and_a_ceiling_ends_it() {
    for mut sim in Sim::both(&[FLOOR, ([4.0, 2.3, -1.0], [6.0, 2.5, 1.0])]) {
        let (free, low) = (sim.add_hero([0.0; 3]), sim.add_hero([5.0, 0.0, 0.0]));
        sim.step(2);
        [free, low].into_iter().for_each(|hero| sim.hero(hero).velocity.y = 5.0);
        let (mut tops, mut flight, mut bumps) = ([0.0_f32; 2], 0, 0);
        for _ in 0..90 {
            sim.step(1);
            tops = [tops[0].max(sim.at(free).y), tops[1].max(sim.at(low).y)];
            flight += u32::from(!sim.hero(free).is_on_ground());
            bumps += u32::from(sim.hero(low).is_on_ceiling());
        }
        assert_close(tops[0], 25.0 / (2.0 * GRAVITY), 1e-3);
        assert_close(tops[1], 0.5, 1e-3);
        assert_eq!((flight, bumps), (59, 1));
    }
}

#[test]
fn it_keeps_its_pace_and_its_footing_over_a_hill_and_does_not_creep_on_it() {
    let angle = 40_f32.to_radians();
    let mut sim = Sim::on([grid(16, |x, _| (3.0 - x.abs()).max(0.0) * angle.tan())]);
    let hero = sim.add_hero([-5.0, 0.0, -1.0]);
    sim.step(2);
    for tick in 1..=150 {
        sim.walk(hero, [4.0, 1.0], 1);
        assert!(sim.hero(hero).is_on_ground(), "at tick {tick}");
        assert_near(
            sim.at(hero).with_y(0.0),
            vec3(-5.0, 0.0, -1.0) + vec3(4.0, 0.0, 1.0) * tick as f32 * DT,
            2e-3,
        );
        if tick == 45 || tick == 105 {
            let at = sim.at(hero);
            assert_close(at.y, angle.tan() + clearance(angle), 2e-3);
            sim.walk(hero, [0.0; 2], 60);
            assert_eq!(sim.at(hero), at);
        }
    }
}

#[test]
fn it_stands_still_on_a_tilted_box_a_hull_and_a_cylinder() {
    let angle = 30_f32.to_radians();
    let ends = [-2.0, 2.0].map(|z| {
        [
            vec3(-2.0, -2.0, z),
            vec3(2.0, -2.0, z),
            vec3(2.0, 2.0 * angle.tan(), z),
            vec3(-2.0, -2.0 * angle.tan(), z),
        ]
    });
    let slab = |it: Collider| (it.offset([0.0, -0.5, 0.0]), angle);
    let ramps = [
        slab(Collider::cuboid([6.0, 1.0, 6.0])),
        slab(Collider::cylinder(3.0, 1.0)),
        (Collider::hull(ends.concat()), 0.0),
    ];
    for (collider, tilt) in ramps {
        let mut sim = Sim::new(GRAVITY);
        let ramp = sim.add([0.0; 3], collider);
        sim.transform(ramp).rotation = Quat::from_rotation_z(tilt);
        let hero = sim.add_hero([0.0, 0.5, 0.0]);
        sim.step(120);
        assert_near(sim.at(hero), [0.0, clearance(angle), 0.0], 3e-4);
        assert_near(
            sim.hero(hero).ground().unwrap().normal,
            [-angle.sin(), angle.cos(), 0.0],
            1e-5,
        );
    }
}

#[test]
fn it_neither_climbs_nor_stands_on_a_steep_slope() {
    let angle = 60_f32.to_radians();
    let mut sim = Sim::on([grid(12, |x, _| x.max(0.0) * angle.tan())]);
    let (walker, slider) = (sim.add_hero([-1.0, 0.0, -3.0]), sim.add_hero([2.0, 4.0, 3.0]));
    sim.walk(walker, [3.0, 1.0], 120);
    assert_near(sim.at(walker), [-0.3 * (angle / 2.0).tan(), 0.0, -1.0], 3e-3);
    assert!(sim.at(slider).y < 1e-3 && sim.hero(slider).is_on_ground(), "{}", sim.at(slider));
}

#[test]
fn it_takes_stairs_up_and_down_at_any_pace_without_leaving_the_ground() {
    for (rise, run) in [(0.18, 0.35), (0.2, 0.22), (0.34, 0.5)] {
        let steps =
            (0..6).map(|it| ([it as f32 * run, 0.0, -9.0], [9.0, (it + 1) as f32 * rise, 9.0]));
        for way in [[0.5, 0.0], [2.0, 2.0], [7.0, 0.0]] {
            for mut sim in Sim::both(&Vec::from_iter(steps.clone().chain([FLOOR]))) {
                let hero = sim.add_hero([-0.5, 0.0, 0.0]);
                sim.step(2);
                let ticks = (3.5 / way[0] / DT).round() as u32;
                for (sign, end) in [
                    (1.0, vec3(3.0, 6.0 * rise, 3.5 * way[1] / way[0])),
                    (-1.0, vec3(-0.5, 0.0, 0.0)),
                ] {
                    for _ in 0..ticks {
                        let before = sim.at(hero);
                        sim.walk(hero, way.map(|it| it * sign), 1);
                        let case = format!("{rise} by {run} at {way:?}, from {before}");
                        assert!(sim.hero(hero).is_on_ground(), "{case}");
                        assert!((sim.at(hero).y - before.y) * sign > -1e-3, "{case}");
                    }
                    assert_near(sim.at(hero), end, 0.01);
                }
            }
        }
    }
}

#[test]
fn a_ledge_above_its_step_height_stops_it_and_it_falls_from_that() {
    for mut sim in Sim::both(&[
        FLOOR,
        ([1.0, 0.0, -9.0], [5.0, 0.38, 0.0]),
        ([1.0, 0.0, 2.0], [5.0, 1.0, 9.0]),
    ]) {
        let (below, above) = (sim.add_hero([0.0, 0.0, -3.0]), sim.add_hero([2.0, 1.0, 5.0]));
        sim.walk(below, [4.0, 0.0], 60);
        assert_near(sim.at(below), [0.7, 0.0, -3.0], 1e-3);
        assert_near(sim.hero(below).wall().unwrap().normal, Vec3::NEG_X, 1e-4);
        sim.walk(above, [-2.0, 0.0], 42);
        assert!(!sim.hero(above).is_on_ground() && sim.at(above).y > 0.7, "{}", sim.at(above));
    }
}

#[test]
fn it_slides_along_a_wall_of_many_boxes_up_a_step_and_rests_in_a_corner() {
    let wall = (-2..12).map(|it| ([it as f32 / 2.0, 0.0, 1.0], [(it + 1) as f32 / 2.0, 3.0, 2.0]));
    let others = [FLOOR, ([2.0, 0.0, -3.0], [6.0, 0.25, 1.0]), ([6.0, 0.0, -3.0], [7.0, 3.0, 2.0])];
    for mut sim in Sim::both(&Vec::from_iter(wall.chain(others))) {
        let hero = sim.add_hero([0.0; 3]);
        sim.walk(hero, [3.0, 3.0], 90);
        assert_near(sim.at(hero), [4.5, 0.25, 0.7], 0.01);
        sim.walk(hero, [3.0, 3.0], 60);
        let corner = sim.at(hero);
        assert_near(corner, [5.7, 0.25, 0.7], 1e-3);
        sim.walk(hero, [3.0, 3.0], 30);
        assert_eq!(sim.at(hero), corner);
    }
}

#[test]
fn a_wall_that_it_jumps_against_neither_slows_its_jump_nor_catches_it_at_a_seam() {
    let courses =
        (0..4).map(|it| ([1.0, it as f32 * 0.3, -2.0], [9.0, (it + 1) as f32 * 0.3, 2.0]));
    for mut sim in Sim::both(&Vec::from_iter(courses.chain([FLOOR]))) {
        let hero = sim.add_hero([0.0; 3]);
        for (speed, end) in [(4.0, 0.0), (5.5, 1.2)] {
            sim.walk(hero, [3.0, 0.0], 30);
            sim.hero(hero).velocity.y = speed;
            let mut top = 0.0_f32;
            for _ in 0..70 {
                sim.walk(hero, [3.0, 0.0], 1);
                top = top.max(sim.at(hero).y);
            }
            assert_close(top, speed * speed / (2.0 * GRAVITY), 5e-3);
            assert_close(sim.at(hero).y, end, 1e-3);
        }
    }
}

#[test]
fn it_stops_where_a_ramp_meets_a_ceiling_and_slides_along_there() {
    let angle = 20_f32.to_radians();
    let roof = block("", [-9.0, 2.5, -9.0], [9.0, 3.0, 9.0]);
    let mut sim = Sim::on([grid(12, |x, _| x * angle.tan()), roof]);
    let hero = sim.add_hero([0.0, clearance(angle), -3.0]);
    sim.walk(hero, [2.0, 2.0], 120);
    assert_near(sim.at(hero), [(0.7 - clearance(angle)) / angle.tan(), 0.7, 1.0], 0.01);
    assert!(sim.hero(hero).is_on_ground());
}

#[test]
fn it_rides_a_lift_and_a_turntable() {
    for velocity in [vec3(2.0, 1.0, 0.0), vec3(0.0, -3.0, 1.0)] {
        let mut sim = Sim::new(GRAVITY);
        let lift =
            sim.add([0.0, -0.1, 0.0], (Body::kinematic(), Collider::cuboid([2.0, 0.2, 2.0])));
        let hero = sim.add_hero([0.0; 3]);
        sim.step(2);
        sim.body(lift).velocity = velocity;
        sim.step(60);
        assert_near(sim.at(hero), velocity, 2e-3);
        assert_near(sim.hero(hero).ground().unwrap().velocity, velocity, 1e-3);
    }
    let mut sim = Sim::new(GRAVITY);
    let table = sim.add([0.0, -0.1, 0.0], (Body::kinematic(), Collider::cylinder(3.0, 0.2)));
    let hero = sim.add_hero([2.0, 0.0, 0.0]);
    sim.step(2);
    sim.body(table).spin = Vec3::Y * PI / 2.0;
    sim.step(60);
    assert_near(sim.at(hero), [0.0, 0.0, -2.0], 5e-3);
}

#[test]
fn a_moving_wall_shoves_it_and_then_crushes_it() {
    let [mut sim, _] = Sim::both(&[FLOOR, ([2.0, 0.0, -2.0], [3.0, 3.0, 2.0])]);
    sim.add(
        [-1.0, 1.5, 0.0],
        (Body::kinematic().velocity(Vec3::X), Collider::cuboid([1.0, 3.0, 4.0])),
    );
    let hero = sim.add_hero([0.0; 3]);
    sim.step(90);
    assert_near(sim.at(hero), [1.3, 0.0, 0.0], 2e-3);
    assert!(!sim.hero(hero).is_crushed());
    sim.step(33);
    assert!(sim.hero(hero).is_crushed());
    assert_near(sim.at(hero), [1.7, 0.0, 0.0], 2e-3);
}

#[test]
fn it_pushes_a_crate_that_friction_holds_less_than_its_strength() {
    // Its mass is 0.452, so its force is 18.1, and friction holds 5 for each unit of mass.
    for (density, moves) in [(1.0, true), (3.0, true), (4.2, false)] {
        let mut sim = Sim::on([grid(16, |_, _| 0.0)]);
        let chest = sim
            .add([-3.0, 0.5, 0.0], (Body::dynamic(), Collider::cuboid([1.0; 3]).density(density)));
        let hero = sim.add_hero([-4.0, 0.0, 0.0]);
        sim.walk(hero, [1.5, 0.0], 150);
        let before = sim.at(chest);
        sim.walk(hero, [1.5, 0.0], 60);
        assert_near(sim.at(chest) - before, [if moves { 1.45 } else { 0.0 }, 0.0, 0.0], 0.06);
        assert_near(sim.at(chest) - sim.at(hero), [0.8, 0.5, 0.0], 0.05);
    }
}

#[test]
fn it_stands_on_a_crate_and_stops_at_another_character_unless_one_passes() {
    let mut sim = Sim::with_floor();
    let (chest, rider) = (sim.add_crate([0.0, 0.5, 5.0]), sim.add_hero([0.2, 1.5, 5.0]));
    let (hero, guard) = (sim.add_hero([0.0; 3]), sim.add_hero([2.0, 0.0, 0.0]));
    sim.walk(hero, [2.0, 0.0], 120);
    assert_eq!(sim.hero(rider).ground().unwrap().other, chest);
    assert_near(sim.at(rider), [0.2, 1.0, 5.0], 0.01);
    assert_near(sim.at(hero), [1.4, 0.0, 0.0], 2e-3);
    sim.hero(guard).is_solid = false;
    sim.walk(hero, [2.0, 0.0], 18);
    assert!(sim.physics.contacts_of(hero).iter().any(|it| it.other == guard));
    assert_near(sim.at(hero), [2.0, 0.0, 0.0], 2e-3);
}

#[test]
fn it_turns_the_short_way_to_face_where_it_goes_and_keeps_its_ground() {
    let mut sim = Sim::with_floor();
    let hero = sim.add_hero([0.0; 3]);
    *sim.transform(hero) = sim.transform(hero).with_yaw(3.0);
    for yaw in [3.5, 4.0, 4.5, 1.5 * PI, 1.5 * PI] {
        sim.transform(hero).turn_towards(Vec3::NEG_X, 0.5);
        sim.step(1);
        assert_near(sim.transform(hero).rotation * Vec3::Z, [yaw.sin(), 0.0, yaw.cos()], 1e-5);
        assert!(sim.hero(hero).is_on_ground());
    }
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_run_takes_it_through_rough_ground_or_out_of_its_pen(
        moves in prop::collection::vec((-12.0..12.0_f32, -12.0..12.0_f32, any::<bool>()), 12),
    ) {
        let height = |x: f32, z: f32| 0.7 * (2.3 * x).sin() * (1.7 * z).cos();
        let pen = block("pen", [-3.0, -5.0, -3.0], [3.0, 3.0, 3.0]);
        let mut sim = Sim::on([grid(8, height), pen]);
        let hero = sim.add_hero([0.0, 1.0, 0.0]);
        for (x, z, jumps) in moves {
            if jumps && sim.hero(hero).is_on_ground() {
                sim.hero(hero).velocity.y = 6.0;
            }
            for _ in 0..20 {
                sim.walk(hero, [x, z], 1);
                let at = sim.at(hero);
                prop_assert!(at.x.abs().max(at.z.abs()) < 2.703 && at.y < 1.203, "{at}");
                // The grid is within 0.2 of the waves that it samples.
                prop_assert!(at.y > height(at.x, at.z) - 0.2, "{at}");
            }
        }
    }
}
