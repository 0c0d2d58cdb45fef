//! The tone maps run backwards, for colours that must meet the background, which is not tone-mapped.

use glam::Vec3;
use greenroom_media::{Color, ToneMap};

/// The light that a tone map shows as this colour, or as near to it as it can.
pub(super) fn light_shown_as(color: Color, curve: ToneMap) -> Vec3 {
    let shown = color.to_linear().truncate().max(Vec3::ZERO).min(Vec3::ONE);
    match curve {
        ToneMap::Neutral => before_neutral(shown),
        ToneMap::Filmic => shown.map(|y| {
            let (a, b, c) = (2.51 - 2.43 * y, 0.03 - 0.59 * y, -0.14 * y);
            ((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a * 0.6)
        }),
        ToneMap::Reinhard => shown / (1.0 - shown).max(Vec3::splat(1.0 / 64.0)),
        _ => shown,
    }
}

fn before_neutral(shown: Vec3) -> Vec3 {
    let unsqueezed = |squeezed: f32| {
        let peak = 0.24 * 0.24 / (1.0 - squeezed) + 0.52;
        let kept = 1.0 / (0.15 * (peak - squeezed) + 1.0);
        (shown.min(Vec3::splat(squeezed)) - squeezed * (1.0 - kept)) / kept * peak / squeezed
    };
    // The curve whitens bright light, so a strong colour has to give up a little brightness.
    let peaks = (0..50).map(|step| shown.max_element().min(0.995) - step as f32 * 0.005);
    let mut colors = peaks.take_while(|&peak| peak > 0.76).map(unsqueezed);
    let color = colors.find(|it| it.min_element() >= 0.0).unwrap_or(shown.min(Vec3::splat(0.76)));
    let darkest = color.min_element();
    color + if darkest < 0.04 { 0.4 * darkest.sqrt() - darkest } else { 0.04 }
}
