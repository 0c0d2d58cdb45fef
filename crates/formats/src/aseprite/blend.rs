//! Aseprite's blend modes: those of the W3C's compositing specification, and three of its own.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, vec3};

type Pixel = [u8; 4];

/// Multiplies two fractions of 255.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

pub(super) fn blend(below: Pixel, above: Pixel, mode: BlendMode, opacity: u8) -> Pixel {
    let alpha = multiply(above[3], opacity);
    let normal = over(below, above, alpha);
    if mode == BlendMode::Normal || below[3] == 0 {
        return normal;
    }
    let color = |[r, g, b, _]: Pixel| vec3(r.into(), g.into(), b.into()) / 255.0;
    let [r, g, b] =
        (mix(color(below), color(above), mode) * 255.0 + 0.5).to_array().map(|c| c as u8);
    let blended = over(below, [r, g, b, 255], alpha);
    // Where little is below, Aseprite fades the mode out twice: by that alpha, and by both.
    fade(fade(normal, blended, below[3]), blended, multiply(below[3], alpha))
}

fn over(below: Pixel, [r, g, b, _]: Pixel, alpha: u8) -> Pixel {
    if below[3] == 0 || alpha == 255 {
        return [r, g, b, alpha];
    }
    let total = alpha + (below[3] - multiply(below[3], alpha));
    let channel = |below: u8, above: u8| {
        let change = (i32::from(above) - i32::from(below)) * i32::from(alpha) / i32::from(total);
        (i32::from(below) + change) as u8
    };
    [channel(below[0], r), channel(below[1], g), channel(below[2], b), total]
}

fn fade(from: Pixel, to: Pixel, amount: u8) -> Pixel {
    std::array::from_fn(|channel| match (from[channel], to[channel]) {
        (from, to) if from < to => from + multiply(to - from, amount),
        (from, to) => from - multiply(from - to, amount),
    })
}

/// The colour that a mode makes of two opaque ones.
fn mix(below: Vec3, above: Vec3, mode: BlendMode) -> Vec3 {
    let each = |mix: fn(f32, f32) -> f32| {
        vec3(mix(below.x, above.x), mix(below.y, above.y), mix(below.z, above.z))
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => above,
        BlendMode::Multiply => below * above,
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|below, above| hard_light(above, below)),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => each(|below, above| divide(below, 1.0 - above)),
        BlendMode::ColorBurn => each(|below, above| 1.0 - divide(1.0 - below, above)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2.0 * below * above,
        BlendMode::Hue => lit_as(saturated_as(above, below), below),
        BlendMode::Saturation => lit_as(saturated_as(below, above), below),
        BlendMode::Color => lit_as(above, below),
        BlendMode::Luminosity => lit_as(below, above),
        BlendMode::Addition => (below + above).min(Vec3::ONE),
        BlendMode::Subtract => (below - above).max(Vec3::ZERO),
        BlendMode::Divide => each(divide),
    }
}

fn screen(below: f32, above: f32) -> f32 {
    below + above - below * above
}

fn divide(below: f32, above: f32) -> f32 {
    if below == 0.0 { 0.0 } else { (below / above).min(1.0) }
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above < 0.5 { below * above * 2.0 } else { screen(below, above * 2.0 - 1.0) }
}

fn soft_light(below: f32, above: f32) -> f32 {
    let reach = match below {
        _ if above <= 0.5 => below * (1.0 - below),
        ..=0.25 => ((16.0 * below - 12.0) * below + 3.0) * below,
        _ => below.sqrt() - below,
    };
    below + (above * 2.0 - 1.0) * reach
}

fn saturated_as(color: Vec3, model: Vec3) -> Vec3 {
    let spread = |color: Vec3| color.max_element() - color.min_element();
    if spread(color) == 0.0 {
        return Vec3::ZERO;
    }
    (color - color.min_element()) * spread(model) / spread(color)
}

fn lit_as(color: Vec3, model: Vec3) -> Vec3 {
    let luminosity = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (grey, chroma) = (luminosity(model), color - luminosity(color));
    // Towards grey, until every channel fits.
    let room = (grey / chroma.min_element().abs()).min((1.0 - grey) / chroma.max_element().abs());
    grey + chroma * room.min(1.0)
}
