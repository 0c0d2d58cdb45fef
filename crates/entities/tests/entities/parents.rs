use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use greenroom_entities::{Entities, EntityError, Transform};

use crate::{capture, ids, restore, usual};

#[test]
fn a_child_moves_turns_and_stretches_with_its_ancestors_and_is_detached_where_it_is() {
    let mut world = Entities::new();
    let turned = Transform::at([100.0, 0.0]).with_rotation(FRAC_PI_2).with_scale([2.0, 2.0]);
    let hero = world.spawn(turned);
    let arm = world.spawn_child(hero, Transform::at([3.0, 0.0])).unwrap();
    let hand = world.spawn_child(arm, ()).unwrap();
    let sword = world.spawn_child(hand, Transform::at([2.0, 0.0])).unwrap();
    assert!(world.world_position(sword).unwrap().abs_diff_eq(vec2(100.0, 10.0), 1e-4));

    world.detach(sword).unwrap();
    world.despawn(hero);
    assert_eq!(ids(&world), [sword]);
    let dropped = world.get::<Transform>(sword).unwrap();
    assert!(dropped.position.abs_diff_eq(vec2(100.0, 10.0), 1e-4));
    assert!(dropped.scale.abs_diff_eq(Vec2::splat(2.0), 1e-4));
    assert!((dropped.rotation - FRAC_PI_2).abs() < 1e-4);
}

#[test]
fn a_very_long_chain_refuses_a_cycle_and_is_restored_and_despawned() {
    let mut world = Entities::new();
    let root = world.spawn(Transform::at(Vec2::X));
    let last = (1..50_000).fold(root, |parent, _| {
        let child = world.spawn(Transform::at(Vec2::X));
        world.set_parent(child, parent).map(|()| child).unwrap()
    });
    assert_eq!(world.set_parent(root, last), Err(EntityError::Cycle { child: root, parent: last }));

    let mut world: Entities = restore(&capture(&world), &usual()).unwrap().value;
    assert_eq!(world.world_position(last), Ok(vec2(50_000.0, 0.0)));
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn a_detached_group_stays_in_place_and_a_flipped_child_keeps_its_numbers() {
    let mut world = Entities::new();
    let ship = world.spawn(Transform::at([100.0, 0.0]));
    let group = world.spawn_child(ship, ()).unwrap();
    let flipped = Transform::at([1.0, 1.0]).with_scale([1.0, -1.0]);
    let flag = world.spawn_child(group, flipped).unwrap();
    world.detach(group).and_then(|()| world.detach(flag)).unwrap();
    assert_eq!(world.get(flag), Ok(&Transform { position: vec2(101.0, 1.0), ..flipped }));
}
