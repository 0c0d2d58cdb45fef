//! Fields that a sheet can do without, so one of an unknown form does not stop the load.

use glam::{Vec2, vec2};
use greenroom_media::{Rect, UserData};
use serde_json::Value;

/// The part of a picture that stretches. PixiJS's form gives the borders, and Phaser's the part.
pub(super) fn center(borders: &Value, full_size: Vec2) -> Option<Rect> {
    let number = |name: &str| Some(borders.get(name)?.as_f64()? as f32).filter(|it| it.is_finite());
    let pair = |x, y| Some(vec2(number(x)?, number(y)?));
    match pair("left", "top") {
        Some(min) => Some(Rect { min, max: full_size - pair("right", "bottom")? }),
        None => Some(Rect::new(pair("x", "y")?, pair("w", "h")?)),
    }
}

/// What Aseprite exports of a tag's or a slice's user data.
pub(super) fn user_data(text: &Value, color: &Value) -> Option<UserData> {
    let mut data = UserData::default();
    data.text = text.as_str().unwrap_or_default().to_owned();
    data.color = color.as_str().and_then(|color| color.parse().ok());
    (data != UserData::default()).then_some(data)
}
