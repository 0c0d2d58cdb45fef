use greenroom_abstractions::Handle;
use greenroom_canvas::Canvas;
use greenroom_media::{Atlas, Rect};

/// What a [`Skin::sheet`](crate::Skin::sheet) draws.
#[derive(Clone, Copy, Debug)]
pub struct SheetSkin {
    atlas: Handle<Atlas>,
    name: &'static str,
    scale: f32,
    /// A pointer, so that a game with no such skin is built without that code.
    draw: fn(Self, &mut Canvas, Rect),
}

impl SheetSkin {
    pub(crate) const fn new(atlas: Handle<Atlas>, name: &'static str, scale: f32) -> Self {
        fn draw(skin: SheetSkin, canvas: &mut Canvas, area: Rect) {
            canvas.nine_slice_from(skin.atlas, skin.name, area, skin.scale);
        }
        Self { atlas, name, scale, draw }
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, area: Rect) {
        (self.draw)(self, canvas, area);
    }
}

impl PartialEq for SheetSkin {
    fn eq(&self, other: &Self) -> bool {
        (self.atlas, self.name, self.scale) == (other.atlas, other.name, other.scale)
    }
}
