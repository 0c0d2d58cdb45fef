use std::collections::{BTreeMap, BTreeSet};

use greenroom_state::{Leaf, RowId, Snapshot, TableWriter, Walker};
use serde::{Serialize, Serializer};

use crate::{V1, capture};

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
enum Mood {
    Calm,
    Angry { for_ticks: i32 },
}

#[derive(Serialize)]
struct Foe {
    at: (f32, f32),
    mood: Mood,
}

struct Foes(Vec<Foe>);

impl Serialize for Foes {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut writer = TableWriter::default();
        writer.begin([].into_iter(), [].into_iter());
        writer.table((0..self.0.len() as u32).map(|index| RowId { index, generation: 7 }));
        writer.column("Foe", 1, &self.0).expect("foes can be written");
        writer.column("Mark", 1, &vec![true; self.0.len()]).expect("marks can be written");
        out.serialize_bytes(writer.finish())
    }
}

#[derive(Serialize)]
struct Room {
    foes: Foes,
    best: Option<u64>,
    counts: BTreeMap<Mood, char>,
}

fn room() -> Room {
    let foe = |x, mood| Foe { at: (x, 0.5), mood };
    Room {
        foes: Foes(vec![foe(1.0, Mood::Calm), foe(2.0, Mood::Angry { for_ticks: -3 })]),
        best: Some(300),
        counts: [(Mood::Calm, 'c')].into(),
    }
}

fn ids(snapshot: &Snapshot) -> BTreeMap<String, (u64, u64, String)> {
    let mut ids = BTreeMap::new();
    let walked = Walker::default().walk(snapshot, &mut |field, _| {
        ids.insert(field.to_string(), (field.id, field.shape, field.pattern()));
    });
    walked.map(|()| ids).expect("it can be walked")
}

#[test]
fn a_walk_names_every_leaf_and_length() {
    let mut lines = Vec::new();

    let walked = Walker::default()
        .walk(&capture(&room()), &mut |field, leaf: Leaf| lines.push(format!("{field} {leaf:?}")));
    walked.expect("it can be walked");
    let expected = [
        "it.foes.0v7.Foe.at.0 Float(1.0)",
        "it.foes.0v7.Foe.at.1 Float(0.5)",
        "it.foes.0v7.Foe.at Length(2)",
        "it.foes.0v7.Foe.mood Variant(\"Calm\")",
        "it.foes.1v7.Foe.at.0 Float(2.0)",
        "it.foes.1v7.Foe.at.1 Float(0.5)",
        "it.foes.1v7.Foe.at Length(2)",
        "it.foes.1v7.Foe.mood Variant(\"Angry\")",
        "it.foes.1v7.Foe.mood.Angry.for_ticks Integer(-3)",
        "it.foes.0v7.Mark Bool(true)",
        "it.foes.1v7.Mark Bool(true)",
        "it.foes Length(2)",
        "it.best Present(true)",
        "it.best Integer(300)",
        "it.counts.Calm Char('c')",
        "it.counts Length(1)",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn ids_follow_paths_and_shapes_follow_patterns() {
    let all = ids(&capture(&room()));
    assert_eq!(BTreeSet::from_iter(all.values().map(|it| it.0)).len(), all.len());
    for (one, other) in all.values().flat_map(|one| all.values().map(move |other| (one, other))) {
        assert_eq!(one.1 == other.1, one.2 == other.2, "{one:?} {other:?}");
    }

    let id_in = |key: &str, room: Room| {
        let mut snapshot = Snapshot::default();
        snapshot.write(key, &V1, &room).expect("it can be captured");
        ids(&snapshot)[&format!("{}.counts.Calm", key.replace('/', "."))].clone()
    };
    let other = Room { foes: Foes(Vec::new()), ..room() };
    assert_eq!(id_in("scenes/room#1", room()), id_in("scenes/room#2", other));
}

#[test]
fn a_second_walk_allocates_nothing() {
    let (snapshot, mut walker, mut leaves) = (capture(&room()), Walker::default(), 0);
    let mut walk = || walker.walk(&snapshot, &mut |_, _| leaves += 1).expect("it can be walked");
    walk();
    assert_eq!(allocation_counter::measure(walk).count_total, 0);
    assert_eq!(leaves, 32);
}
