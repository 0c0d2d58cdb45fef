use glam::Vec2;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

/// Something that the player did. Places and sizes are in logical pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputEvent {
    /// A button went down.
    Pressed(Button),
    /// A button came up.
    Released(Button),
    /// The pointer is now here.
    PointerMoved(Vec2),
    /// The wheel turned by this many lines, counting away from the player.
    Wheel(f32),
    /// The window lost the keyboard, so releases will not be heard.
    FocusLost,
    /// The window has this size now.
    Resized(Vec2),
    /// An action is held for one tick, whatever it is bound to. Scripts and tests play this way.
    Action(Name),
}

/// Anything that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(Mouse),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names explain themselves")]
pub enum Mouse {
    Left,
    Right,
    Middle,
}

/// A key by its place, named for what a US keyboard has there. So W, A, S and D form their
/// triangle on every layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names explain themselves")]
#[rustfmt::skip]
pub enum Key {
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    Left, Right, Up, Down, Home, End, PageUp, PageDown, Insert, Delete,
    Space, Enter, Escape, Tab, Backspace,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight,
    Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash,
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Mouse> for Button {
    fn from(button: Mouse) -> Self {
        Self::Mouse(button)
    }
}
