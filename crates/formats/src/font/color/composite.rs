//! The modes of the W3C's "Compositing and Blending", on premultiplied colours.

use glam::{Vec3, Vec4};
use skrifa::font::glyph::color::CompositeMode as Mode;

pub(super) fn composite(mode: Mode, source: Vec4, backdrop: Vec4) -> Vec4 {
    let (above, below) = (source.w, backdrop.w);
    let (of_source, of_backdrop) = match mode {
        Mode::Clear => (0.0, 0.0),
        Mode::Src => (1.0, 0.0),
        Mode::Dest => (0.0, 1.0),
        Mode::SrcOver => (1.0, 1.0 - above),
        Mode::DestOver => (1.0 - below, 1.0),
        Mode::SrcIn => (below, 0.0),
        Mode::DestIn => (0.0, above),
        Mode::SrcOut => (1.0 - below, 0.0),
        Mode::DestOut => (0.0, 1.0 - above),
        Mode::SrcAtop => (below, 1.0 - above),
        Mode::DestAtop => (1.0 - below, above),
        Mode::Xor => (1.0 - below, 1.0 - above),
        Mode::Plus => return (source + backdrop).min(Vec4::ONE),
        _ => {
            let straight = |color: Vec4, channel: usize| color[channel] / color.w.max(1e-6);
            let blended =
                [0, 1, 2].map(|it| blend(mode, straight(source, it), straight(backdrop, it)));
            let overlap = Vec3::from_array(blended).extend(1.0) * above * below;
            return composite(Mode::Xor, source, backdrop) + overlap;
        }
    };
    source * of_source + backdrop * of_backdrop
}

/// The four modes that mix channels, such as hue, are drawn as normal.
fn blend(mode: Mode, source: f32, backdrop: f32) -> f32 {
    match mode {
        Mode::Multiply => source * backdrop,
        Mode::Screen => source + backdrop - source * backdrop,
        Mode::Overlay => blend(Mode::HardLight, backdrop, source),
        Mode::Darken => source.min(backdrop),
        Mode::Lighten => source.max(backdrop),
        Mode::ColorDodge => (backdrop / (1.0 - source).max(1e-6)).min(1.0),
        Mode::ColorBurn => 1.0 - ((1.0 - backdrop) / source.max(1e-6)).min(1.0),
        Mode::HardLight if source <= 0.5 => 2.0 * source * backdrop,
        Mode::HardLight => blend(Mode::Screen, 2.0 * source - 1.0, backdrop),
        Mode::SoftLight if source <= 0.5 => {
            backdrop - (1.0 - 2.0 * source) * backdrop * (1.0 - backdrop)
        }
        Mode::SoftLight => {
            let dim = ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop;
            let lifted = if backdrop <= 0.25 { dim } else { backdrop.sqrt() };
            backdrop + (2.0 * source - 1.0) * (lifted - backdrop)
        }
        Mode::Difference => (source - backdrop).abs(),
        Mode::Exclusion => source + backdrop - 2.0 * source * backdrop,
        _ => source,
    }
}
