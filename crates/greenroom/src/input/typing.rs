//! Text, which follows the keyboard's layout where buttons follow its places.

use greenroom_abstractions::{Button, Composition, InputEvent, Key, Request, Typing};
use greenroom_media::Rect;

use super::Input;
use crate::Context;

/// Text. It comes only while it is [wanted](Context::want_text).
impl Input {
    /// What the player typed, pasted and edited since the last tick, in order.
    pub fn typing(&self) -> &[Typing] {
        &self.typing
    }

    /// What a dead key or an input method is still working on.
    pub fn composition(&self) -> Option<&Composition> {
        Some(&self.devices.composition).filter(|composition| !composition.is_empty())
    }

    pub(super) fn apply_typing(&mut self, event: InputEvent) {
        self.devices.composition.apply(event);
        match (event, self.typing.last_mut()) {
            (InputEvent::Typed(letter), Some(Typing::Text(text))) => text.push(letter),
            (InputEvent::Typed(letter), _) => self.typing.push(Typing::Text(letter.into())),
            (InputEvent::Edited(edit, select), _) => {
                self.typing.push(Typing::Edit { edit, select })
            }
            _ => {}
        }
    }
}

/// Text. The context is only shared, so that a menu can call these.
impl Context {
    /// Asks for [typing](Input::typing) until the next tick, so call it in each tick while a field
    /// has the caret. It switches on the input method, whose candidates appear beside this area in
    /// logical pixels, and a phone's keyboard.
    ///
    /// Meanwhile the keys that type or edit press no action. Enter, Escape, Tab, Up, Down, Page Up,
    /// Page Down and the function keys still do.
    ///
    /// ```
    /// # use greenroom::{Edit, Typing, prelude::*};
    /// fn type_into(name: &mut String, area: Rect, ctx: &Context) {
    ///     ctx.want_text(area);
    ///     for typing in ctx.input().typing() {
    ///         match typing {
    ///             Typing::Text(text) => name.push_str(text),
    ///             Typing::Edit { edit: Edit::Backspace, .. } => _ = name.pop(),
    ///             Typing::Edit { edit: Edit::Copy, .. } => ctx.copy_text(name.as_str()),
    ///             _ => {}
    ///         }
    ///     }
    /// }
    /// ```
    pub fn want_text(&self, area: Rect) {
        let is_finite = area.min.is_finite() && area.max.is_finite();
        self.wishes.text_area.set(Some(if is_finite { area } else { Rect::default() }));
    }

    /// Puts text on the clipboard after this tick. A replay and the ticks that a rewind repeats leave
    /// the clipboard alone.
    pub fn copy_text(&self, text: impl Into<String>) {
        self.copied.set(Some(text.into()));
    }

    /// Moves what was copied to the outbox.
    pub(crate) fn flush_copied(&mut self) {
        self.outbox.requests.extend(self.copied.take().map(Request::Copy));
    }
}

/// Whether an event is the press of a key that belongs to a text while one is wanted.
pub(super) fn is_typing_key(event: InputEvent) -> bool {
    use Key::*;
    let InputEvent::Pressed(Button::Key(key)) = event else { return false };
    !matches!(key, Enter | NumpadEnter | Escape | Tab | Up | Down | PageUp | PageDown)
        && !(F1..=F12).contains(&key)
}
