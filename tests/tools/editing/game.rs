//! A game whose state has every shape that serde knows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use greenroom::{
    entities::{Component, Entities, Transform},
    prelude::*,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub(super) fn game() -> Game {
    Game::new("Attic")
        .model(Purse::default())
        .model(Odds::default())
        .system(Tally::default())
        .component::<Pet>()
        .start(Attic::default())
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Purse {
    coins: u8,
    speed: f32,
    is_open: bool,
    name: String,
    mood: Mood,
    /// Twice the coins.
    #[serde(skip)]
    worth: u32,
}

impl Model for Purse {
    fn rebuild(&mut self, _: &Context) -> Result {
        if self.coins == 13 {
            bail!("thirteen is unlucky");
        }
        self.worth = 2 * u32::from(self.coins);
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    Angry {
        at: String,
        heat: f32,
    },
    Asleep(Option<u32>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Odds {
    nan: f32,
    zero: f64,
    huge: u128,
    low: i64,
    letter: char,
    bytes: Bytes,
    twice: Option<Option<u8>>,
    spot: Option<Vec2>,
    cells: HashMap<(i32, i32), f32>,
    named: IndexMap<String, BTreeMap<String, u8>>,
    keys: BTreeSet<u8>,
    moods: Vec<Mood>,
    tagged: Tagged,
    pairs: Vec<Paired>,
    loose: Loose,
    #[serde(deserialize_with = "percent")]
    percent: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rare: Option<u8>,
}

impl Model for Odds {}

impl Default for Odds {
    fn default() -> Self {
        let named = [("z", "y"), ("a.b c", "d.e")];
        Self {
            nan: f32::from_bits(0x7fc0_1234),
            zero: -0.0,
            huge: u128::MAX,
            low: i64::MIN,
            letter: 'é',
            bytes: Bytes(vec![1, 2, 3]),
            twice: Some(None),
            spot: None,
            cells: [((1, -2), 0.5), ((3, 4), f32::INFINITY)].into(),
            named: named.map(|(outer, inner)| (outer.into(), [(inner.into(), 1)].into())).into(),
            keys: [4].into(),
            moods: Vec::new(),
            tagged: Tagged::Still,
            pairs: Vec::new(),
            loose: Loose { id: 1, rest: Rest { weight: 1.5, tip: None } },
            percent: 5,
            rare: Some(1),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged {
    Still,
    Moving { speed: f32 },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", content = "with")]
enum Paired {
    Count(u8),
    Weight(f32),
}

#[derive(Serialize, Deserialize)]
struct Loose {
    id: u8,
    #[serde(flatten)]
    rest: Rest,
}

#[derive(Serialize, Deserialize)]
struct Rest {
    weight: f32,
    tip: Option<u8>,
}

fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    Ok(u8::deserialize(deserializer)?.min(100))
}

struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer)
            .map(|bytes| Self(bytes.into()))
            .map_err(de::Error::custom)
    }
}

/// Counts what the first player does with `right`.
#[derive(Default, Serialize, Deserialize)]
struct Tally {
    held: u32,
    presses: u32,
    worth: u32,
}

impl System for Tally {
    fn update(&mut self, ctx: &mut Context) -> Result {
        self.held += u32::from(ctx.input().held("right"));
        self.presses += u32::from(ctx.input().pressed("right"));
        self.worth = ctx.model::<Purse>()?.worth;
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct Pet {
    hearts: u8,
    mood: Mood,
}

impl Component for Pet {}

#[derive(Default, Serialize, Deserialize)]
struct Attic {
    world: Entities,
}

impl Scene for Attic {
    fn enter(&mut self, _: &mut Context) -> Result {
        let pet = |hearts, x| (Pet { hearts, mood: Mood::Calm }, Transform::at([x, 500.0]));
        let [first, gone, _] =
            [pet(3, 100.0), pet(4, 0.0), pet(5, 300.0)].map(|it| self.world.spawn(it));
        let hat = self.world.spawn(Transform::at([0.0, -100.0]));
        self.world.set_parent(hat, first)?;
        _ = self.world.despawn(gone);
        Ok(())
    }

    fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
        let image = std::sync::Arc::new(Image::solid(Color::WHITE));
        for (place, _) in self.world.query::<(&Transform, &Pet)>() {
            canvas.sprite(&image, Sprite::at(place.position).size(vec2(100.0, 100.0)).centered());
        }
        Ok(())
    }
}
