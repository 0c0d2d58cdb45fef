//! A store that was saved by one build, and is restored by another.

use greenroom_entities::{Component, Entities, Entity};
use greenroom_state::{Schema, Snapshot};
use serde::{Deserialize, Serialize};

use crate::{Asleep, Health, Label, assert_says, capture, ids, registry, restore};

fn saved() -> (Snapshot, [Entity; 2]) {
    let mut world = Entities::new();
    let ids = [world.spawn(Health { hp: 7 }), world.spawn((Health { hp: 8 }, Asleep))];
    (capture(&world), ids)
}

/// `Health` under another type's name, with a renamed field, at the version `V`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Life<const V: u32> {
    hearts: u32,
}

impl<const V: u32> Component for Life<V> {
    fn schema() -> Schema {
        match V {
            2 => Schema::new("health", 2).step(1, |data| data.rename("hp", "hearts")),
            _ => Schema::new("health", V),
        }
    }
}

fn refusal(snapshot: &Snapshot, registry: &greenroom_entities::Registry) -> String {
    restore::<Entities>(snapshot, registry).unwrap_err().to_string()
}

#[test]
fn a_component_that_does_not_fit_is_refused_with_the_step_that_then_migrates_it() {
    let (snapshot, entities) = saved();
    assert_eq!(
        refusal(&snapshot, &registry!(Life<1>, Asleep)),
        r#"`health` does not fit its saved state: the data at `hp` would be dropped; migrate it with `Schema::new("health", 2).step(1, |data| data.rename("hp", "hearts"))`"#
    );
    assert_says(refusal(&snapshot, &registry!(Life<3>, Asleep)), &["it has no step from 1"]);

    let restored = restore::<Entities>(&snapshot, &registry!(Life<2>, Asleep)).unwrap();
    assert_eq!(restored.applied, ["health: 1->2"]);
    assert_eq!(entities.map(|it| restored.value.get::<Life<2>>(it).unwrap().hearts), [7, 8]);
    assert_says(refusal(&capture(&restored.value), &registry!(Health, Asleep)), &["is newer"]);
}

#[test]
fn a_component_that_nothing_claims_is_refused_until_it_is_called_removed() {
    let ((snapshot, [awake, asleep]), mut registry) = (saved(), registry!(Health, Label));
    let lines = [r#"Schema::new("asleep", 1)"#, r#".removed("asleep")"#];
    assert_says(refusal(&snapshot, &registry), &lines);

    registry.add_removed("asleep");
    let world: Entities = restore(&snapshot, &registry).unwrap().value;
    assert_eq!(ids(&world), [asleep, awake]);
    assert_eq!([awake, asleep].map(|it| world.get::<Health>(it).unwrap().hp), [7, 8]);
}

#[test]
fn a_field_that_serde_would_drop_unseen_is_refused() {
    #[derive(Serialize, Deserialize)]
    struct Stats {
        #[serde(default)]
        hearts: u32,
    }

    #[derive(Serialize, Deserialize)]
    struct Health {
        #[serde(flatten)]
        stats: Stats,
    }
    impl Component for Health {}

    assert_says(refusal(&saved().0, &registry!(Health, Asleep)), &[r#"rename("hp", "hearts")"#]);
}

#[test]
fn a_store_comes_through_the_steps_and_the_checks_of_the_state_around_it() {
    #[derive(Serialize)]
    struct Old {
        actors: Entities,
    }

    #[derive(Serialize, Deserialize)]
    struct Inner {
        world: Entities,
    }

    #[derive(Serialize, Deserialize)]
    struct New {
        #[serde(flatten)]
        inner: Inner,
    }

    let mut actors = Entities::new();
    let bat = actors.spawn(Health { hp: 7 });
    let snapshot = capture(&Old { actors });
    let schema = Schema::new("level", 2).step(1, |data| data.rename("actors", "world"));
    let read = || Ok(snapshot.read_verified::<New>("level", &schema)?.unwrap().value);
    let world = registry!(Life<2>).scope(read).unwrap().value.inner.world;
    assert_eq!(world.get(bat), Ok(&Life::<2> { hearts: 7 }));
}
