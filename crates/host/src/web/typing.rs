//! Text, from `typing.js` in `web/greenroom`.

use wasm_bindgen::prelude::*;

use super::{input::named, player::Player};
use crate::window::{Modifiers, Shortcut};

#[wasm_bindgen]
impl Player {
    /// While text is wanted, the left, top, right and bottom of where it goes.
    pub fn text_area(&self) -> Option<Vec<f32>> {
        let area = self.session.window().text_area?;
        Some(vec![area.min.x, area.min.y, area.max.x, area.max.y])
    }

    /// Takes text that was typed, pasted or committed.
    pub fn insert(&mut self, text: &str) {
        self.session.type_text(text);
    }

    /// Takes the text that is being composed, with its caret after so many characters.
    pub fn compose(&mut self, text: &str, caret: usize) {
        self.session.compose(text, caret);
    }

    /// Takes a key by what the layout has on it. It says `true` of an editing key, `false` of one
    /// that pastes, which is the browser's job, and nothing of any other.
    ///
    /// The bits of `held` are Shift, Control, Alt and Meta, from the lowest.
    pub fn edit(&mut self, name: &str, held: u8, is_mac: bool) -> Option<bool> {
        let [shift, control, alt, meta] = [1, 2, 4, 8].map(|bit| held & bit != 0);
        match Shortcut::of(named(name)?, Modifiers { shift, control, alt, meta }, is_mac)? {
            Shortcut::Edit(event) => self.session.input(event),
            Shortcut::Paste => return Some(false),
        }
        Some(true)
    }

    /// The text that the game has copied since the last call.
    pub fn take_copied(&mut self) -> Option<String> {
        self.session.take_copied()
    }
}
