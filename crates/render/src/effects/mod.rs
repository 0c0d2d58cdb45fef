//! Full-screen effects: the built-in ones, and the check of a user's shader file.

mod scan;

use glam::Vec4;
use greenroom_abstractions::{Effect, EffectError};
use greenroom_media::ToneMap;

use self::scan::Scan;
use crate::shading::COLOR;

/// An effect from a shader file's text, unless that would overflow a compiler's stack. Reports call
/// the file `path`.
pub fn parse(path: impl Into<String>, text: &str) -> Result<Effect, EffectError> {
    let text = text.trim_start_matches('\u{feff}');
    let mut effect = Effect::new(path, text);
    let scan = Scan::of(text).map_err(|(line, why)| effect.error(Some(line), why))?;
    (effect.aside_divisor, effect.unclosed_line) = (scan.aside, scan.unclosed);
    Ok(effect)
}

/// Turns light into premultiplied sRGB, by the curve in [`tone_map_flag`].
pub fn tone_map() -> Effect {
    Effect::new("tonemap.glsl", [COLOR, include_str!("tonemap.glsl")].concat())
}

/// The flag that picks a curve.
pub fn tone_map_flag(curve: ToneMap) -> Vec4 {
    Vec4::splat(curve as u8 as f32)
}

/// Smooths jagged edges.
pub fn anti_alias() -> Effect {
    Effect::new("antialias.glsl", include_str!("antialias.glsl"))
}

/// Copies a picture, and turns its sRGB into linear light if the flag is 1.
pub fn copy() -> Effect {
    Effect::new("copy.glsl", [COLOR, include_str!("copy.glsl")].concat())
}

/// The shaders' `flags`. Flags that are not given are zero.
pub fn flag_uniforms(flags: &[Vec4]) -> [Vec4; Effect::MAX_FLAGS] {
    std::array::from_fn(|index| flags.get(index).copied().unwrap_or_default())
}
