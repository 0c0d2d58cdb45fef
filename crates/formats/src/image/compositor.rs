//! A GIF or an APNG stores each frame as a change to the picture before it.

use glam::UVec2;

/// What becomes of a patch's area once its frame has been shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

/// A part of the picture. What reaches outside it is left out.
pub(super) struct Patch<'a> {
    pub(super) corner: UVec2,
    pub(super) size: UVec2,
    pub(super) rgba: &'a [u8],
    /// How many pixels lie between the starts of two rows.
    pub(super) stride: u32,
    /// Whether it is drawn over the picture, and not in its place.
    pub(super) blends: bool,
    pub(super) disposal: Disposal,
}

pub(super) struct Compositor {
    size: UVec2,
    /// What the next patch is drawn on. It is allocated for the first, after the limits are checked.
    ground: Vec<[u8; 4]>,
}

impl Compositor {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size, ground: Vec::new() }
    }

    /// The whole picture with this patch, as RGBA.
    pub(super) fn draw(&mut self, patch: Patch) -> Vec<u8> {
        self.ground.resize(self.size.element_product() as usize, [0; 4]);
        let mut picture = self.ground.clone();
        let corner = patch.corner.min(self.size);
        let shown = patch.size.min(self.size - corner);
        for y in 0..shown.y {
            let start = ((corner.y + y) * self.size.x + corner.x) as usize;
            let line = start..start + shown.x as usize;
            let row = &patch.rgba.as_chunks().0[(y * patch.stride) as usize..];
            for (below, &above) in picture[line.clone()].iter_mut().zip(row) {
                *below = if patch.blends { over(above, *below) } else { above };
            }
            match patch.disposal {
                Disposal::Keep => self.ground[line.clone()].copy_from_slice(&picture[line]),
                Disposal::Clear => self.ground[line].fill([0; 4]),
                Disposal::Restore => {}
            }
        }
        picture.into_flattened()
    }
}

fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    match above[3] {
        0 => below,
        255 => above,
        alpha => {
            let (top, bottom) = (u32::from(alpha), u32::from(below[3]));
            let (top, bottom) = (top * 255, bottom * (255 - top));
            let all = top + bottom;
            let mix = |at: usize| {
                ((u32::from(above[at]) * top + u32::from(below[at]) * bottom + all / 2) / all) as u8
            };
            [mix(0), mix(1), mix(2), ((all + 127) / 255) as u8]
        }
    }
}
