//! Decoding only what lies along a path.

use std::collections::BTreeMap;

use greenroom_state::{Schema, Snapshot, Value};
use serde::Serialize;

#[derive(Serialize)]
enum Goal {
    Rest,
    Chase { speed: f32, prey: Option<(u8, u8)> },
}

#[derive(Serialize)]
struct Cave {
    bat: Goal,
    bats: Vec<Option<Goal>>,
    files: BTreeMap<&'static str, BTreeMap<&'static str, u8>>,
    by_cell: BTreeMap<i32, Goal>,
}

fn cave() -> Snapshot {
    let chase = |speed| Goal::Chase { speed, prey: Some((1, 2)) };
    let file = |name, key, size| (name, BTreeMap::from([(key, size)]));
    let cave = Cave {
        bat: chase(1.0),
        bats: vec![None, Some(chase(2.0)), Some(Goal::Rest)],
        files: [file("a", "png", 1), file("a.png", "size", 2), file("ab", "png", 3)].into(),
        by_cell: [(-1, chase(3.0)), (10, Goal::Rest)].into(),
    };
    let mut snapshot = Snapshot::default();
    snapshot.write("cave", &Schema::new("cave", 1), &cave).expect("it is plain data");
    snapshot
}

fn paths_within(value: &Value, path: &str, found: &mut Vec<String>) {
    for (key, child) in value.children() {
        let path = if path.is_empty() { key.into_owned() } else { format!("{path}.{key}") };
        paths_within(child, &path, found);
        found.extend([format!("{path}.9"), format!("{path}x"), path]);
    }
}

#[test]
fn every_path_leads_where_it_does_in_the_whole_tree() {
    let (snapshot, mut paths) = (cave(), Vec::new());
    let whole = snapshot.value("cave").unwrap().unwrap();
    paths_within(&whole, "", &mut paths);
    assert!(paths.contains(&"files.a.png.size".into()));
    for path in paths {
        let part = snapshot.value_along("cave", &Vec::from_iter(path.split('.'))).unwrap().unwrap();
        assert_eq!(part.at(&path).ok(), whole.at(&path).ok(), "{path}");
    }
}

#[test]
fn the_rest_is_left_out() {
    let part = cave().value_along("cave", &["bats", "1", "Chase", "speed"]).unwrap().unwrap();
    assert_eq!(part.to_string(), r#"{"bats": [(), Some(Chase({"speed": 2.0})), ()]}"#);
}
