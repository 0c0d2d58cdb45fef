use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{IVec2, ivec2};

use super::blend::blend;

/// Some of a sprite's pixels, from `min` up to but not including `max`.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) min: IVec2,
    pub(super) max: IVec2,
}

/// Pixels with straight alpha, and where on the sprite they are.
pub(super) struct Picture {
    pub(super) area: Area,
    pub(super) pixels: Vec<[u8; 4]>,
}

impl Area {
    pub(super) fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub(super) fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Where each row of `part` lies among this area's pixels.
    pub(super) fn rows(self, part: Self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let (corner, size, stride) = (part.min - self.min, part.size(), self.size().x as usize);
        (corner.y..corner.y + size.y).map(move |y| {
            let start = y as usize * stride + corner.x as usize;
            start..start + size.x as usize
        })
    }
}

impl Picture {
    /// Blends in a picture that lies within this one.
    pub(super) fn draw(&mut self, top: &Self, mode: BlendMode, opacity: u8) {
        for (to, from) in self.area.rows(top.area).zip(top.area.rows(top.area)) {
            for (below, &above) in self.pixels[to].iter_mut().zip(&top.pixels[from]) {
                if above[3] != 0 {
                    *below = blend(*below, above, mode, opacity);
                }
            }
        }
    }

    /// The picture without its transparent margins.
    pub(super) fn trimmed(&self) -> Self {
        let filled_rows = (0..).zip(self.area.rows(self.area)).filter_map(|(y, row)| {
            let (row, filled) = (&self.pixels[row], |pixel: &[u8; 4]| pixel[3] != 0);
            let (left, right) = (row.iter().position(filled)?, row.iter().rposition(filled)?);
            let at = |x: usize| self.area.min + ivec2(x as i32, y);
            Some(Area { min: at(left), max: at(right) + 1 })
        });
        let area = filled_rows.reduce(Area::union).unwrap_or_default();
        let rows: Vec<_> = self.area.rows(area).map(|row| &self.pixels[row]).collect();
        Self { area, pixels: rows.concat() }
    }
}
