use std::{any::Any, cell::RefCell, rc::Rc};

use crate::{glyph_atlas::GlyphAtlas, layers::Sorter, text::Typesetter};

/// What a canvas keeps from frame to frame: layouts, glyphs, the parts of shapes, and the buffers of
/// its sorts. It is bounded, and clones share it.
///
/// It is never state: an empty cache with the same [fallback fonts](Self::set_fallback_fonts) gives
/// the same sizes and the same pictures.
#[derive(Clone, Default)]
pub struct CanvasCache {
    pub(crate) typesetter: Rc<RefCell<Typesetter>>,
    pub(crate) glyph_atlas: Rc<RefCell<GlyphAtlas>>,
    /// One for each depth to which sorts have been nested.
    pub(crate) sorters: Rc<RefCell<Vec<Sorter>>>,
    /// What other features keep. It is found by type, so that a game has no code for those that it
    /// does not use.
    parts: Rc<RefCell<Vec<Rc<dyn Any>>>>,
}

impl CanvasCache {
    pub(crate) fn part<T: Default + 'static>(&self) -> Rc<RefCell<T>> {
        let mut parts = self.parts.borrow_mut();
        parts.iter().find_map(|part| part.clone().downcast().ok()).unwrap_or_else(|| {
            let part = Rc::<RefCell<T>>::default();
            parts.push(part.clone());
            part
        })
    }
}
