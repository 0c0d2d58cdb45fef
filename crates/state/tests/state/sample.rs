//! One type that uses all of serde's data model.

use std::collections::{BTreeMap, HashMap, HashSet};

use glam::Vec3;
use greenroom_media::Name;
use proptest::{collection as many, prelude::*};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct World {
    integers: (u8, i16, u64, i64, u128, i128),
    text: (char, String, Name, std::ffi::CString),
    maybe: Option<Option<Option<()>>>,
    at: Vec3,
    shapes: Vec<Shape>,
    by_cell: HashMap<(i32, i32), Shape>,
    seen: HashSet<Shape>,
    ordered: BTreeMap<u32, bool>,
    tagged: (Internal, Adjacent, Untagged),
    flat: Flat,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Shape {
    Unit,
    Empty(()),
    Tuple(i8, Metres, Marker),
    Struct { next: Option<Box<Shape>> },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Metres(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Marker;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type")]
enum Internal {
    Idle,
    Busy { shape: Shape, maybe: Option<Option<u8>> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Idle,
    Busy(Shape),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Number(i64),
    Pair { shape: Shape, at: Vec3 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    id: u8,
    #[serde(flatten)]
    job: Internal,
}

pub(crate) fn shape() -> impl Strategy<Value = Shape> {
    let leaf = prop_oneof![
        Just(Shape::Unit),
        Just(Shape::Empty(())),
        any::<(i8, u32)>().prop_map(|(a, b)| Shape::Tuple(a, Metres(b), Marker)),
    ];
    leaf.prop_recursive(3, 4, 1, |inner| {
        proptest::option::of(inner.prop_map(Box::new)).prop_map(|next| Shape::Struct { next })
    })
}

pub(crate) fn world() -> impl Strategy<Value = World> {
    let integers = any::<(u8, i16, u64, i64, u128, i128)>();
    let maybe = any::<Option<Option<Option<()>>>>();
    let scalars = (integers, any::<(char, String)>(), maybe, -1e9_f32..1e9);
    let collections = (
        many::vec(shape(), 0..4),
        many::hash_map(any::<(i32, i32)>(), shape(), 0..4),
        many::hash_set(shape(), 0..4),
        many::btree_map(any::<u32>(), any::<bool>(), 0..4),
    );
    let tagged = any::<(bool, i64, Option<Option<u8>>)>();
    (scalars, collections, tagged, shape()).prop_map(|(scalars, collections, tagged, shape)| {
        let (integers, (char, string), maybe, x) = scalars;
        let (shapes, by_cell, seen, ordered) = collections;
        let (busy, number, inner) = tagged;
        let at = Vec3::new(x, 0.1, -x);
        let tagged = match busy {
            false => (Internal::Idle, Adjacent::Idle, Untagged::Number(number)),
            true => (
                Internal::Busy { shape: shape.clone(), maybe: inner },
                Adjacent::Busy(shape.clone()),
                Untagged::Pair { shape, at },
            ),
        };
        let text = (char, string, Name::new("hero.png"), c"bytes".into());
        let flat = Flat { id: 3, job: tagged.0.clone() };
        World { integers, text, maybe, at, shapes, by_cell, seen, ordered, tagged, flat }
    })
}
