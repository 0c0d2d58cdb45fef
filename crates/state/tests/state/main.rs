//! Snapshots and migrations, through the public API.

mod along;
mod bytes;
mod chain;
mod changes;
mod round_trip;
mod sample;
mod steps;
mod walk;

use greenroom_state::{Schema, Snapshot, StateError};
use proptest::test_runner::{Config, RngSeed};
use serde::{Serialize, de::DeserializeOwned};

const V1: Schema = Schema::new("game", 1);

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

fn capture<T: Serialize>(value: &T) -> Snapshot {
    let mut snapshot = Snapshot::default();
    snapshot.write("it", &V1, value).expect("the value can be captured");
    snapshot
}

/// Captures `old` at version 1, and restores it through its bytes.
fn restore<New>(old: &impl Serialize, schema: &Schema) -> Result<New, StateError>
where
    New: Serialize + DeserializeOwned,
{
    let snapshot = Snapshot::from_bytes(capture(old).as_bytes())?;
    Ok(snapshot.read_verified("it", schema)?.expect("it was written").value)
}
