//! The window, as state that the host follows.

mod cursor;
mod options;

use std::cell::Cell;

pub use cursor::Cursor;
use glam::UVec2;
pub use greenroom_abstractions::WindowOptions;
use greenroom_abstractions::{Handle, Owner, Result, WindowState};
use greenroom_media::{Image, Name, Rect};
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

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

const MAX_ICON_SIDE: u32 = 512;

#[derive(Debug, Error, Diagnostic)]
#[error("`{name}` is too large for an icon: its size is {size}")]
#[diagnostic(
    code(greenroom::window::icon),
    help("an icon has up to {MAX_ICON_SIDE} pixels a side")
)]
struct UnfitIcon {
    name: Name,
    size: UVec2,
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

    /// Makes a loaded image of up to 512 pixels a side the window's icon, or the page's. The window
    /// keeps the icon when the image is released.
    pub fn set_icon(&mut self, image: Handle<Image>) -> Result {
        let size = self.asset(image)?.size();
        if size.max_element() > MAX_ICON_SIDE {
            return Err(UnfitIcon { name: image.name(), size }.into());
        }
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
        // The image may have been edited since.
        state.icon.take_if(|icon| icon.size().max_element() > MAX_ICON_SIDE);
        (state.cursor, state.text_area) = (self.cursor_state(), self.wishes.text_area.get());
        state
    }
}
