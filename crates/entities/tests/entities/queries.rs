use greenroom_entities::{Changes, Entities, Entity, EntityError};

use crate::{Asleep, Health, Label, assert_says, ids};

#[test]
fn a_query_gives_the_entities_that_have_its_components_and_pass_its_filters() {
    let mut world = Entities::new();
    let plain = world.spawn(Health { hp: 1 });
    let asleep = world.spawn((Health { hp: 2 }, Asleep));
    let named = world.spawn((Label("bat".into()), (Health { hp: 0 }, Health { hp: 3 })));
    world.spawn(Label("sign".into()));

    for (health, label) in world.query_mut::<(&mut Health, Option<&Label>)>().without::<Asleep>() {
        health.hp += if label.is_some() { 100 } else { 10 };
    }
    let hp = |entity| world.get::<Health>(entity).unwrap().hp;
    assert_eq!([plain, asleep, named].map(hp), [11, 2, 103]);
    assert!(world.query::<Entity>().with::<Health>().with::<Label>().eq([named]));
    assert_eq!(world.query::<Option<(&Health, &Label)>>().flatten().count(), 1);
    assert_eq!(world.query::<Option<&Asleep>>().count(), 4);
}

#[test]
fn one_entity_gives_several_components_or_says_what_it_lacks() {
    let mut world = Entities::new();
    let [_, bat] = [1, 2].map(|hp| world.spawn((Health { hp }, Label("bat".into()))));
    let (health, label) = world.fetch_mut::<(&mut Health, &mut Label)>(bat).unwrap();
    label.0 = health.hp.to_string();
    let fetched = world.fetch::<(Entity, &Label, Option<&Asleep>)>(bat);
    assert_eq!(fetched, Ok((bat, &Label("2".into()), None)));
    assert_says(world.get::<Asleep>(bat).unwrap_err(), &["entity 1v1 has no", "Asleep"]);
    assert_says(world.fetch::<(&Health, &Asleep)>(bat).unwrap_err(), &["1v1", "Asleep"]);
}

#[test]
fn a_stale_id_never_finds_the_entity_that_took_its_slot() {
    let mut world = Entities::new();
    let old = world.spawn(Health { hp: 1 });
    world.clear();
    let new = world.spawn(Health { hp: 2 });
    let child = world.spawn_child(new, ()).unwrap();
    assert_eq!(old.index(), new.index());

    let gone = Some(EntityError::Gone(old));
    assert_eq!(world.get::<Health>(old).err(), gone);
    assert_eq!(world.get_mut::<Health>(old).err(), gone);
    assert_eq!(world.fetch::<Entity>(old).err(), gone);
    assert_eq!(world.insert(old, Asleep).err(), gone);
    assert_eq!(world.spawn_child(old, ()).err(), gone);
    assert_eq!(world.world_position(old).err(), gone);
    assert_eq!((world.remove::<Health>(old), world.children(old).next()), (None, None));
    assert!(!world.despawn(old));
    assert_eq!(ids(&world), [child, new]);
    assert_eq!((Entity::from_bits(new.to_bits()), Entity::from_bits(0)), (Some(new), None));
}

#[test]
fn recorded_changes_are_made_in_order_and_pass_over_what_is_gone() {
    let mut world = Entities::new();
    let [dead, hurt] = [0, 1].map(|hp| world.spawn(Health { hp }));
    let mut changes = Changes::new();
    for (entity, health) in world.query::<(Entity, &Health)>() {
        changes.despawn(dead);
        changes.insert(entity, Asleep);
        changes.remove::<Health>(entity);
        changes.spawn_child(entity, Label(format!("child {}", health.hp)));
    }
    changes.spawn(Label("last".into()));
    world.apply(changes);

    assert_eq!(Vec::from_iter(world.query::<&Label>().map(|it| &*it.0)), ["child 1", "last"]);
    assert!(world.query::<Entity>().with::<Asleep>().without::<Health>().eq([hurt]));
}

#[test]
#[should_panic(expected = "Health` twice")]
fn a_query_that_would_borrow_a_component_twice_is_refused_even_if_nothing_matches() {
    _ = Entities::new().query_mut::<(&mut Health, Option<&Health>)>();
}
