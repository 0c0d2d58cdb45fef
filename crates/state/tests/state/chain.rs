use std::error::Error;

use greenroom_state::{Schema, StateError, Step, Value};
use proptest::prelude::*;

use crate::{V1, capture, restore, seeded};

/// Each step leaves its number, so the result shows which ran and in what order.
fn leave<const FROM: u32>(data: &mut Value) -> Result<(), greenroom_state::StepError> {
    data.convert("", |trail: Vec<u32>| [trail, vec![FROM]].concat())
}

const STEPS: [Step; 6] = [leave::<0>, leave::<1>, leave::<2>, leave::<3>, leave::<4>, leave::<5>];

fn schema(version: u32, order: &[u32]) -> Schema {
    let steps = order.iter().filter(|&&from| from < version);
    steps.fold(Schema::new("game", version), |it, &from| it.step(from, STEPS[from as usize]))
}

fn any_order() -> impl Strategy<Value = Vec<u32>> {
    Just((0..6).collect::<Vec<_>>()).prop_shuffle()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_to_c_is_a_to_b_then_b_to_c(mut versions in [0..7_u32, 0..7, 0..7], order in any_order()) {
        versions.sort_unstable();
        let [a, b, c] = versions;
        let direct = schema(c, &order).upgrade(a, Value::List(Vec::new()))?;
        let first = schema(b, &order).upgrade(a, Value::List(Vec::new()))?;
        let second = schema(c, &order).upgrade(b, first.value)?;
        prop_assert_eq!(&direct.value, &second.value);
        prop_assert_eq!(&direct.applied, &[first.applied, second.applied].concat());

        let between: Vec<_> = (a..c).collect();
        let labels: Vec<_> = between.iter().map(|from| format!("{from}->{}", from + 1)).collect();
        prop_assert_eq!(direct.applied, labels);
        prop_assert_eq!(direct.value.to::<Vec<u32>>()?, between);
    }

    #[test]
    fn exactly_gaps_and_downgrades_fail(saved in 0..7_u32, version in 0..7_u32, gap in 0..6_u32) {
        let order: Vec<_> = (0..6).filter(|&from| from != gap).collect();
        let error = schema(version, &order).upgrade(saved, Value::List(Vec::new())).err();
        let name = "game";
        let expected = if saved > version {
            Some(StateError::Downgrade { name, saved, version })
        } else {
            let missing = StateError::MissingStep { name, saved, version, from: gap };
            (saved..version).contains(&gap).then_some(missing)
        };
        prop_assert_eq!(error, expected);
    }
}

#[test]
fn a_step_that_is_repeated_or_could_never_run_is_refused() {
    let name = "game";
    assert_eq!(schema(3, &[1, 2, 1]).validate(), Err(StateError::DuplicateStep { name, from: 1 }));
    let unbumped = StateError::StepPastVersion { name, from: 1, version: 1 };
    assert_eq!(restore::<u8>(&1, &V1.step(1, STEPS[1])), Err(unbumped));
}

#[test]
fn data_of_another_schema_is_refused() {
    let error = restore::<u8>(&1, &Schema::new("menu", 4)).unwrap_err();
    assert_eq!(error.to_string(), "`it` holds `game` version 1, not `menu` version 4");
}

#[test]
fn a_failed_step_says_why_and_harms_nothing() {
    let snapshot = capture(&[0_u32; 0]);
    let failing = schema(3, &[1]).step(2, |_| Err("no such level".into()));
    let error = snapshot.read::<Vec<u32>>("it", &failing).unwrap_err();
    assert_eq!(error.to_string(), "the migration of `game` from version 2 to 3 failed");
    assert_eq!(error.source().unwrap().to_string(), "no such level");

    let restored = snapshot.read::<Vec<u32>>("it", &schema(3, &[1, 2])).unwrap().unwrap();
    assert_eq!(restored.value, [1, 2]);
    assert_eq!(restored.applied, ["1->2", "2->3"]);
}
