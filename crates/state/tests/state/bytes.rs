use std::collections::BTreeMap;

use greenroom_state::{Snapshot, StateError};
use proptest::{collection::vec, prelude::*, sample::Index};
use serde::Serialize;

use crate::{V1, capture, sample, seeded};

/// Where the first section's content begins, after its length and checksum.
const CONTENT: usize = 20;

/// Makes the lengths and the checksum of a one-section snapshot right again.
fn reseal(mut bytes: Vec<u8>) -> Vec<u8> {
    let length = bytes.len() as u32;
    let fields = [length, length - CONTENT as u32, crc32fast::hash(&bytes[CONTENT..])];
    bytes[8..CONTENT].copy_from_slice(fields.map(u32::to_le_bytes).as_flattened());
    bytes
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_changed_byte_is_always_noticed(world in sample::world(), at: Index, flip in 1_u8..) {
        let mut bytes = capture(&world).as_bytes().to_vec();
        *at.get_mut(&mut bytes) ^= flip;
        prop_assert!(Snapshot::from_bytes(bytes).is_err());
    }

    #[test]
    fn mutated_bytes_with_a_right_checksum_never_panic(
        world in sample::world(),
        edits in vec((any::<Index>(), prop_oneof![0_u8..20, any::<u8>()]), 1..4),
    ) {
        let mut bytes = capture(&world).as_bytes().to_vec();
        for (at, byte) in edits {
            *at.get_mut(&mut bytes[CONTENT..]) = byte;
        }
        if let Ok(snapshot) = Snapshot::from_bytes(reseal(bytes)) {
            let typed = snapshot.read_verified::<sample::World>("it", &V1);
            match snapshot.value("it") {
                Ok(tree) => prop_assert!(serde_json::to_string(&tree).is_ok()),
                Err(_) => prop_assert!(typed.is_err()),
            }
        }
    }
}

#[test]
fn every_truncation_is_called_one() {
    let mut snapshot = capture(&"first");
    snapshot.write("second", &V1, &2).unwrap();
    for length in 0..snapshot.as_bytes().len() {
        let result = Snapshot::from_bytes(&snapshot.as_bytes()[..length]);
        assert!(matches!(result, Err(StateError::Truncated { .. })), "{length}: {result:?}");
    }
}

#[test]
fn foreign_and_newer_bytes_say_so() {
    assert_eq!(Snapshot::from_bytes("{}"), Err(StateError::NotASnapshot));
    let mut bytes = capture(&1).as_bytes().to_vec();
    bytes[4] = 2;
    let newer = StateError::NewerFormat { found: 2, supported: 1 };
    assert_eq!(Snapshot::from_bytes(bytes), Err(newer));
}

#[test]
fn endless_nesting_and_huge_lengths_are_damage() {
    let endless_lists = vec![13; 100_000];
    let huge_text = [&[9][..], &[0xff; 8], &[0x7f]].concat();
    let endless_number = [&[4][..], &[0xff; 40]].concat();
    for value in [endless_lists, huge_text, endless_number] {
        let unit = capture(&());
        let before_body = &unit.as_bytes()[..unit.as_bytes().len() - 5];
        let bytes = [before_body, &(value.len() as u32).to_le_bytes(), &value].concat();
        let snapshot = Snapshot::from_bytes(reseal(bytes)).unwrap();
        assert!(matches!(snapshot.value("it"), Err(StateError::Damaged { .. })));
        let typed = snapshot.read::<serde_json::Value>("it", &V1);
        assert!(matches!(typed, Err(StateError::Damaged { .. })));
    }
}

/// Saves outlive builds, so a change to these bytes needs a new format number.
#[test]
fn format_1_stays_as_it_is() {
    #[derive(Serialize)]
    enum Kind {
        A,
        B { x: f32 },
    }
    let map = BTreeMap::from([("k", Some(-300)), ("n", None)]);
    let state = (Kind::A, Kind::B { x: 1.0 }, map, 5, 300, 2.0, 'c', c"b", true, false, ());
    let expected: &[&[u8]] = &[
        b"\x02it\x04game\x01\0\0\0\x33\0\0\0",
        b"\x0d\x10\x01\x11\x02\x0f\x03\x06\0\0\x80\x3f\0",
        b"\x0e\x09\x01k\x0c\x05\xab\x02\x09\x01n\x0b\0",
        b"\x85\x04\xac\x02\x07\0\0\0\0\0\0\0\x40\x08c\0\0\0\x0a\x01b\x03\x02\x01\0",
        b"\x01A\x01B\x01x",
    ];
    let expected = [b"GRST\x01\0\0\0", &[0; 12][..], &expected.concat()].concat();
    assert_eq!(capture(&state).as_bytes(), reseal(expected));
}
