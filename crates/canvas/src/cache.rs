use std::{cell::RefCell, rc::Rc};

use crate::{glyph_atlas::GlyphAtlas, layers::Sorter, text::Typesetter};

/// What a canvas keeps from frame to frame: layouts, glyphs, the parts of shapes, and the buffers of
/// its sorts. It is bounded, and clones share it.
///
/// It is never state: an empty cache gives the same sizes and the same pictures.
#[derive(Clone, Default)]
pub struct CanvasCache(Rc<Shared>);

#[derive(Default)]
struct Shared {
    typesetter: RefCell<Typesetter>,
    glyph_atlas: RefCell<GlyphAtlas>,
    /// One for each depth to which sorts have been nested.
    sorters: RefCell<Vec<Sorter>>,
}

impl CanvasCache {
    pub(crate) fn typesetter(&self) -> &RefCell<Typesetter> {
        &self.0.typesetter
    }

    pub(crate) fn glyph_atlas(&self) -> &RefCell<GlyphAtlas> {
        &self.0.glyph_atlas
    }

    pub(crate) fn sorters(&self) -> &RefCell<Vec<Sorter>> {
        &self.0.sorters
    }
}
