//! A sine and a cosine for each of very many sprites.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use glam::{Vec2, vec2};

/// [`Vec2::from_angle`], to within 2e-7. The system's branches on the angle, and a crowd that points
/// every way spends more on those branches than on the rest of its sprites.
#[inline]
pub(crate) fn turn(angle: f32) -> Vec2 {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let quarters = f64::from(angle) * FRAC_2_PI;
    let whole = quarters + ROUNDER;
    let rest = ((quarters - (whole - ROUNDER)) * FRAC_PI_2) as f32;

    // Taylor's series, which needs few terms within an eighth of a turn.
    let square = rest * rest;
    let [a, b, c, d] = [(2.0, 6.0), (24.0, 120.0), (720.0, 5040.0), (40_320.0, 362_880.0)]
        .map(|factorials| Vec2::from(factorials).recip());
    let series = (1.0 - a * square) + square * square * (b - c * square + d * (square * square));
    const AXES: &[Vec2; 4] = &[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    AXES[whole.to_bits() as usize % 4].rotate(series * vec2(1.0, rest))
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;

    #[test]
    fn it_is_as_near_as_it_says_for_small_and_large_angles() {
        for step in [1e-6, 1e-3, 0.37, 811.3] {
            for angle in (-10_000..10_000).map(|it| it as f32 * step) {
                let error = turn(angle).as_dvec2() - DVec2::from_angle(angle.into());
                assert!(error.abs().max_element() < 2e-7, "{angle}: {error}");
            }
        }
        assert_eq!(turn(0.0), Vec2::X);
        assert!(turn(f32::MAX).is_normalized() && turn(f32::NAN).is_nan());
    }
}
