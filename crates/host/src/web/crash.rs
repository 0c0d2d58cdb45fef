//! A crash report in a page, which offers it as a download.
//!
//! A panic aborts, and the `Player` stays borrowed by the call that never returned. The rest of the
//! memory is sound, so the page can still ask for what is kept here.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use greenroom_abstractions::describe;
use greenroom_timeline::Mask;
use miette::Report;
use wasm_bindgen::prelude::*;

use super::player::Player;
use crate::{Frame, crash::Kept};

pub(crate) const NAME: &str = "web";

thread_local! {
    static KEPT: Cell<Option<Rc<RefCell<Kept>>>> = const { Cell::new(None) };
    /// The error that has ended the game.
    static ERROR: Cell<Option<String>> = const { Cell::new(None) };
}

/// Puts what the frame keeps where it can be reached after a panic.
pub(super) fn share(frame: &Frame) {
    KEPT.set(frame.crashes.kept().cloned());
}

pub(crate) fn leave(_: &mut Frame, error: &Report) {
    ERROR.set(Some(describe(error.as_ref())));
}

#[wasm_bindgen]
impl Player {
    /// The report of the error that ended the game, or else of the `trap` that the page has caught.
    /// It is empty if there is none. `address` is that of the game's folder, and is masked.
    pub fn crash_report(trap: Option<String>, address: String) -> Vec<u8> {
        let (Some(kept), Some(message)) = (KEPT.take(), ERROR.take().or(trap)) else {
            return Vec::new();
        };
        let mut mask = Mask::default();
        mask.add(address);
        kept.try_borrow().map(|kept| kept.report(message, &mask)).unwrap_or_default()
    }
}
