use std::{borrow::Cow, marker::PhantomData};

use crate::RowWidget;

/// What a list shows.
pub(crate) struct Rows<'a, C> {
    pub(crate) count: usize,
    pub(crate) row: Box<dyn RowSource + 'a>,
    pub(crate) choice: Option<Box<dyn Fn(usize) -> C + 'a>>,
}

/// Makes rows. A boxed closure would name their lifetime, and then a `Widget<'static, _>` could not
/// stand beside one that borrows.
pub(crate) trait RowSource {
    fn at(&self, index: usize) -> RowWidget<'_>;
}

struct Closure<'a, F>(F, PhantomData<&'a ()>);

impl<'a, F: Fn(usize) -> RowWidget<'a>> RowSource for Closure<'a, F> {
    fn at(&self, index: usize) -> RowWidget<'_> {
        self.0(index)
    }
}

impl RowSource for Vec<Cow<'_, str>> {
    fn at(&self, index: usize) -> RowWidget<'_> {
        crate::text(&*self[index])
    }
}

impl<'a, C> Rows<'a, C> {
    pub(crate) fn new(count: usize, row: impl Fn(usize) -> RowWidget<'a> + 'a) -> Self {
        Self { count, row: Box::new(Closure(row, PhantomData)), choice: None }
    }
}
