//! The window's state, which `window.js` in `web/greenroom` reads after each frame. The page asks, and
//! is not called, because following it sends events that would enter the game a second time.

use std::sync::{Arc, Weak};

use glam::UVec2;
use greenroom_abstractions::{CursorState, InputEvent, media::Image};
use wasm_bindgen::prelude::*;

use super::player::{Player, Result, thrown};

/// Enough for a game to save, hear that it has, and quit.
const TICKS_TO_CLOSE: u32 = 4;

/// A picture that the page has been given, with the pixel of it that points.
#[derive(Default)]
pub(super) struct SentPicture(Weak<Image>, UVec2);

impl SentPicture {
    /// The width, the hotspot and the pixels, unless the page has them.
    fn update(&mut self, image: &Arc<Image>, hotspot: UVec2) -> Option<Vec<u32>> {
        if self.0.as_ptr() == Arc::as_ptr(image) && self.1 == hotspot {
            return None;
        }
        *self = Self(Arc::downgrade(image), hotspot);
        let mut words = vec![image.size().x, hotspot.x, hotspot.y];
        words.extend(image.pixels().iter().copied().map(u32::from_le_bytes));
        Some(words)
    }
}

#[wasm_bindgen]
impl Player {
    /// The page's title.
    pub fn title(&self) -> String {
        self.session.window().title.into()
    }

    /// The page's icon, if it has changed.
    pub fn new_icon(&mut self) -> Option<Vec<u32>> {
        self.icon.update(self.session.window().icon?, UVec2::ZERO)
    }

    /// Whether the cursor is an `arrow`, `hidden`, `captured` or a `picture`.
    pub fn cursor(&self) -> String {
        let kind = match self.session.window().cursor {
            CursorState::Hidden => "hidden",
            CursorState::Captured => "captured",
            CursorState::Image(..) => "picture",
            CursorState::Arrow => "arrow",
        };
        kind.into()
    }

    /// The cursor's picture, if it has changed.
    pub fn new_cursor(&mut self) -> Option<Vec<u32>> {
        let CursorState::Image(image, hotspot) = self.session.window().cursor else { return None };
        self.cursor.update(image, hotspot)
    }

    /// Whether the player has chosen full screen.
    pub fn is_fullscreen(&self) -> bool {
        self.session.window_options().fullscreen
    }

    /// Takes a choice that the player has made outside the game.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.session.set_fullscreen(fullscreen);
    }

    /// The most frames in a second, or 0.
    pub fn frame_limit(&self) -> u32 {
        self.session.window_options().frame_limit.unwrap_or(0)
    }

    /// Says whether the game has the keyboard.
    pub fn set_focused(&mut self, has_focus: bool) {
        self.session.input(InputEvent::Focused(has_focus));
    }

    /// Takes the browser's languages, with commas between them.
    pub fn set_languages(&mut self, tags: &str) {
        self.session.set_languages(tags.split(','));
    }

    /// Asks a game that wants to be asked whether its page may close, and says whether it objects.
    /// A browser gives no later moment for the answer, so the ticks run now.
    pub fn objects_to_closing(&mut self) -> Result<bool> {
        let session = &mut self.session;
        if !session.frame.game.settings().handles_close {
            return Ok(false);
        }
        session.request_close();
        for _ in 0..TICKS_TO_CLOSE {
            if !session.is_over() {
                session.step().map_err(thrown)?;
            }
        }
        Ok(!session.is_over())
    }
}
