//! What a build with devtools adds to a [`Player`]: commands, typing, edits and new code.

use greenroom_devtools::Keystroke;
use greenroom_state::Snapshot;
use wasm_bindgen::prelude::*;

use super::{
    downloads,
    input::named,
    player::{Player, Result, thrown},
};
use crate::assets::is_still_loading;

#[wasm_bindgen]
impl Player {
    /// Queues a palette command.
    pub fn exec(&mut self, command: String) {
        self.session.tools.script.waiting.push_back(command);
    }

    /// The next command's result as JSON, once it has settled.
    pub fn answer(&mut self) -> Option<String> {
        self.session.next_answer().map(|answer| answer.to_string())
    }

    /// Types into the palette.
    pub fn type_text(&mut self, text: String) {
        self.session.tools.overlay.type_in(Keystroke::Text(text));
    }

    /// Presses an editing key in the palette, by the name of its `Key`.
    pub fn type_key(&mut self, name: &str, shift: bool, control: bool) {
        if let Some(key) = named(name) {
            self.session.tools.overlay.type_in(Keystroke::Edit { key, shift, control });
        }
    }

    /// Reloads a file of the asset root, and whatever depends on it.
    pub fn changed(&self, path: &str) {
        downloads::changed(path);
    }

    /// The state of the game, once it is running.
    pub fn capture(&self) -> Option<Vec<u8>> {
        Some(self.session.frame.game.snapshot().ok()?.as_bytes().into())
    }

    /// Whether the game is paused.
    pub fn is_paused(&self) -> bool {
        self.session.frame.game.is_paused()
    }

    /// Takes over another build's state, after a trial tick. It says `false` while that state's
    /// assets are being downloaded, and must then be called again.
    pub fn adopt(&mut self, state: Vec<u8>, is_paused: bool) -> Result<bool> {
        let state = Snapshot::from_bytes(state).map_err(|error| thrown(error.into()))?;
        let frame = &mut self.session.frame;
        if is_paused {
            frame.game.pause(0)
        } else {
            frame.game.resume()
        }
        frame.poll_assets();
        if !frame.assets.cache.is_idle() {
            return Ok(false);
        }
        let code = frame.game.module.code();
        match self.session.swap(Ok(code), Some(state)) {
            Err(error) if is_still_loading(&error) => Ok(false),
            swapped => swapped.map(|_| true).map_err(thrown),
        }
    }
}
