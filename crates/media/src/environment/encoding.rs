//! Light in four bytes, which any device can filter.
//!
//! The colour is a square root, and alpha divides it. So a blend of two texels always lies between
//! them, and light up to the average has an alpha of 1 and the precision of sRGB.

use glam::Vec3;

/// A texel, in which white stands for `average`. It reaches 255² times that.
#[inline]
pub(super) fn encode(light: Vec3, average: f32) -> [u8; 4] {
    let light = light / average;
    let root = Vec3::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt());
    let divisor = ((255.0 / root.max_element()) as u8).max(1);
    let color = root * f32::from(divisor) + 0.5;
    [color.x as u8, color.y as u8, color.z as u8, divisor]
}

/// Light that can be summed: finite, and not negative.
#[inline]
pub(super) fn valid(light: Vec3) -> Vec3 {
    const BRIGHTEST: f32 = 1e9;
    let channel = |it: f32| if it > 0.0 { it.min(BRIGHTEST) } else { 0.0 };
    Vec3::new(channel(light.x), channel(light.y), channel(light.z))
}
