use std::rc::Rc;

use crate::{Checkpoint, search::fields::Measure};

/// A state that the search can go back to. It lives for as long as some view holds it.
pub(in crate::search) struct Cell {
    pub(in crate::search) checkpoint: Checkpoint,
    pub(in crate::search) measures: Vec<(Measure, i64)>,
    /// The controls that were held as it was reached.
    pub(in crate::search) held: Vec<usize>,
    /// A hash of its scenes' names.
    pub(super) scenes: u64,
    /// Its number among all cells.
    pub(super) serial: u64,
    pub(super) bytes: usize,
    ledger: Rc<Ledger>,
}

/// How many cells there are, and how much memory they take.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) bytes: std::cell::Cell<usize>,
    pub(super) alive: std::cell::Cell<usize>,
    made: std::cell::Cell<u64>,
}

impl Ledger {
    pub(super) fn cell(
        self: &Rc<Self>,
        checkpoint: Checkpoint,
        measures: &[(Measure, i64)],
        held: &[usize],
        scenes: u64,
    ) -> Rc<Cell> {
        let bytes =
            size_of::<Cell>() + checkpoint.bytes() + size_of_val(measures) + size_of_val(held);
        self.bytes.update(|all| all + bytes);
        self.alive.update(|alive| alive + 1);
        self.made.update(|made| made + 1);
        let (measures, held, serial) = (measures.into(), held.into(), self.made.get());
        Rc::new(Cell { checkpoint, measures, held, scenes, serial, bytes, ledger: self.clone() })
    }
}

impl Cell {
    pub(super) fn depth(&self) -> usize {
        self.checkpoint.trail().len()
    }
}

impl Drop for Cell {
    fn drop(&mut self) {
        self.ledger.bytes.update(|all| all - self.bytes);
        self.ledger.alive.update(|alive| alive - 1);
    }
}
