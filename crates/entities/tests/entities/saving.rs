use std::{
    collections::{BTreeMap, HashMap},
    fmt::Debug,
};

use glam::Vec2;
use greenroom_entities::{Component, Entities, Entity, Transform};
use greenroom_state::{Schema, Snapshot, Value};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{Asleep, Health, Label, SCHEMA, assert_says, capture, ids, registry, restore, usual};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Any<T>(T);

impl<T: Serialize + DeserializeOwned + 'static> Component for Any<T> {
    fn schema() -> Schema {
        Schema::new("any", 1)
    }
}

/// Checks that the values come back, and that each is shown as it would be on its own.
#[track_caller]
fn check<T>(values: impl IntoIterator<Item = T>)
where
    T: Debug + PartialEq + Serialize + DeserializeOwned + 'static,
{
    let mut world = Entities::new();
    values.into_iter().for_each(|value| _ = world.spawn(Any(value)));
    let snapshot = capture(&world);
    let copy: Entities = restore(&snapshot, &registry!(Any<T>)).unwrap().value;
    assert!(copy.query::<&Any<T>>().eq(world.query::<&Any<T>>()));
    assert_eq!(capture(&copy), snapshot);

    let row = |(id, value): (Entity, &Any<T>)| {
        (
            Value::Text(id.to_string()),
            Value::Struct(vec![("any".into(), Value::of(value).unwrap())]),
        )
    };
    let rows = world.query::<(Entity, &Any<T>)>().map(row).collect();
    assert_eq!(snapshot.value("level").unwrap(), Some(Value::Map(rows)));
}

#[test]
fn components_of_every_shape_come_back() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Empty {}

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Sparse {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        one: Option<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        other: Option<u8>,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Mood {
        Idle,
        Chasing(Entity),
        Fleeing { from: Vec2 },
        Pacing(i8, i128),
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Left((u8, u8), u8),
        Right(u8, (u8, u8)),
    }

    let entity = Entities::new().spawn(());
    check([(), ()]);
    check([Empty {}, Empty {}]);
    check([
        (Empty {}, 'a', [Transform::IDENTITY; 2]),
        (Empty {}, 'b', [Transform::at(Vec2::X); 2]),
    ]);
    check([
        Mood::Idle,
        Mood::Chasing(entity),
        Mood::Fleeing { from: Vec2::Y },
        Mood::Pacing(-1, -9),
    ]);
    check([Sparse { one: Some(1), other: None }, Sparse { one: None, other: Some(2) }]);
    check([Sparse { one: Some(1), other: Some(2) }, Sparse::default()]);
    check([Loose::Left((1, 2), 3), Loose::Right(1, (2, 3))]);
    check([[[1_u8; 20]; 20], [[2; 20]; 20]]);
    check([(Some(None::<u8>), vec![Health { hp: 1 }]), (None, vec![])]);
    check([BTreeMap::from([(entity, 1.5)]), BTreeMap::new()]);
    let moods =
        || HashMap::from([(1, Mood::Idle), (2, Mood::Pacing(0, 0)), (3, Mood::Chasing(entity))]);
    let mut world = Entities::new();
    world.spawn(Any((Health { hp: 1 }, moods())));
    for _ in 0..8 {
        let copy: Entities =
            restore(&capture(&world), &registry!(Any<(Health, HashMap<i32, Mood>)>)).unwrap().value;
        assert_eq!(capture(&copy), capture(&world));
        assert_eq!(copy.get::<Any<(Health, HashMap<i32, Mood>)>>(entity).unwrap().0.1, moods());
    }
}

#[test]
fn long_columns_and_long_rows_come_back() {
    check((-2000..2000).map(|number| (number as f32, number, number % 3 == 0)));
    check((0..3).map(|number| [[number as f32; 32]; 32]));
    check((0..3).map(|number| [number; 30]));
    check((0..3).map(|number| [number; 31]));
}

#[test]
fn equal_stores_give_equal_bytes_whichever_component_came_first() {
    let (health, label) = (Health { hp: 1 }, || Label("bat".into()));
    let (mut one, mut other) = (Entities::new(), Entities::new());
    one.spawn((health, label()));
    one.spawn(Asleep);

    let [first, second] = [(); 2].map(|()| other.spawn(()));
    other.insert(second, (Transform::IDENTITY, Asleep)).unwrap();
    other.remove::<Transform>(second);
    other.insert(first, label()).unwrap();
    other.insert(first, health).unwrap();
    assert_eq!((ids(&one), capture(&one)), (ids(&other), capture(&other)));
}

#[derive(Default, Serialize, Deserialize)]
struct Level {
    world: Entities,
}

#[test]
fn people_see_entities_by_their_components_and_where_two_stores_differ() {
    let mut level = Level::default();
    let bat = level.world.spawn((Health { hp: 3 }, Asleep));
    level.world.spawn_child(bat, Transform::at([1.0, 2.0])).unwrap();
    let before = capture(&level);
    let transform = json!({ "position": [1.0, 2.0], "rotation": 0.0, "scale": [1.0, 1.0] });
    assert_eq!(
        serde_json::to_value(before.value("level").unwrap()).unwrap()["world"],
        json!({
            "0v1": { "asleep": null, "health": { "hp": 3 } },
            "1v1": { "transform": transform, "@parent": "0v1" },
        })
    );

    let spark = level.world.spawn(());
    level.world.despawn(spark);
    assert_eq!(before.difference(&capture(&level)).unwrap().path, "world");
    level.world.get_mut::<Health>(bat).unwrap().hp = 2;
    assert_eq!(before.difference(&capture(&level)).unwrap().path, "world[0v1].health.hp");
}

#[test]
fn a_capture_refuses_a_component_that_is_not_registered_even_after_it_has_gone() {
    let mut world = Entities::new();
    world.spawn((Transform::IDENTITY, Any(Health { hp: 1 })));
    world.clear();
    let write = || Ok(Snapshot::default().write("level", &SCHEMA, &world)?);
    assert_says(usual().scope(write).unwrap_err(), &["add `.component::<Any<Health>>()`"]);
}

#[test]
fn two_types_cannot_share_a_name() {
    let mut registry = registry!(Any<u8>, Any<u8>);
    assert_says(registry.add::<Any<i8>>().unwrap_err(), &["Any<u8>", "Any<i8>", "named `any`"]);
}

#[test]
fn a_store_goes_through_json_and_may_hold_a_few_levels_of_others() {
    let nested = |levels| {
        (1..levels).fold(Entities::new(), |inner, _| {
            let mut outer = Entities::new();
            outer.spawn(Any(inner));
            outer
        })
    };
    let json = serde_json::to_string(&nested(4)).unwrap();
    let read = || Ok(serde_json::from_str::<Entities>(&json).unwrap());
    assert_eq!(capture(&registry!(Any<Entities>).scope(read).unwrap().value), capture(&nested(4)));
    assert_says(serde_json::to_string(&nested(5)).unwrap_err(), &["nested more than 4 deep"]);
}

/// Players keep their saves, so these bytes must always be read.
#[test]
fn the_first_format_is_read() {
    let mut world = Entities::new();
    let [bat, spark] = [300, 0].map(|hp| world.spawn((Health { hp }, Transform::at([1.0, 2.0]))));
    let sign = world.spawn_child(bat, (Label("Beware".into()), Asleep)).unwrap();
    world.despawn(spark);

    let stored = Snapshot::from_bytes(include_bytes!("format-1.snapshot")).unwrap();
    let copy: Entities = restore(&stored, &usual()).unwrap().value;
    assert_eq!(copy.parent(sign), Some(bat));
    assert_eq!(capture(&copy), capture(&world));
}
