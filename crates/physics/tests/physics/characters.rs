use glam::{Vec2, ivec2, vec2};
use greenroom_physics::physics2d::{Body, Character, Collidable, Collider, Shape, Targets};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::rig::{DT, Sim};

#[test]
fn it_keeps_its_speed_and_the_ground_over_seams_and_slopes() {
    let rows = [
        r"............./##\.......................",
        r"............/####\....../\..............",
        r"########################################",
    ];
    for shape in [Collider::rect([10.0, 14.0]), Collider::capsule([10.0, 14.0])] {
        let mut sim = Sim::on(&rows);
        let hero = sim.add([8.0, 20.0], (Character::platformer(), shape));
        sim.step(20);
        for speed in [120.0, -120.0] {
            for _ in 0..300 {
                let before = sim.at(hero);
                sim.walk(hero, speed, 1);
                assert!(sim.hero(hero).is_on_ground(), "it flies at {before}");
                assert!((sim.at(hero).x - before.x - speed * DT).abs() < 0.05, "at {before}");
            }
        }
        sim.assert_at(hero, [8.0, 25.0], 0.1);
    }
}

#[test]
fn it_stands_still_on_a_slope_unless_that_is_too_steep() {
    for (max_degrees, stays) in [(50_f32, true), (40.0, false)] {
        let mut sim = Sim::on(&[".../", "../#", "./##", "####"]);
        let character = Character::platformer().max_slope(max_degrees.to_radians());
        let hero = sim.add([44.0, 0.0], (character, Collider::rect([10.0, 14.0])));
        sim.step(120);
        assert_eq!((sim.at(hero).x - 44.0).abs() < 0.01, stays, "{}", sim.at(hero));
        if !stays {
            sim.walk(hero, 100.0, 60);
            assert!(sim.at(hero).y > 36.0, "it has climbed to {}", sim.at(hero));
        }
    }
}

#[test]
fn it_walks_up_a_low_step_and_is_stopped_by_a_high_one() {
    for (height, expected) in [(4.0, [60.0, 89.0]), (6.0, [15.0, 93.0])] {
        let mut sim = Sim::with_floor();
        let step = sim.add([120.0, 100.0], Collider::rect([200.0, 2.0 * height]));
        let hero = sim.add_hero([0.0, 93.0]);
        sim.walk(hero, 60.0, 60);
        sim.assert_at(hero, expected, 1.0);
        let wall = sim.hero(hero).wall().map(|wall| (wall.other, wall.normal));
        assert_eq!(wall, (height > 4.0).then_some((step.into(), Vec2::NEG_X)));
    }
}

#[test]
fn it_jumps_through_a_plank_drops_back_and_knows_which_tile_its_head_hits() {
    let mut sim = Sim::on(&["###", "...", "...", "===", "...", "###"]);
    let hero = sim.add_hero([21.0, 73.0]);
    sim.step(2);
    sim.hero(hero).velocity.y = -400.0;
    let bumps = Vec::from_iter((0..60).filter_map(|_| {
        sim.step(1);
        sim.hero(hero).ceiling().map(|ceiling| ceiling.other)
    }));
    assert_eq!(bumps, [Collidable::Tile { layer: "ground".into(), cell: ivec2(1, 0) }]);
    sim.assert_at(hero, [21.0, 41.0], 0.1);

    for _ in 0..2 {
        sim.hero(hero).drop_through();
        sim.step(40);
        sim.assert_at(hero, [21.0, 73.0], 0.1);
    }
}

#[test]
fn it_rides_a_platform_in_any_direction() {
    for one_way in [false, true] {
        for velocity in [[80.0, 0.0], [0.0, -200.0], [0.0, 200.0], [-60.0, 60.0]] {
            let mut sim = Sim::new(900.0);
            let mut deck = Collider::rect([40.0, 6.0]);
            deck.is_one_way = one_way;
            let (lift, hero) =
                (sim.add([0.0; 2], (Body::kinematic(), deck)), sim.add_hero([0.0, -11.0]));
            sim.step(10);
            for sign in [1.0, -1.0] {
                sim.body(lift).velocity = Vec2::from(velocity) * sign;
                for _ in 0..40 {
                    sim.step(1);
                    sim.assert_at(hero, (sim.at(lift) - vec2(0.0, 10.0)).into(), 0.1);
                    assert_eq!(sim.hero(hero).ground().map(|it| it.other), Some(lift.into()));
                }
            }
        }
    }
}

#[test]
fn it_pushes_a_crate_without_tipping_it_unless_it_has_no_strength() {
    for (strength, range) in [(2000.0, 110.0..135.0), (0.0, 19.5..20.5)] {
        let mut sim = Sim::on(&["..............", "##############"]);
        let character = Character::platformer().strength(strength);
        let hero = sim.add([5.0, 9.0], (character, Collider::rect([10.0, 14.0])));
        let load = sim.add_crate([20.0, 9.0]);
        sim.walk(hero, 60.0, 120);
        assert!(range.contains(&sim.at(load).x), "{strength}: {}", sim.at(load));
        sim.assert_at(hero, (sim.at(load) - vec2(12.0, 0.0)).into(), 1.5);
        assert!(sim.body(load).spin.abs() < 0.05);
    }
}

#[test]
fn a_body_meets_it_where_it_has_walked_to_and_not_where_it_began() {
    for speed in [60.0, 2000.0] {
        let mut sim = Sim::new(0.0);
        let hero = sim.add([0.0, 0.0], (Character::top_down(), Collider::rect([20.0, 20.0])));
        let mut ball = |x| sim.add([x, 100.0], (Body::dynamic().fast(), Collider::circle(4.0)));
        let (past, onto) = (ball(0.0), ball(120.0));
        sim.step(1);
        sim.walk(hero, 60.0, 120);
        sim.walk(hero, 0.0, 1);
        [past, onto].into_iter().for_each(|it| sim.body(it).velocity = vec2(0.0, -speed));
        sim.step(180);
        assert!(sim.at(past).y < -50.0 && sim.at(onto).y > 13.0, "{speed}: {}", sim.at(onto));
    }
}

#[test]
fn a_platform_keeps_its_pace_from_afar_and_pushes_a_sleeping_crate_at_once() {
    let mut sim = Sim::with_floor();
    let load = sim.add_crate([0.0, 93.0]);
    let pace = Body::kinematic().velocity([60.0, 0.0]);
    let ram = sim.add([-300.0, 92.0], (pace, Collider::rect([10.0, 10.0])));
    sim.step(280);
    assert!(sim.body(load).is_asleep());
    sim.assert_at(ram, [-20.0, 92.0], 0.01);
    for _ in 0..40 {
        sim.step(1);
        // They touch at 12, and the solver takes two steps to wake the crate.
        assert!(sim.at(load).x - sim.at(ram).x > 9.9, "{}", sim.at(load));
    }
    sim.assert_at(ram, [20.0, 92.0], 0.01);
}

#[test]
fn a_platform_that_is_steered_while_all_sleeps_is_found_on_its_way_and_lifts_its_load() {
    let mut sim = Sim::with_floor();
    let platform = || (Body::kinematic(), Collider::rect([40.0, 4.0]));
    let (lift, ferry) = (sim.add([0.0, 50.0], platform()), sim.add([500.0, 0.0], platform()));
    let load = sim.add_crate([0.0, 41.0]);
    sim.step(200);
    assert!(sim.body(load).is_asleep());
    let found_at = |sim: &Sim, at: [f32; 2]| {
        sim.physics.overlapping(&Shape::Circle(1.0), at.into(), Targets::SOLID).unwrap().len()
    };
    for (velocity, at) in [(vec2(120.0, 0.0), [620.0, 0.0]), (vec2(0.0, -60.0), [620.0, -60.0])] {
        sim.body(ferry).velocity = velocity;
        sim.step(60);
        assert_eq!([found_at(&sim, at), found_at(&sim, [500.0, 0.0])], [1, 0]);
    }

    for at in [[700.0, -60.0], [620.0, -60.0]] {
        sim.body(ferry).move_to(at.into());
        sim.step(3);
        sim.assert_at(ferry, at, 0.01);
    }
    sim.body(ferry).velocity = vec2(0.0, -60.0);
    sim.step(1);

    // The solver wakes, and must have heard of the ferry's last turn.
    sim.body(lift).velocity = vec2(0.0, -30.0);
    sim.step(60);
    sim.assert_at(load, [0.0, 11.0], 0.5);
    sim.assert_at(ferry, [620.0, -121.0], 0.01);
    assert_eq!(found_at(&sim, [620.0, -120.0]), 1);
    sim.world.despawn(ferry);
    sim.step(1);
    assert_eq!(found_at(&sim, [620.0, -120.0]), 0);
}

#[test]
fn it_stands_on_a_crate_and_is_crushed_by_a_press() {
    let mut sim = Sim::with_floor();
    let (load, hero) = (sim.add_crate([0.0, 93.0]), sim.add_hero([0.0, 60.0]));
    sim.step(120);
    sim.assert_at(hero, [0.0, 79.0], 0.5);
    assert_eq!(sim.hero(hero).ground().map(|it| it.other), Some(load.into()));

    sim.world.despawn(load);
    sim.add([0.0, 20.0], (Body::kinematic().velocity([0.0, 60.0]), Collider::rect([100.0, 20.0])));
    sim.step(50);
    assert!(!sim.hero(hero).is_crushed());
    sim.step(12);
    assert!(sim.hero(hero).is_crushed() && sim.at(hero).y < 93.1);
}

#[test]
fn from_above_it_slides_along_a_wall_of_tiles() {
    let mut sim = Sim::on(&["..#"; 20]);
    let hero = sim.add([8.0, 8.0], (Character::top_down(), Collider::circle(6.0)));
    for _ in 0..120 {
        sim.hero(hero).velocity = vec2(100.0, 100.0);
        sim.step(1);
    }
    sim.assert_at(hero, [26.0, 208.0], 0.1);
    assert!(sim.hero(hero).is_on_wall() && !sim.hero(hero).is_on_ground());
}

#[test]
fn solid_characters_stop_one_another_and_others_only_touch() {
    for passes in [false, true] {
        let mut sim = Sim::with_floor();
        let [left, right] = [0.0, 30.0].map(|x| sim.add_hero([x, 93.0]));
        sim.hero(right).is_solid = !passes;
        sim.walk(left, 60.0, 30);
        sim.assert_at(left, [if passes { 30.0 } else { 20.0 }, 93.0], 0.1);
        assert!(sim.physics.contacts_of(left).iter().any(|it| it.other == right.into()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn however_it_is_steered_it_is_never_in_a_wall(
        moves in vec((-900_f32..900.0, -700_f32..100.0, 1_u32..20), 40)
    ) {
        let mut sim = Sim::on(&[
            r"############",
            r"#....#.....#",
            r"#..........#",
            r"#.#..../\..#",
            r"#...#./##\/#",
            r"############",
        ]);
        let (hero, core) = (sim.add_hero([24.0, 24.0]), Shape::Rect(vec2(9.0, 13.0)));
        for (run, jump, ticks) in moves {
            sim.hero(hero).velocity.y = jump;
            for _ in 0..ticks {
                sim.walk(hero, run, 1);
                let (at, others) = (sim.at(hero), Targets::SOLID.except(hero));
                prop_assert_eq!(sim.physics.overlapping(&core, at, others).unwrap(), []);
                prop_assert!(at.cmpgt(vec2(16.0, 16.0)).all() && at.cmplt(vec2(176.0, 80.0)).all());
            }
        }
    }
}
