use std::fmt::{self, Display, Write};

use serde::{Deserialize, Serialize};

/// Anything that an action can be bound to. It displays as a player would call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(Mouse),
    /// A gamepad's button, or one direction of a stick.
    Pad(Pad),
    /// The first finger on the screen, which also moves the pointer.
    Touch,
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
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadComma, NumpadEqual,
    /// It acts as `Enter` until something is bound to it.
    NumpadEnter,
    NumLock, CapsLock, ScrollLock, PrintScreen, Pause, ContextMenu,
    /// The Windows or Command key on the left.
    MetaLeft,
    MetaRight,
    /// The key beside the left Shift, which a US keyboard lacks.
    IntlBackslash,
    IntlRo, IntlYen,
}

/// A gamepad's control by its place, so `South` is A on one pad and the cross on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names explain themselves")]
#[rustfmt::skip]
pub enum Pad {
    South, East, West, North, Select, Start,
    Left, Right, Up, Down,
    LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown, LeftStickClick,
    RightStickLeft, RightStickRight, RightStickUp, RightStickDown, RightStickClick,
}

impl Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Words { out: f, last: None };
        match self {
            Self::Key(key) => write!(words, "{key:?}"),
            Self::Mouse(button) => write!(words, "{button:?}Click"),
            Self::Pad(control) => write!(words, "Pad{control:?}"),
            Self::Touch => words.write_str("Touch"),
        }
    }
}

/// Writes the names of variants as words: "NumpadEnter" as "Numpad enter", and "Digit1" as "1".
struct Words<W> {
    out: W,
    last: Option<char>,
}

impl<W: Write> Write for Words<W> {
    fn write_str(&mut self, name: &str) -> fmt::Result {
        name.trim_start_matches("Digit").chars().try_for_each(|letter| {
            match (self.last.replace(letter), letter) {
                (Some(_), 'A'..='Z') | (Some('a'..='z'), '0'..='9') => {
                    write!(self.out, " {}", letter.to_ascii_lowercase())
                }
                _ => self.out.write_char(letter),
            }
        })
    }
}

impl From<Pad> for Button {
    fn from(control: Pad) -> Self {
        Self::Pad(control)
    }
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
