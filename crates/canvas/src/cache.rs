use std::{cell::RefCell, rc::Rc};

use crate::{layers::Sorter, stamps::Stamps, text::Typesetter};

/// What a canvas keeps from frame to frame: layouts, glyphs, the parts of shapes, and the buffers of
/// its sorts. It is bounded, and clones share it.
///
/// It is never state: an empty cache gives the same sizes and the same pictures.
#[derive(Clone, Default)]
pub struct CanvasCache(Rc<Shared>);

#[derive(Default)]
struct Shared {
    typesetter: RefCell<Typesetter>,
    stamps: RefCell<Stamps>,
    /// One for each depth to which sorts have been nested.
    sorters: RefCell<Vec<Sorter>>,
}

impl CanvasCache {
    pub(crate) fn typesetter(&self) -> &RefCell<Typesetter> {
        &self.0.typesetter
    }

    pub(crate) fn stamps(&self) -> &RefCell<Stamps> {
        &self.0.stamps
    }

    pub(crate) fn sorters(&self) -> &RefCell<Vec<Sorter>> {
        &self.0.sorters
    }
}
