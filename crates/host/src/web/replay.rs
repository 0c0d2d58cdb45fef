//! Replays in a browser, which has no `--replay`.

use wasm_bindgen::prelude::*;

use super::player::{Player, Result, thrown};

#[wasm_bindgen]
impl Player {
    /// Plays a recording in place of the running game, and pauses at its end.
    pub fn replay(&mut self, recording: Vec<u8>) -> Result<()> {
        self.session.replay(recording).map_err(thrown)
    }

    /// Runs up to so many of its ticks at once, and says whether it has ended.
    pub fn fast_forward(&mut self, ticks: u32) -> Result<bool> {
        self.session.fast_forward(ticks).map_err(thrown)
    }
}
