//! The store, through its public API.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod changes_of_code;
mod damage;
mod maps;
mod model;
mod parents;
mod queries;
mod saving;

use greenroom_entities::{Component, Entities, Entity, Registry};
use greenroom_state::{Restored, Schema, Snapshot};
use miette::Result;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    hp: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Label(String);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Asleep;

impl Component for Health {}
impl Component for Label {}
impl Component for Asleep {}

const SCHEMA: Schema = Schema::new("level", 1);

macro_rules! registry {
    ($($type:ty),*) => {{
        let mut registry = greenroom_entities::Registry::default();
        $(registry.add::<$type>().unwrap();)*
        registry
    }};
}
use registry;

fn usual() -> Registry {
    registry!(Health, Label, Asleep)
}

fn capture(state: &impl Serialize) -> Snapshot {
    let mut snapshot = Snapshot::default();
    snapshot.write("level", &SCHEMA, state).unwrap();
    snapshot
}

fn restore<T>(snapshot: &Snapshot, registry: &Registry) -> Result<Restored<T>>
where
    T: Serialize + DeserializeOwned,
{
    registry.scope(|| Ok(snapshot.read_verified("level", &SCHEMA)?.unwrap().value))
}

fn ids(world: &Entities) -> Vec<Entity> {
    world.query::<Entity>().collect()
}

#[track_caller]
fn assert_says(error: impl ToString, parts: &[&str]) {
    let text = error.to_string();
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in: {text}"));
}
