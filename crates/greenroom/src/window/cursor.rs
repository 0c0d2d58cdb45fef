use glam::UVec2;
use greenroom_abstractions::{CursorState, Handle, Result};
use greenroom_media::{Image, Name};
use miette::Diagnostic;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::Context;

/// The mouse's cursor while it is over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's own.
    #[default]
    Arrow,
    /// None, though the pointer still moves.
    Hidden,
    /// None, and the pointer stands still. The mouse gives [`raw_motion`](crate::Input::raw_motion)
    /// without end, as a 3D camera needs.
    Captured,
    /// A loaded image of up to 128 pixels a side, with the pixel of it that points. The system draws
    /// it, so it does not lag.
    Image(Handle<Image>, UVec2),
}

#[derive(Debug, Error, Diagnostic)]
#[error("`{name}` cannot be a cursor that points with the pixel {hotspot}: its size is {size}")]
#[diagnostic(
    code(greenroom::window::cursor),
    help("a cursor has up to 128 pixels a side, and points with one of them, counted from 0")
)]
struct UnfitCursor {
    name: Name,
    size: UVec2,
    hotspot: UVec2,
}

/// The cursor.
impl Context {
    /// Sets the caller's cursor, which ends when the caller does.
    ///
    /// The top scene's is shown, or else the one that a system set last. So a pause menu frees a
    /// cursor that the level under it has captured.
    ///
    /// ```
    /// # use greenroom::{Cursor, prelude::*};
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Look(Vec2);
    ///
    /// impl Scene for Look {
    ///     fn enter(&mut self, ctx: &mut Context) -> Result {
    ///         ctx.set_cursor(Cursor::Captured)
    ///     }
    ///     fn update(&mut self, ctx: &mut Context) -> Result {
    ///         Ok(self.0 += ctx.input().raw_motion() * 0.002)
    ///     }
    /// }
    /// ```
    pub fn set_cursor(&mut self, cursor: Cursor) -> Result {
        if let Cursor::Image(image, hotspot) = cursor {
            let size = self.asset(image)?.size();
            if !fits(size, hotspot) {
                return Err(UnfitCursor { name: image.name(), size, hotspot }.into());
            }
        }
        let owner = self.owner;
        self.wishes.retain(|other| other != owner);
        self.wishes.cursors.push((owner, cursor));
        Ok(())
    }

    pub(super) fn cursor_state(&self) -> CursorState<'_> {
        let (cursors, top) = (&self.wishes.cursors, self.stage.top());
        let scenes = cursors.iter().find(|&&(owner, _)| Some(owner) == top);
        let chosen = scenes.or_else(|| cursors.iter().rfind(|(owner, _)| owner.instance == 0));
        match chosen.map_or(Cursor::Arrow, |&(_, cursor)| cursor) {
            Cursor::Hidden => CursorState::Hidden,
            Cursor::Captured => CursorState::Captured,
            // The image may have been edited since.
            Cursor::Image(image, hotspot) => match image.get(&self.assets.loaded) {
                Ok(image) if fits(image.size(), hotspot) => CursorState::Image(image, hotspot),
                _ => CursorState::Arrow,
            },
            Cursor::Arrow => CursorState::Arrow,
        }
    }
}

fn fits(size: UVec2, hotspot: UVec2) -> bool {
    size.max_element() <= CursorState::MAX_SIDE && hotspot.cmplt(size).all()
}
