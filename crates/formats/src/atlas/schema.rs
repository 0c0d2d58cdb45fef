//! The JSON that TexturePacker defined, and that Aseprite and most packers write.

use std::{collections::HashSet, fmt};

use glam::{Vec2, vec2};
use greenroom_media::Rect;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::{Value, value::RawValue};

use super::series::FrameName;

/// Values that an error may have to point at are left unparsed, which keeps their places.
pub(super) type Raw<'a> = &'a RawValue;

#[derive(Deserialize)]
pub(super) struct Sheet<'a> {
    #[serde(borrow)]
    pub(super) frames: Option<Entries<'a>>,
    /// Phaser's form, in which one file lists several pages.
    #[serde(borrow, default)]
    pub(super) textures: Vec<Page<'a>>,
    #[serde(borrow, default)]
    pub(super) animations: Entries<'a>,
    #[serde(borrow, default)]
    pub(super) meta: Meta<'a>,
}

#[derive(Deserialize)]
pub(super) struct Page<'a> {
    #[serde(borrow)]
    pub(super) image: Raw<'a>,
    pub(super) scale: Option<Number>,
    #[serde(borrow)]
    pub(super) frames: Entries<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Meta<'a> {
    pub(super) app: Value,
    pub(super) version: Value,
    #[serde(borrow)]
    pub(super) image: Option<Raw<'a>>,
    pub(super) scale: Option<Number>,
    #[serde(borrow)]
    pub(super) related_multi_packs: Vec<Raw<'a>>,
    #[serde(borrow, rename = "frameTags")]
    pub(super) tags: Vec<Raw<'a>>,
    pub(super) slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub(super) filename: Option<String>,
    /// The width and height are those of the upright picture, even if it is rotated.
    pub(super) frame: Area,
    #[serde(default)]
    pub(super) rotated: bool,
    pub(super) sprite_source_size: Option<Point>,
    pub(super) source_size: Option<Size>,
    pub(super) pivot: Option<Point>,
    pub(super) anchor: Option<Point>,
    pub(super) duration: Option<Number>,
    pub(super) triangles: Option<Value>,
    #[serde(alias = "scale9Borders")]
    pub(super) borders: Option<Value>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: Number,
    pub(super) to: Number,
    #[serde(default)]
    pub(super) direction: Direction,
    pub(super) repeat: Option<Number>,
    #[serde(default)]
    pub(super) data: Value,
    #[serde(default)]
    pub(super) color: Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub(super) name: String,
    pub(super) keys: Vec<SliceKey>,
    #[serde(default)]
    pub(super) data: Value,
    #[serde(default)]
    pub(super) color: Value,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub(super) frame: Number,
    pub(super) bounds: Area,
    pub(super) center: Option<Area>,
    pub(super) pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        vec2(x, y)
    }
}

impl From<Size> for Vec2 {
    fn from(Size { w, h }: Size) -> Self {
        vec2(w, h)
    }
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(vec2(x, y), vec2(w, h))
    }
}

/// A number of at least 0, which some tools put in quotes or give a decimal point.
#[derive(Clone, Copy)]
pub(super) struct Number(pub(super) f32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let number = number.map(|it| it as f32).filter(|it| (0.0..f32::INFINITY).contains(it));
        number.map(Self).ok_or_else(|| Error::custom(format!("{value} is not a positive number")))
    }
}

/// An array, or an object whose order and repeated keys are kept, because tags count frames.
#[derive(Default)]
pub(super) struct Entries<'a>(pub(super) Vec<(Option<String>, Raw<'a>)>);

impl Entries<'_> {
    /// Restores the order of keys that differ only in a number, as Aseprite's do. A formatter that
    /// sorts keys puts `hero 10` before `hero 2`.
    pub(super) fn sort_by_number(&mut self) {
        fn name<'e>((key, _): &'e (Option<String>, Raw)) -> FrameName<'e> {
            FrameName::new(key.as_deref().unwrap_or_default())
        }
        for series in self.0.chunk_by_mut(|a, b| name(a).is_in_series_with(name(b))) {
            let numbers: HashSet<_> = series.iter().filter_map(|it| name(it).number).collect();
            if numbers.len() == series.len() {
                series.sort_by_cached_key(|it| name(it).number);
            }
        }
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Entries::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.0.push((Some(name), value));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((None, value));
        }
        Ok(self)
    }
}
