//! A section's checksum stops accidents, so these snapshots are made with a checksum that fits.

use greenroom_entities::{Entities, Entity, Transform};
use greenroom_state::{RowId, Snapshot, TableWriter, Value};
use serde::{Serialize, Serializer};

use crate::{Asleep, Health, Label, assert_says, capture, ids, restore, usual};

fn snapshot_of(bytes: &[u8]) -> Snapshot {
    struct Bytes<'a>(&'a [u8]);

    impl Serialize for Bytes<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(self.0)
        }
    }
    capture(&Bytes(bytes))
}

#[test]
fn any_changed_byte_gives_an_error_or_a_store_that_works() {
    let mut world = Entities::new();
    let [bat, _, gone] = [1, 2, 3].map(|hp| world.spawn((Health { hp }, Transform::IDENTITY)));
    let wing = world.spawn_child(bat, (Label("wing".into()), Asleep)).unwrap();
    world.spawn_child(wing, ()).unwrap();
    world.despawn(gone);
    let Ok(Value::Bytes(bytes)) = Value::of(&world) else { panic!("a store is bytes") };

    let mut refused = 0;
    for at in 0..bytes.len() {
        assert!(restore::<Entities>(&snapshot_of(&bytes[..at]), &usual()).is_err(), "cut at {at}");
        for byte in [0, 1, 2, 3, 4, 13, 15, 0x7f, 0x80, 0xff] {
            let snapshot = snapshot_of(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
            snapshot.value("level").unwrap();
            match restore::<Entities>(&snapshot, &usual()) {
                Ok(restored) => exercise(restored.value),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > bytes.len());
}

fn exercise(mut world: Entities) {
    let spawned = [(); 3].map(|()| world.spawn(Asleep));
    assert_eq!(world.query::<Entity>().count(), world.len());
    for entity in ids(&world) {
        world.world_transform(entity).unwrap();
        world.insert(entity, Health { hp: 0 }).unwrap();
    }
    world.clear();
    assert!(world.is_empty() && !spawned.iter().any(|&it| world.contains(it)));
}

#[test]
fn ids_and_parents_that_make_no_sense_are_refused() {
    let id = |index| RowId { index, generation: 1 };
    let refusal = |rows: &[u32], spare: &[u32], links: &[[u32; 2]]| {
        let mut writer = TableWriter::default();
        writer.begin(spare.iter().copied().map(id), links.iter().map(|link| link.map(id)));
        writer.table(rows.iter().copied().map(id));
        restore::<Entities>(&snapshot_of(writer.finish()), &usual()).unwrap_err()
    };
    assert_says(refusal(&[0, 0], &[], &[]), &["damaged", "repeat"]);
    assert_says(refusal(&[0], &[0], &[]), &["damaged", "repeat"]);
    assert_says(refusal(&[u32::MAX], &[], &[]), &["damaged", "gap"]);
    assert_says(refusal(&[0], &[1], &[[1, 0]]), &["damaged", "does not exist"]);
    assert_says(refusal(&[0], &[], &[[0, 0]]), &["damaged", "own ancestor"]);
    assert_says(refusal(&[0, 1, 2], &[], &[[0, 1], [1, 0], [1, 2]]), &["damaged", "own ancestor"]);
}
