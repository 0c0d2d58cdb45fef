use std::{
    borrow::Cow,
    f32::consts::{PI, TAU},
};

use glam::{UVec2, Vec2, Vec3};

use super::encoding::{encode, valid};
use crate::Image;

/// An equirectangular picture in linear light.
pub(super) struct Panorama<'a> {
    size: UVec2,
    pixels: Cow<'a, [Vec3]>,
}

/// The directions of a panorama's pixels.
pub(super) struct Directions {
    /// The cosine and sine of each column's angle from +X towards +Z.
    columns: Vec<Vec2>,
    /// The same of each row's angle from +Y.
    rows: Vec<Vec2>,
}

impl Directions {
    pub(super) fn new(size: UVec2) -> Self {
        let angles = |count: u32, start: f32, span: f32| {
            let angle = |index| start + span * (index as f32 + 0.5) / count as f32;
            (0..count).map(|index| Vec2::from_angle(angle(index))).collect()
        };
        Self { columns: angles(size.x, -PI, TAU), rows: angles(size.y, 0.0, PI) }
    }

    /// A pixel's direction, and its area beside that of one on the horizon.
    #[inline]
    pub(super) fn of(&self, x: u32, y: u32) -> (Vec3, f32) {
        let (column, row) = (self.columns[x as usize], self.rows[y as usize]);
        (Vec3::new(column.x * row.y, row.x, column.y * row.y), row.y)
    }
}

impl<'a> Panorama<'a> {
    pub(super) fn borrowed(size: UVec2, pixels: &'a [Vec3]) -> Self {
        Self { size, pixels: pixels.into() }
    }

    pub(super) fn from_fn(size: UVec2, mut radiance: impl FnMut(Vec3) -> Vec3) -> Self {
        let directions = Directions::new(size);
        let pixel = |index| radiance(directions.of(index % size.x, index / size.x).0);
        Self { size, pixels: (0..size.element_product()).map(pixel).collect() }
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    #[inline]
    pub(super) fn pixel(&self, x: u32, y: u32) -> Vec3 {
        self.pixels[(y * self.size.x + x) as usize]
    }

    /// The light along a unit vector, blended from the four nearest pixels.
    pub(super) fn sample(&self, direction: Vec3) -> Vec3 {
        let UVec2 { x: width, y: height } = self.size;
        // A whole turn further on, so that it is not negative.
        let x = (direction.z.atan2(direction.x) / TAU + 1.5) * width as f32 - 0.5;
        let y = (direction.y.clamp(-1.0, 1.0).acos() / PI * height as f32 - 0.5).max(0.0);
        let (left, top) = (x as u32, y as u32);
        let row = |y: u32| {
            let pixel = |x: u32| self.pixel(x % width, y.min(height - 1));
            pixel(left).lerp(pixel(left + 1), x - left as f32)
        };
        row(top).lerp(row(top + 1), y - top as f32)
    }

    /// A [valid] copy at another size, with the same light in all.
    pub(super) fn resized(&self, size: UVec2) -> Panorama<'static> {
        let (width, height) = (self.size.x as i32, self.size.y as i32);
        let wrapped = |(x, share): (i32, f32)| (x.rem_euclid(width) as usize, share);
        let columns: Vec<Vec<_>> =
            (0..size.x).map(|x| footprint(x, self.size.x, size.x).map(wrapped).collect()).collect();
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        let mut sums = vec![Vec3::ZERO; width as usize];
        for y in 0..size.y {
            sums.fill(Vec3::ZERO);
            for (row, share) in footprint(y, self.size.y, size.y) {
                let row = &self.pixels[(row.clamp(0, height - 1) * width) as usize..];
                for (sum, &light) in sums.iter_mut().zip(row) {
                    *sum += valid(light) * share;
                }
            }
            for column in &columns {
                pixels
                    .push(column.iter().fold(Vec3::ZERO, |sum, &(x, share)| sum + sums[x] * share));
            }
        }
        Panorama { size, pixels: pixels.into() }
    }

    pub(super) fn encoded(&self, average: f32) -> Image {
        let texel = |&light| encode(valid(light), average);
        Image::still(self.size, self.pixels.iter().map(texel).collect())
    }
}

/// The old pixels under a new one, each with its share. The box is never narrower than an old
/// pixel, so this averages when it shrinks a row and interpolates when it stretches one.
fn footprint(index: u32, old: u32, new: u32) -> impl Iterator<Item = (i32, f32)> {
    let ratio = f64::from(old) / f64::from(new);
    let (middle, width) = ((f64::from(index) + 0.5) * ratio, ratio.max(1.0));
    let (start, end) = (middle - width / 2.0, middle + width / 2.0);
    (start.floor() as i32..end.ceil() as i32).map(move |pixel| {
        let covered = end.min(f64::from(pixel + 1)) - start.max(f64::from(pixel));
        (pixel, (covered / width) as f32)
    })
}
