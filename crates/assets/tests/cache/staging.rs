//! Transactions, for a game that is not running yet.

use greenroom_abstractions::{AssetRequest, AssetUpdate, Owner};
use greenroom_assets::Staging;

use crate::rig::{Rig, wanted};

/// Gives the names that the staged game is given.
fn require(staging: &mut Staging, owner: &'static str, names: &[&str]) -> Vec<&'static str> {
    let (owner, wanted) = (Owner::named(owner), names.iter().map(|it| wanted(it)).collect());
    let mut updates = Vec::new();
    staging.request(AssetRequest::Require { owner, transition: None, wanted });
    assert!(staging.load(&mut updates));
    let name = |update| match update {
        AssetUpdate::Loaded(name, _) => Some(name.as_str()),
        _ => None,
    };
    updates.into_iter().filter_map(name).collect()
}

fn playing() -> Rig {
    let mut rig = Rig::new(&[("a.txt", "a"), ("b.txt", "b"), ("c.txt", "c")]);
    rig.require("level", &["a.txt", "b.txt"]).settle();
    rig
}

#[test]
fn one_that_is_dropped_leaves_no_trace() {
    let mut rig = playing();
    assert_eq!(require(&mut rig.cache.stage(), "level", &["b.txt", "c.txt"]), ["b.txt", "c.txt"]);
    assert_eq!(rig.settle(), [""; 0]);
    assert_eq!(rig.held(), ["a.txt", "b.txt"]);
}

#[test]
fn one_that_is_committed_takes_over_what_both_games_hold() {
    let mut rig = playing();
    let shared = rig.get("b.txt").clone();
    let mut staging = rig.cache.stage();
    require(&mut staging, "level", &["b.txt", "c.txt"]);
    staging.commit(|_| false);
    rig.settle();
    assert_eq!(rig.held(), ["b.txt", "c.txt"]);
    assert!(std::sync::Arc::ptr_eq(rig.get("b.txt"), &shared));
}

#[test]
fn one_that_is_parked_keeps_its_loads_until_it_is_taken_up() {
    let mut rig = playing();
    let mut staging = rig.cache.stage();
    require(&mut staging, "menu", &["c.txt"]);
    staging.park();
    rig.settle();
    assert_eq!(rig.held(), ["a.txt", "b.txt", "c.txt"]);
    _ = rig.cache.stage();
    rig.settle();
    assert_eq!(rig.held(), ["a.txt", "b.txt"]);
}
