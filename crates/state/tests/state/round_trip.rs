use std::collections::{BTreeMap, HashMap, HashSet};

use greenroom_state::{Schema, Snapshot, StateError, Value};
use indexmap::IndexMap;
use proptest::{collection::vec, prelude::*, strategy::ValueTree, test_runner::TestRunner};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{V1, capture, restore, sample, seeded};

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn capture_then_restore_is_the_identity(world in sample::world()) {
        prop_assert_eq!(&restore::<sample::World>(&world, &V1)?, &world);
        let through_a_tree = Schema::new("game", 2).step(1, |_| Ok(()));
        prop_assert_eq!(&restore::<sample::World>(&world, &through_a_tree)?, &world);
        prop_assert!(serde_json::to_value(capture(&world).value("it")?).is_ok());
    }

    #[test]
    fn floats_keep_their_bits(short: u32, long: u64) {
        let nan = short | 0x7f80_0000;
        let floats = (f32::from_bits(short), f32::from_bits(nan), f64::from_bits(long));
        let (a, b, c): (f32, f32, f64) = restore(&floats, &V1)?;
        prop_assert_eq!((a.to_bits(), b.to_bits(), c.to_bits()), (short, nan, long));
    }

    #[test]
    fn equal_states_give_equal_bytes(shapes in vec(sample::shape(), 0..8)) {
        // Each table gets its own random hasher, and so its own order.
        let state = || {
            let set = || shapes.iter().collect::<HashSet<_>>();
            shapes.iter().map(|shape| (shape, set())).collect::<HashMap<_, _>>()
        };
        prop_assert_eq!(capture(&state()), capture(&state()));
    }
}

#[test]
fn maps_with_an_order_of_their_own_keep_it() {
    let queue = IndexMap::from([(9_u8, 'a'), (2, 'b'), (5, 'c')]);
    let restored: IndexMap<u8, char> = restore(&queue, &V1).unwrap();
    assert!(restored.iter().eq(&queue));

    let sorted = BTreeMap::from([("ant", 1), ("be", 2)]);
    let tree = capture(&sorted).value("it").unwrap().unwrap();
    assert_eq!(tree.to_string(), r#"{"ant": 1, "be": 2}"#);
}

#[test]
fn a_dump_is_json_whatever_the_state_holds() {
    let state = (
        BTreeMap::from([((1, 2), f32::NAN), ((3, 4), 0.1)]),
        BTreeMap::from([(7, Ok::<_, ()>(f64::NEG_INFINITY))]),
        (u128::MAX, i128::MIN, 5_u128, None::<u8>),
    );
    let dump = serde_json::to_value(capture(&state).value("it").unwrap()).unwrap();
    let integers = json!([u128::MAX.to_string(), i128::MIN.to_string(), 5, null]);
    assert_eq!(dump, json!([{"[1, 2]": "NaN", "[3, 4]": 0.1}, {"7": {"Ok": "-inf"}}, integers]));
}

#[test]
fn a_warm_capture_allocates_nothing() {
    let world = sample::world().new_tree(&mut TestRunner::deterministic()).unwrap().current();
    let mut snapshot = Snapshot::default();
    let mut capture = || {
        snapshot.clear();
        snapshot.write("world", &V1, &world).unwrap();
        snapshot.write("formatted", &V1, &format_args!("{:>200}", 1.5)).unwrap();
    };
    capture();
    assert_eq!(allocation_counter::measure(capture).count_total, 0);
    let formatted = snapshot.read::<String>("formatted", &V1).unwrap().unwrap().value;
    assert_eq!(formatted, format!("{:>200}", 1.5));
}

#[test]
fn field_names_are_stored_once() {
    #[derive(Clone, Serialize)]
    struct Particle {
        a_very_long_field_name: f32,
    }
    let particles = vec![Particle { a_very_long_field_name: 1.0 }; 1000];
    assert!(capture(&particles).as_bytes().len() < 8100);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Chain(Option<Box<Chain>>);

fn chain(links: usize) -> Chain {
    (0..links).fold(Chain(None), |next, _| Chain(Some(next.into())))
}

#[test]
fn what_can_be_written_can_be_read_however_deep() {
    assert_eq!(restore(&chain(256), &V1), Ok(chain(256)));
    assert!(capture(&chain(256)).value("it").is_ok());
}

#[test]
fn a_failed_write_leaves_the_snapshot_as_it_was() {
    struct Panics;
    impl Serialize for Panics {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            panic!("on purpose")
        }
    }

    let mut snapshot = capture(&1);
    assert!(matches!(snapshot.write("deep", &V1, &chain(257)), Err(StateError::Capture { .. })));
    assert!(matches!(snapshot.write("it", &V1, &2), Err(StateError::DuplicateSection { .. })));
    let write = || snapshot.write("panic", &V1, &HashMap::from([(1, Panics)]));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(write)).is_err());
    assert_eq!(snapshot, capture(&1));

    let mut untroubled = capture(&1);
    for snapshot in [&mut snapshot, &mut untroubled] {
        snapshot.write("next", &V1, "text").unwrap();
    }
    assert_eq!(snapshot, untroubled);
}

#[test]
fn sections_are_found_by_key() {
    let mut snapshot = capture(&1);
    snapshot.write("a", &V1, &2).unwrap();
    let mut copy = snapshot.clone();
    assert!(copy.keys().eq(["it", "a"]));
    assert_eq!(copy.read::<u8>("a", &V1).unwrap().unwrap().value, 2);
    assert_eq!(copy.read::<u8>("b", &V1), Ok(None));
    assert_eq!(copy.checksum("it"), capture(&1).checksum("it"));
    assert_ne!(copy.checksum("it"), capture(&2).checksum("it"));
    copy.clear();
    assert_eq!(Snapshot::from_bytes(copy.as_bytes()), Ok(Snapshot::default()));
}

#[test]
fn a_value_may_have_thousands_of_names() {
    let fields = (0..3000).map(|index| (format!("field_{index}"), Value::Unsigned(index)));
    let tree = Value::List(vec![Value::Struct(fields.collect()); 2]);
    assert_eq!(tree.to::<serde_json::Value>(), Ok(json!(tree)));
}

#[test]
fn a_merged_snapshot_has_the_newer_of_each_section_and_says_where_it_differs() {
    let snapshot = |sections: &[(&str, Vec<Option<f32>>)]| {
        let mut snapshot = Snapshot::default();
        sections.iter().for_each(|(key, value)| snapshot.write(key, &V1, value).unwrap());
        snapshot
    };
    let (nan, one, two) = (Some(f32::NAN), Some(1.0), Some(2.0));
    let older = snapshot(&[("a", vec![one]), ("b", vec![nan, one])]);
    let merged = older.merged(&snapshot(&[("c", vec![]), ("b", vec![nan, two])])).unwrap();
    assert_eq!(merged, snapshot(&[("a", vec![one]), ("b", vec![nan, two]), ("c", vec![])]));
    assert_eq!(older.difference(&merged).unwrap().to_string(), "`b` at `[1]`");
    assert_eq!(merged.difference(&merged.clone()), None);
}
