use std::{cell::RefCell, rc::Rc};

use crate::{glyph_atlas::GlyphAtlas, layers::Sorter, text::Typesetter};

/// What a canvas keeps from frame to frame: layouts, glyphs, the parts of shapes, and the buffers of
/// its sorts. It is bounded, and clones share it.
///
/// It is never state: an empty cache gives the same sizes and the same pictures.
#[derive(Clone, Default)]
pub struct CanvasCache {
    pub(crate) typesetter: Rc<RefCell<Typesetter>>,
    pub(crate) glyph_atlas: Rc<RefCell<GlyphAtlas>>,
    /// One for each depth to which sorts have been nested.
    pub(crate) sorters: Rc<RefCell<Vec<Sorter>>>,
}
