//! A `.particles` file, as it is typed.

use glam::Vec3;
use greenroom_media::{BlendMode, Color, EmitterShape, Filter};
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an emitter's settings in `{}`")]
pub(super) struct File {
    #[serde(rename = "3d")]
    pub(super) is_3d: bool,
    pub(super) space: Space,
    pub(super) image: Option<String>,
    pub(super) atlas: Option<String>,
    pub(super) frames: Option<Vec<Frame>>,
    pub(super) clip: Option<String>,
    pub(super) animate: bool,
    pub(super) filter: Option<Sampling>,
    pub(super) blend: BlendMode,
    pub(super) rate: f32,
    pub(super) bursts: Vec<Burst>,
    pub(super) duration: Option<f32>,
    pub(super) life: Option<Range>,
    pub(super) shape: Option<Shape>,
    pub(super) direction: Option<Vector>,
    pub(super) spread: Option<f32>,
    pub(super) speed: Range,
    pub(super) gravity: Vector,
    pub(super) drag: f32,
    pub(super) swirl: f32,
    pub(super) turbulence: f32,
    pub(super) size: Option<Range>,
    pub(super) rotation: Range,
    pub(super) spin: Range,
    pub(super) scale: Option<Curve<f32>>,
    pub(super) color: Option<Curve<Color>>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Space {
    #[default]
    World,
    Local,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Sampling {
    Nearest,
    Linear,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a frame's name or index")]
pub(super) enum Frame {
    Index(u32),
    Name(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a burst such as `{ "count": 20, "time": 0.1 }`"#)]
pub(super) struct Burst {
    #[serde(default)]
    pub(super) time: f32,
    pub(super) count: u32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shape {
    Point,
    Box(Vector),
    Circle(f32),
    Ring(f32),
    Sphere(f32),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or the least and the most, as in `[1, 2]`")]
pub(super) enum Range {
    Fixed(f32),
    Between([f32; 2]),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected two or three numbers, as in `[0, 1]`")]
pub(super) enum Vector {
    Flat([f32; 2]),
    Deep([f32; 3]),
}

/// One value, values that are evenly spread over a life, or pairs of a time and a value.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "T: Point")]
pub(super) struct Curve<T>(pub(super) Vec<(f32, T)>);

pub(super) trait Point: Sized {
    const EXPECTED: &str;

    fn read(value: &Value) -> Option<Self>;
}

impl Point for f32 {
    const EXPECTED: &str = "a number, `[1, 0]`, or times and values as in `[[0, 1], [0.2, 3]]`";

    fn read(value: &Value) -> Option<Self> {
        value.as_f64().map(|number| number as f32)
    }
}

impl Point for Color {
    const EXPECTED: &str = r##""#RRGGBB" or "#RRGGBBAA", a list of those, or of `[time, colour]`"##;

    fn read(value: &Value) -> Option<Self> {
        value.as_str()?.parse().ok()
    }
}

impl<T: Point> TryFrom<Value> for Curve<T> {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let points = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
        let point = |(index, point): (usize, &Value)| {
            let read = match point.as_array().map(Vec::as_slice) {
                Some([time, value]) => f32::read(time).zip(T::read(value)),
                _ => T::read(point).map(|it| (index as f32 / (points.len() - 1).max(1) as f32, it)),
            };
            read.ok_or_else(|| {
                format!("expected {}, and found `{:.40}`", T::EXPECTED, point.to_string())
            })
        };
        points.iter().enumerate().map(point).collect::<Result<_, _>>().map(Self)
    }
}

impl Default for Range {
    fn default() -> Self {
        Self::Fixed(0.0)
    }
}

impl Default for Vector {
    fn default() -> Self {
        Self::Flat([0.0; 2])
    }
}

impl From<Range> for [f32; 2] {
    fn from(range: Range) -> Self {
        match range {
            Range::Fixed(only) => [only; 2],
            Range::Between(both) => both,
        }
    }
}

impl From<Vector> for Vec3 {
    fn from(vector: Vector) -> Self {
        match vector {
            Vector::Flat([x, y]) => Self::new(x, y, 0.0),
            Vector::Deep(all) => all.into(),
        }
    }
}

impl From<Shape> for EmitterShape {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Point => Self::Box(Vec3::ZERO),
            Shape::Box(size) => Self::Box(size.into()),
            Shape::Circle(radius) => Self::Circle(radius),
            Shape::Ring(radius) => Self::Ring(radius),
            Shape::Sphere(radius) => Self::Sphere(radius),
        }
    }
}

impl From<Sampling> for Filter {
    fn from(sampling: Sampling) -> Self {
        match sampling {
            Sampling::Nearest => Self::Nearest,
            Sampling::Linear => Self::Linear,
        }
    }
}
