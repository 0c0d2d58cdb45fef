use std::{
    fmt::{self, Display, Write},
    rc::Rc,
};

use glam::Vec2;
use greenroom_abstractions::AssetLookup;

use super::{TextStyle, fonts::FontStack, layout::Layout};
use crate::CanvasCache;

impl CanvasCache {
    /// The most bytes of one text that are drawn or measured. The rest is cut off.
    pub const MAX_TEXT: usize = 256 << 10;

    /// The size that text takes: the width of its longest line, and the height of all of them.
    pub fn measure_text(
        &self,
        assets: &dyn AssetLookup,
        text: impl Display,
        style: TextStyle,
    ) -> Vec2 {
        let layout = self.lay_out(assets, &text, &style);
        layout.map_or(Vec2::ZERO, |layout| layout.size(style.line_spacing) * style.size)
    }

    pub(super) fn lay_out(
        &self,
        assets: &dyn AssetLookup,
        text: &dyn Display,
        style: &TextStyle,
    ) -> Option<Rc<Layout>> {
        if !style.is_usable() {
            return None;
        }
        // A `Display` is the game's own code, so nothing is borrowed while it runs.
        let mut written = Limited(std::mem::take(&mut self.typesetter.borrow_mut().order.text));
        written.0.clear();
        _ = write!(written, "{text}");

        let mut typesetter = self.typesetter.borrow_mut();
        typesetter.order.text = written.0;
        Some(typesetter.lay_out(FontStack { named: style.fonts, assets }, style.wrap_ems()))
    }
}

/// Takes text until it is full.
struct Limited(String);

impl Write for Limited {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(CanvasCache::MAX_TEXT - self.0.len());
        self.0.push_str(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
