use glam::{IVec2, Vec2, ivec2};
use greenroom_abstractions::LoadError;
use greenroom_media::{AtlasFrame, Rect};

use super::syntax::Block;
use crate::problem::Problem;

impl Block<'_> {
    /// Whether it says where on a page it lies, as only a region does.
    pub(super) fn has_place(&self) -> bool {
        self.get("bounds").or(self.get("xy")).is_some()
    }

    /// The region as a frame, and its place in an animation.
    pub(super) fn region(&self) -> Result<(AtlasFrame, Option<u32>), LoadError> {
        let name = self.name;
        let fail = |what| self.error(name, Problem::damaged(format!("region `{name:.80}` {what}")));
        let (Some(corner), Some(size)) = self.pairs("bounds", ["xy", "size"])? else {
            return Err(fail("needs `bounds`, or `xy` and `size`"));
        };
        let (offset, full_size) = self.pairs("offsets", ["offset", "orig"])?;
        let full_size = full_size.filter(|&it| it != IVec2::ZERO).unwrap_or(size);
        if corner.min(size).min(full_size).min_element() < 0 {
            return Err(fail("has a negative place or size"));
        }

        let index = self.numbers("index")?.and_then(|[index]| u32::try_from(index).ok());
        let name = index.map_or_else(|| name.to_owned(), |index| format!("{name}_{index}"));
        let mut frame = AtlasFrame::new(name, corner.as_uvec2(), size.as_uvec2());
        let (size, offset) = (size.as_vec2(), offset.unwrap_or_default().as_vec2());
        frame.full_size = full_size.as_vec2();
        // libGDX measures from the bottom.
        frame.trim_offset = offset.with_y(frame.full_size.y - size.y - offset.y);
        (frame.rotated, frame.counter_clockwise) = self.rotation()?;
        frame.center = self.numbers("split")?.map(|split| center(split, frame.trim_offset, size));
        Ok((frame, index))
    }

    /// Two pairs of numbers, which the new layout puts in one field and the old in two.
    fn pairs(
        &self,
        new: &str,
        [first, second]: [&str; 2],
    ) -> Result<(Option<IVec2>, Option<IVec2>), LoadError> {
        Ok(match self.numbers(new)? {
            Some([x, y, width, height]) => (Some(ivec2(x, y)), Some(ivec2(width, height))),
            None => (self.numbers(first)?.map(IVec2::from), self.numbers(second)?.map(IVec2::from)),
        })
    }

    /// Whether it is turned a quarter, and whether that is counter-clockwise.
    fn rotation(&self) -> Result<(bool, bool), LoadError> {
        let Some(value) = self.get("rotate") else { return Ok((false, false)) };
        match &*value.to_ascii_lowercase() {
            "false" | "0" => Ok((false, false)),
            "true" | "90" => Ok((true, true)),
            "270" => Ok((true, false)),
            _ => {
                let what = format!("a rotation of `{value:.40}`");
                Err(self.error(value, Problem::unsupported(what, "pack rectangles, not polygons")))
            }
        }
    }
}

/// What the borders of a nine-patch leave of a packed picture.
fn center([left, right, top, bottom]: [i32; 4], corner: Vec2, size: Vec2) -> Rect {
    let (near, far) = (ivec2(left, top).as_vec2(), ivec2(right, bottom).as_vec2());
    // For a side with no mark the packer writes one border of the whole length, which stretches.
    let far = Vec2::select(near.cmpeq(Vec2::ZERO) & far.cmpeq(size), Vec2::ZERO, far);
    Rect { min: corner + near, max: corner + size - far }
}
