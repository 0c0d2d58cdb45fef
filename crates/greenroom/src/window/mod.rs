//! The window, as state that the host follows.

mod cursor;
mod options;

use std::cell::Cell;

pub use cursor::Cursor;
pub use greenroom_abstractions::WindowOptions;
use greenroom_abstractions::{Handle, Owner, Result, WindowState};
use greenroom_media::{Image, Rect};
use serde::{Deserialize, Serialize};

use crate::Context;

/// Something that happened to the window. A game receives it as an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// The player has turned to another window, as is a good moment to pause.
    FocusLost,
    /// The player is back.
    FocusGained,
}

/// What the game has asked of its window.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WindowWishes {
    title: Option<String>,
    icon: Option<Handle<Image>>,
    /// Each owner's cursor, from the oldest.
    cursors: Vec<(Owner, Cursor)>,
    /// Where text was wanted in the latest tick.
    pub(crate) text_area: Cell<Option<Rect>>,
}

impl WindowWishes {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(Owner) -> bool) {
        self.cursors.retain(|&(owner, _)| keep(owner));
    }
}

/// The window.
impl Context {
    /// Gives the window another title than the one in [`Game::new`](crate::Game::new).
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.wishes.title = Some(title.into());
    }

    /// Makes a loaded image the window's icon, or the page's. The window keeps the icon when the
    /// image is released.
    pub fn set_icon(&mut self, image: Handle<Image>) -> Result {
        self.asset(image)?;
        self.wishes.icon = Some(image);
        Ok(())
    }

    /// Whether the window has the keyboard. Each change is also a [`WindowEvent`].
    pub fn has_focus(&self) -> bool {
        self.input.devices.hardware.has_focus()
    }

    /// Whether [`quit`](Self::quit) closes anything. A page cannot close itself, so its menus should
    /// offer no Quit.
    pub fn can_quit(&self) -> bool {
        self.input.devices.hardware.can_quit()
    }

    pub(crate) fn window_state<'a>(&'a self, title: &'a str) -> WindowState<'a> {
        let mut state = WindowState::default();
        state.title = self.wishes.title.as_deref().unwrap_or(title);
        state.icon = self.wishes.icon.and_then(|icon| icon.get(&self.assets.loaded).ok());
        (state.cursor, state.text_area) = (self.cursor_state(), self.wishes.text_area.get());
        state
    }
}
