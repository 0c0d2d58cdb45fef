use glam::{Vec2, ivec2, vec2};
use greenroom_physics::physics2d::{Collidable, Collider, Shape, Targets};

use crate::rig::Sim;

fn tile(x: i32, y: i32) -> Collidable {
    Collidable::Tile { layer: "ground".into(), cell: ivec2(x, y) }
}

#[test]
fn a_ray_finds_the_first_thing_that_it_may() {
    let mut sim = Sim::on(&[".".repeat(99) + "#"]);
    let own = sim.add([0.0, 8.0], Collider::circle(4.0));
    let mist = sim.add([30.0, 8.0], Collider::circle(4.0).sensor());
    let post = sim.add([60.0, 8.0], Collider::rect([8.0, 8.0]).layers(2));
    sim.step(1);
    let cast = |from: f32, targets| {
        let hit = sim.physics.cast_ray(vec2(from, 8.0), vec2(2000.0, 8.0), targets).unwrap()?;
        assert!(hit.normal == Vec2::NEG_X && (hit.distance - (hit.point.x - from)).abs() < 0.01);
        Some((hit.other, hit.point.x.round()))
    };
    assert_eq!(cast(-20.0, Targets::SOLID), Some((own.into(), -4.0)));
    assert_eq!(cast(-20.0, Targets::SOLID.except(own)), Some((post.into(), 56.0)));
    assert_eq!(cast(0.0, Targets::ALL), Some((mist.into(), 26.0)));
    assert_eq!(cast(0.0, Targets::SOLID.mask(1)), Some((tile(99, 0), 1584.0)));
    assert_eq!(cast(0.0, Targets::SOLID.mask(4)), None);
}

#[test]
fn a_shape_slides_along_the_floor_to_a_wall_and_passes_a_plank_from_below() {
    let (sim, shape) = (Sim::on(&["=...", "...#", "####"]), Shape::Rect(vec2(8.0, 8.0)));
    let cast = |from, to| sim.physics.cast_shape(&shape, from, to, Targets::SOLID).unwrap();
    let wall = cast(vec2(8.0, 28.0), vec2(100.0, 28.0)).unwrap();
    assert_eq!((wall.other, wall.distance.round()), (tile(3, 1), 36.0));
    assert_eq!(cast(vec2(8.0, 28.0), vec2(8.0, -30.0)), None);
    assert_eq!(cast(vec2(8.0, -30.0), vec2(8.0, 28.0)).map(|hit| hit.other), Some(tile(0, 0)));
    assert_eq!(cast(vec2(8.0, 28.0), vec2(8.0, 28.0)), None);
}

#[test]
fn overlaps_list_entities_and_then_tiles() {
    let mut sim = Sim::on(&["##/"]);
    let ball = sim.add([16.0, -4.0], Collider::circle(4.0));
    sim.step(1);
    let found = sim.physics.overlapping(&Shape::Circle(5.0), vec2(16.0, 0.0), Targets::SOLID);
    assert_eq!(found.unwrap(), [ball.into(), tile(0, 0), tile(1, 0)]);
    assert_eq!(sim.physics.at_point(vec2(44.0, 12.0), Targets::SOLID).unwrap(), [tile(2, 0)]);
    assert_eq!(sim.physics.at_point(vec2(36.0, 4.0), Targets::SOLID).unwrap(), []);
}

#[test]
fn a_cast_does_not_hit_the_seams_between_tiles() {
    let sim = Sim::on(&["......#", "###..##"]);
    let (sunk, way) = (vec2(8.0, 12.1), vec2(200.0, 0.0));
    let shape = sim.physics.cast_shape(
        &Shape::Rect(vec2(8.0, 8.0)),
        sunk,
        sunk + way / 6.0,
        Targets::SOLID,
    );
    assert_eq!(shape.unwrap(), None);
    let ray = sim.physics.cast_ray(vec2(8.0, 24.0), vec2(8.0, 24.0) + way, Targets::SOLID);
    assert_eq!(ray.unwrap().map(|hit| hit.other), Some(tile(5, 1)));
}
