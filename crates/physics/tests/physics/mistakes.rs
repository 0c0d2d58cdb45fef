use glam::{Vec2, vec2};
use greenroom_entities::{Entity, Transform};
use greenroom_media::{ObjectShape, Properties, Property};
use greenroom_physics::physics2d::{Body, Character, Collider, Joint, Targets};

use crate::rig::{DT, Sim, map, object};

fn solid(sim: &mut Sim, shape: Collider) -> Entity {
    sim.add([0.0, 0.0], (Body::dynamic(), shape))
}

fn polygon(sim: &mut Sim, points: &[(f32, f32)]) -> Entity {
    solid(sim, Collider::polygon(points.iter().copied().map(Vec2::from)))
}

#[test]
fn a_wrong_component_names_its_entity_and_nothing_moves() {
    type Spoil = fn(&mut Sim) -> Entity;
    let cases: [(Spoil, &str); 14] = [
        (|sim| sim.add_crate([f32::NAN, 0.0]), "its position is [NaN, 0]"),
        (|sim| sim.add_hero([0.0, f32::INFINITY]), "its position is [0, inf]"),
        (|sim| sim.add([0.0; 2], Body::dynamic().velocity(Vec2::NAN)), "`velocity` is [NaN, NaN]"),
        (|sim| solid(sim, Collider::rect([0.0, 4.0])), "width is 0"),
        (|sim| solid(sim, Collider::circle(-1.0)), "radius is -1"),
        (|sim| solid(sim, Collider::circle(1.0).density(0.0)), "`density` is 0"),
        (|sim| polygon(sim, &[]), "has no area"),
        (|sim| polygon(sim, &[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), "has no area"),
        (|sim| polygon(sim, &[(0.0, 0.0), (9.0, 9.0), (9.0, 0.0), (0.0, 9.0)]), "crosses itself"),
        (|sim| solid(sim, Collider::chain([Vec2::ZERO, Vec2::X])), "a chain has no mass"),
        (|sim| sim.world.spawn(Collider::circle(1.0)), "no `Transform`"),
        (|sim| sim.add([0.0; 2], Character::platformer()), "no `Collider`"),
        (|sim| sim.add([0.0; 2], (Character::platformer(), Body::dynamic())), "has both"),
        (
            |sim| {
                let [one, two] = [sim.add_crate([0.0; 2]), sim.add([0.0; 2], ())];
                sim.world.spawn(Joint::weld(one, two))
            },
            "which has no `Body`",
        ),
    ];
    for (spoil, problem) in cases {
        let mut sim = Sim::with_floor();
        let witness = sim.add_crate([300.0, 0.0]);
        sim.step(3);
        let (before, culprit) = (sim.at(witness), spoil(&mut sim));
        let message = sim.physics.step(&mut sim.world, DT).unwrap_err().to_string();
        assert!(message.contains(&format!("entity {culprit} ")), "{message}");
        assert!(message.contains(problem), "{message}");
        assert_eq!(sim.at(witness), before);

        sim.world.despawn(culprit);
        sim.step(60);
        sim.assert_at(witness, [300.0, 93.0], 0.5);
    }
}

#[test]
fn a_value_that_goes_wrong_later_is_found_too() {
    let mut sim = Sim::with_floor();
    let load = sim.add_crate([0.0, 93.0]);
    sim.step(240);
    sim.world.get_mut::<Transform>(load).unwrap().rotation = f32::NAN;
    let message = sim.physics.step(&mut sim.world, DT).unwrap_err().to_string();
    assert_eq!(message, format!("the entity {load} cannot be simulated: its rotation is NaN"));
}

#[test]
fn a_wrong_argument_names_its_method() {
    let mut sim = Sim::new(0.0);
    let step = sim.physics.step(&mut sim.world, f32::NAN).unwrap_err();
    assert_eq!(step.to_string(), "in `Physics::step`, `dt` is NaN");
    let ray = sim.physics.cast_ray(Vec2::ZERO, Vec2::INFINITY, Targets::SOLID).unwrap_err();
    assert!(ray.to_string().starts_with("in `Physics::cast_ray`"), "{ray}");
}

#[test]
fn a_wrong_map_names_its_object_and_the_earlier_one_stays() {
    let flat = object(4, ObjectShape::Rectangle, Vec2::ZERO, vec2(10.0, 0.0));
    let mut typed = object(4, ObjectShape::Rectangle, Vec2::ZERO, vec2(10.0, 10.0));
    typed.properties = Properties([("friction".into(), Property::Bool(true))].into());
    for (wrong, problem) in
        [(flat, "the shape's height is 0"), (typed, "`friction` is not a float")]
    {
        let mut sim = Sim::on(&[".", "#"]);
        let message = sim.physics.set_map(&map(&["."], vec![wrong])).unwrap_err().to_string();
        assert_eq!(
            message,
            format!("the object 4 on the layer `shapes` cannot collide: {problem}")
        );
        let hero = sim.add_hero([8.0, 0.0]);
        sim.step(30);
        sim.assert_at(hero, [8.0, 9.0], 0.1);
    }
}
