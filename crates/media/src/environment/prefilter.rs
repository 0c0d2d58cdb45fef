//! Blurs a panorama by GGX's lobe.
//!
//! Random samples would miss a small sun, or speckle it. Instead every part of the sky is summed:
//! in small patches near the lobe's middle, and in larger ones further out, as Barnes and Hut sum
//! gravity. A patch shines from the centre of its light, so a sun stays in its place.

use std::f32::consts::PI;

use glam::{UVec2, Vec3, Vec4};

use super::panorama::{Directions, Panorama};

/// The rows of the largest patches.
const FEWEST_ROWS: u32 = 8;

#[derive(Clone, Copy)]
struct Patch {
    direction: Vec3,
    area: f32,
    /// Radiance times area.
    power: Vec3,
}

impl Patch {
    fn merged(parts: [Self; 4]) -> Self {
        let mut sum = Self { direction: Vec3::ZERO, area: 0.0, power: Vec3::ZERO };
        // The area gives a black patch a centre too.
        let weight = |part: &Self| part.power.element_sum() + part.area * 1e-12;
        let total: f32 = parts.iter().map(weight).sum();
        for part in &parts {
            sum.direction += part.direction * (weight(part) / total);
            sum.area += part.area;
            sum.power += part.power;
        }
        Self { direction: sum.direction.normalize(), ..sum }
    }
}

/// A panorama's patches at one size.
struct Grid {
    size: UVec2,
    patches: Vec<Patch>,
}

impl Grid {
    /// Half the size of a finer one, whose patches are given.
    fn halved(finer: UVec2, patch: impl Fn(u32, u32) -> Patch) -> Self {
        let size = finer / 2;
        let patches = (0..size.element_product()).map(|index| {
            let (x, y) = (index % size.x * 2, index / size.x * 2);
            Patch::merged([patch(x, y), patch(x + 1, y), patch(x, y + 1), patch(x + 1, y + 1)])
        });
        Self { size, patches: patches.collect() }
    }

    #[inline]
    fn patch(&self, x: u32, y: u32) -> &Patch {
        &self.patches[(y * self.size.x + x) as usize]
    }
}

/// A quadtree of the sky's light.
pub(super) struct Patches {
    finer: Vec<Grid>,
    coarsest: Grid,
}

impl Patches {
    /// The panorama's height is a power of two, and its light is valid.
    pub(super) fn new(panorama: &Panorama<'_>) -> Self {
        let directions = Directions::new(panorama.size());
        let mut coarsest = Grid::halved(panorama.size(), |x, y| {
            let (direction, area) = directions.of(x, y);
            Patch { direction, area, power: panorama.pixel(x, y) * area }
        });
        let mut finer = Vec::new();
        while coarsest.size.y > FEWEST_ROWS {
            let halved = Grid::halved(coarsest.size, |x, y| *coarsest.patch(x, y));
            finer.push(std::mem::replace(&mut coarsest, halved));
        }
        Self { finer, coarsest }
    }

    /// See [`Environment::average`](super::Environment::average).
    pub(super) fn average(&self) -> f32 {
        let patches = self.coarsest.patches.iter();
        let power: Vec3 = patches.clone().map(|patch| patch.power).sum();
        (power.max_element() / patches.map(|patch| patch.area).sum::<f32>()).max(1e-12)
    }

    /// The light that a surface reflects straight back along each of some close directions.
    pub(super) fn blurred(&self, directions: [[Vec3; 4]; 4], roughness: f32) -> [[Vec3; 4]; 4] {
        let mut lobes = Lobes::new(directions, roughness);
        for y in 0..self.coarsest.size.y {
            for x in 0..self.coarsest.size.x {
                lobes.gather(&self.coarsest, &self.finer, x, y);
            }
        }
        lobes.rows.map(|Row { sums: [red, green, blue, area], .. }| {
            std::array::from_fn(|i| Vec3::new(red[i], green[i], blue[i]) / area[i])
        })
    }
}

/// Sixteen lobes side by side, which share one walk of the tree.
struct Lobes {
    rows: [Row; 4],
    middle: Vec3,
    /// From the middle to the furthest of them.
    radius: f32,
    /// GGX's alpha, squared.
    alpha2: f32,
    /// How wide a patch may be, as a part of its distance from the middle.
    coarseness: f32,
}

/// Four lobes, one in each lane.
struct Row {
    direction: [Vec4; 3],
    /// The weighted red, green, blue and area.
    sums: [Vec4; 4],
}

impl Lobes {
    fn new(directions: [[Vec3; 4]; 4], roughness: f32) -> Self {
        let all = directions.as_flattened();
        let middle = all.iter().sum::<Vec3>().normalize();
        let row = |row: [Vec3; 4]| Row {
            direction: [0, 1, 2].map(|axis| row.map(|it| it[axis]).into()),
            sums: [Vec4::ZERO; 4],
        };
        Self {
            rows: directions.map(row),
            middle,
            radius: all.iter().map(|it| it.distance(middle)).fold(0.0, f32::max),
            alpha2: roughness.powi(4),
            // A wide lobe gets more of its light from far away, and there are few of them to sum.
            coarseness: 0.55 - 0.48 * roughness,
        }
    }

    fn gather(&mut self, grid: &Grid, finer: &[Grid], x: u32, y: u32) {
        let patch = grid.patch(x, y);
        let width = PI / grid.size.y as f32;
        let distance = (patch.direction.distance(self.middle) - self.radius - width / 2.0).max(0.0);
        let allowed = self.coarseness * self.coarseness * (distance * distance + 2.0 * self.alpha2);
        match finer.split_last() {
            _ if distance > 1.6 => {} // Below the horizon of every lobe.
            Some((grid, finer)) if width * width > allowed => {
                for corner in 0..4 {
                    self.gather(grid, finer, x * 2 + corner % 2, y * 2 + corner / 2);
                }
            }
            _ => self.add(patch),
        }
    }

    fn add(&mut self, &Patch { direction, area, power }: &Patch) {
        let (slope, offset) = ((self.alpha2 - 1.0) / 2.0, (self.alpha2 + 1.0) / 2.0);
        for Row { direction: [x, y, z], sums } in &mut self.rows {
            let cosine = *x * direction.x + *y * direction.y + *z * direction.z;
            let spread = cosine * slope + offset;
            let weight = cosine.max(Vec4::ZERO) / (spread * spread);
            sums[0] += weight * power.x;
            sums[1] += weight * power.y;
            sums[2] += weight * power.z;
            sums[3] += weight * area;
        }
    }
}
