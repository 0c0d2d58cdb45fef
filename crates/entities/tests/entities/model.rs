//! Random changes, compared with a plain map and with a store that is restored at random moments.

use std::{collections::BTreeMap, iter};

use greenroom_entities::{Entities, Entity, EntityError};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::{Asleep, Health, Label, capture, ids, restore, usual};

#[derive(Clone, Default, Debug, PartialEq)]
struct Expected {
    health: Option<Health>,
    label: Option<Label>,
    is_asleep: bool,
    parent: Option<Entity>,
}

type Model = BTreeMap<Entity, Expected>;

fn descends_from(model: &Model, entity: Entity, ancestor: Entity) -> bool {
    iter::successors(Some(entity), |it| model[it].parent).any(|it| it == ancestor)
}

/// Makes one change to both stores and to the model. `one` and `other` may be stale.
fn change(worlds: &mut [Entities; 2], model: &mut Model, kind: u8, [one, other]: [Entity; 2]) {
    let (health, label) = (Health { hp: other.index() }, Label(other.to_string()));
    let (exists, mut ignored) = (model.contains_key(&one), Expected::default());
    let linked = match () {
        _ if !exists => Err(EntityError::Gone(one)),
        _ if !model.contains_key(&other) => Err(EntityError::Gone(other)),
        _ if descends_from(model, other, one) => {
            Err(EntityError::Cycle { child: one, parent: other })
        }
        _ => Ok(()),
    };
    let expected = model.get_mut(&one).unwrap_or(&mut ignored);
    let worlds = worlds.iter_mut();
    match kind {
        0 => {
            worlds
                .for_each(|it| assert_eq!(it.insert(one, (health, label.clone())).is_ok(), exists));
            (expected.health, expected.label) = (Some(health), Some(label));
        }
        1 => {
            worlds.for_each(|it| assert_eq!(it.insert(one, Asleep).is_ok(), exists));
            expected.is_asleep = true;
        }
        2 => {
            let had = expected.health.take();
            worlds.for_each(|it| assert_eq!(it.remove(one), had));
        }
        3 => {
            let had = expected.label.take();
            worlds.for_each(|it| assert_eq!(it.remove(one), had));
        }
        4 | 5 => {
            worlds.for_each(|it| assert_eq!(it.set_parent(one, other), linked));
            expected.parent = linked.map_or(expected.parent, |()| Some(other));
        }
        6 => {
            worlds.for_each(|it| assert_eq!(it.detach(one).is_ok(), exists));
            expected.parent = None;
        }
        _ => {
            worlds.for_each(|it| assert_eq!(it.despawn(one), exists));
            let before = model.clone();
            model.retain(|&entity, _| !descends_from(&before, entity, one));
        }
    }
}

fn read(world: &Entities) -> Model {
    let rows = world.query::<(Entity, Option<&Health>, Option<&Label>)>();
    let row = |(id, health, label): (Entity, Option<&Health>, Option<&Label>)| {
        assert_eq!((world.get(id).ok(), world.get(id).ok()), (health, label));
        assert!(world.children(id).all(|child| world.parent(child) == Some(id)));
        let (is_asleep, parent) = (world.has::<Asleep>(id), world.parent(id));
        (id, Expected { health: health.copied(), label: label.cloned(), is_asleep, parent })
    };
    rows.map(row).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_store_follows_its_model_and_a_restore_changes_nothing(
        steps in prop::collection::vec((0..12_u8, any::<[usize; 2]>()), 0..120),
    ) {
        let (mut worlds, mut model) = ([Entities::new(), Entities::new()], Model::new());
        let mut ever = Vec::new();
        for (kind, picks) in steps {
            match kind {
                _ if kind >= 9 || ever.is_empty() => {
                    let health = (kind > 9).then_some(Health { hp: 1 });
                    let [id, same] = worlds.each_mut().map(|world| match health {
                        Some(health) => world.spawn(health),
                        None => world.spawn(()),
                    });
                    prop_assert_eq!(id, same);
                    prop_assert!(!ever.contains(&id));
                    ever.push(id);
                    model.insert(id, Expected { health, ..Expected::default() });
                }
                8 => worlds[1] = restore(&capture(&worlds[1]), &usual()).unwrap().value,
                _ => change(&mut worlds, &mut model, kind, picks.map(|it| ever[it % ever.len()])),
            }
            prop_assert_eq!(&read(&worlds[1]), &model);
            prop_assert_eq!(worlds[1].len(), model.len());
            prop_assert_eq!(ids(&worlds[0]), ids(&worlds[1]));
            prop_assert_eq!(capture(&worlds[0]), capture(&worlds[1]));
        }
    }
}
