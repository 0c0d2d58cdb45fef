use std::str::FromStr;

use glam::{Vec3, Vec4};
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// A colour as art tools show it: sRGB, with straight alpha, each channel from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the channels explain themselves")]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour with alpha.
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_bytes([r, g, b, 255])
    }

    /// A colour from red, green, blue and alpha bytes.
    pub const fn from_bytes([r, g, b, a]: [u8; 4]) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha bytes.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        // The sum rounds each into its lowest byte. A cast would check each one's range in turn.
        let channels = Vec4::new(self.r, self.g, self.b, self.a).clamp(Vec4::ZERO, Vec4::ONE);
        (channels * 255.0 + (1 << 23) as f32).to_array().map(|sum| sum.to_bits() as u8)
    }

    /// The colour channels multiplied by alpha, which is how 2D blends.
    #[inline]
    pub fn premultiplied(self) -> Self {
        Self::rgba(self.r * self.a, self.g * self.a, self.b * self.a, self.a)
    }

    /// The colour in linear light, which is how 3D is lit. Alpha stays as it is.
    pub fn to_linear(self) -> Vec4 {
        // A light may be in a game's state, and glam's `powf` follows `portable-math`.
        let rgb = Vec3::new(self.r, self.g, self.b);
        let curved = ((rgb + 0.055) / 1.055).powf(2.4);
        Vec3::select(rgb.cmple(Vec3::splat(0.04045)), rgb / 12.92, curved).extend(self.a)
    }
}

/// Text that is not a colour.
#[derive(Debug, Error, Diagnostic)]
#[error("`{0}` is not a colour")]
#[diagnostic(
    code(greenroom::media::color),
    help("write #RGB, #RRGGBB or #RRGGBBAA, as in #20B2AA")
)]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    /// Reads `#RGB`, `#RRGGBB` or `#RRGGBBAA`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u8>> = text.trim().strip_prefix('#').and_then(|digits| {
            digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8)).collect()
        });
        let bytes = match digits.as_deref() {
            Some(&[r, g, b]) => [r * 17, g * 17, b * 17, 255],
            Some(digits) if matches!(digits.len(), 6 | 8) => std::array::from_fn(|channel| {
                digits.chunks(2).nth(channel).map_or(255, |pair| pair[0] * 16 + pair[1])
            }),
            _ => return Err(ParseColorError(text.to_owned())),
        };
        Ok(Self::from_bytes(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_spellings_are_read_and_others_refused() {
        let bytes = |text: &str| text.parse::<Color>().ok().map(Color::to_bytes);
        assert_eq!(bytes("#f80"), Some([255, 136, 0, 255]));
        assert_eq!(bytes(" #20B2aa "), Some([32, 178, 170, 255]));
        assert_eq!(bytes("#20B2AA80"), Some([32, 178, 170, 128]));
        for bad in ["", "#", "20B2AA", "#20B2A", "#+0B2AA", "#ééé"] {
            assert_eq!(bytes(bad), None, "{bad}");
        }
    }

    #[test]
    fn middle_grey_is_a_fifth_of_the_light() {
        assert!((Color::rgb(0.5, 0.5, 0.5).to_linear().x - 0.214).abs() < 0.001);
    }
}
