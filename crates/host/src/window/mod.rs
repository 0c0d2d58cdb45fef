//! What the desktop and the page share of the window. Each of them reads the [`Session`] after a
//! frame, and makes the real window agree.

mod options;
mod shortcuts;

use greenroom_abstractions::{CursorState, InputEvent, Name, WindowOptions, WindowState};
pub(crate) use options::kept_options;
pub(crate) use shortcuts::{Modifiers, Shortcut};

use crate::Session;

/// More than anyone reads, and few enough to number with a byte.
const MAX_LANGUAGES: u8 = 16;

/// The window.
impl Session {
    /// What the window should show and ask for now.
    ///
    /// The cursor is not captured and no text is wanted unless the player has the controls: not in a
    /// replay, a rewind's repeated ticks or a pause of the host, nor from under the overlay.
    pub fn window(&self) -> WindowState<'_> {
        let mut window = self.frame.game.window();
        let is_played = self.frame.timeline.is_live() && !self.frame.game.is_paused();
        let (has_mouse, has_keys) = cfg_select! {
            feature = "devtools" => {
                (!self.tools.overlay.is_open(), !self.tools.overlay.has_keyboard())
            }
            _ => (true, true),
        };
        if !(is_played && has_mouse)
            && matches!(window.cursor, CursorState::Captured | CursorState::Hidden)
        {
            window.cursor = CursorState::Arrow;
        }
        window.text_area.take_if(|_| !(is_played && has_keys));
        window
    }

    /// The player's choices, which the real window follows. They are not the game's idea of them,
    /// which a replay or a rewind takes back.
    pub fn window_options(&self) -> WindowOptions {
        self.frame.peripherals.hardware.window_options()
    }

    /// Makes a choice that the player has made outside the game, as by Alt+Enter, and keeps it.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        let mut options = self.window_options();
        options.fullscreen = fullscreen;
        self.input(InputEvent::WindowOptions(options));
    }

    /// Says which languages the player prefers, as BCP 47 tags from the best. A session starts with
    /// none, and a window gives it the system's before its first frame.
    pub fn set_languages(&mut self, tags: impl IntoIterator<Item: AsRef<str>>) {
        let mut tags = tags.into_iter().filter(|tag| !tag.as_ref().is_empty());
        for rank in 0..MAX_LANGUAGES {
            let tag = tags.next().map_or(Name::new(""), |tag| Name::intern(tag.as_ref()));
            self.input(InputEvent::Language(rank, tag));
        }
    }

    /// Gives the next tick text that was typed, pasted or committed by an input method.
    pub fn type_text(&mut self, text: &str) {
        InputEvent::typed(text).for_each(|event| self.input(event));
    }

    /// Says what a dead key or an input method is working on, with its caret after so many
    /// characters. An empty text ends that.
    pub fn compose(&mut self, text: &str, caret: usize) {
        InputEvent::composing(text, caret).for_each(|event| self.input(event));
    }

    /// The text that the game last copied, if it has not been taken. A window puts it on the
    /// clipboard after each frame, and off screen a test takes it.
    pub fn take_copied(&mut self) -> Option<String> {
        self.frame.peripherals.copied.take()
    }

    /// Does what the window's close button does: asks the game if it wants to be asked and can
    /// answer, and otherwise ends it.
    pub fn request_close(&mut self) {
        let game = &mut self.frame.game;
        let can_answer =
            game.status().has_scene && !game.is_paused() && !self.frame.timeline.is_replaying();
        if can_answer && game.settings().handles_close {
            self.input(InputEvent::CloseRequested);
        } else {
            game.quit();
        }
    }
}
