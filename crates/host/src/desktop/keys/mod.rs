//! From winit's buttons to ours.

mod layout;

use greenroom_abstractions::{Button, Key, Mouse};
pub(super) use layout::Layout;
use winit::{
    event::{KeyEvent, MouseButton},
    keyboard::{self, KeyCode, NamedKey, PhysicalKey},
};

pub(crate) fn mouse(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Mouse::Left.into()),
        MouseButton::Right => Some(Mouse::Right.into()),
        MouseButton::Middle => Some(Mouse::Middle.into()),
        _ => None,
    }
}

/// The editing key or the letter that the layout makes of a key. A script without Latin letters has
/// its shortcuts where a US keyboard does.
pub(crate) fn meaning(event: &KeyEvent) -> Option<Key> {
    use Key::*;
    const LETTERS: [Key; 26] =
        [A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z];
    Some(match &event.logical_key {
        keyboard::Key::Character(text) => match *text.to_ascii_lowercase().as_bytes() {
            [letter @ b'a'..=b'z'] => LETTERS[usize::from(letter - b'a')],
            [_] => return None,
            _ => key(event.physical_key).filter(|key| LETTERS.contains(key))?,
        },
        keyboard::Key::Named(NamedKey::Enter) => Enter,
        keyboard::Key::Named(NamedKey::Tab) => Tab,
        keyboard::Key::Named(NamedKey::Escape) => Escape,
        keyboard::Key::Named(NamedKey::Backspace) => Backspace,
        keyboard::Key::Named(NamedKey::Delete) => Delete,
        keyboard::Key::Named(NamedKey::Insert) => Insert,
        keyboard::Key::Named(NamedKey::Home) => Home,
        keyboard::Key::Named(NamedKey::End) => End,
        keyboard::Key::Named(NamedKey::ArrowLeft) => Left,
        keyboard::Key::Named(NamedKey::ArrowRight) => Right,
        keyboard::Key::Named(NamedKey::ArrowUp) => Up,
        keyboard::Key::Named(NamedKey::ArrowDown) => Down,
        _ => return None,
    })
}

pub(crate) fn key(key: PhysicalKey) -> Option<Key> {
    macro_rules! table {
        (renamed: $($theirs:ident $ours:ident),*; same: $($same:ident)*) => {
            match key {
                $(PhysicalKey::Code(KeyCode::$theirs) => Some(Key::$ours),)*
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    table! {
        renamed:
            KeyA A, KeyB B, KeyC C, KeyD D, KeyE E, KeyF F, KeyG G, KeyH H, KeyI I, KeyJ J, KeyK K,
            KeyL L, KeyM M, KeyN N, KeyO O, KeyP P, KeyQ Q, KeyR R, KeyS S, KeyT T, KeyU U, KeyV V,
            KeyW W, KeyX X, KeyY Y, KeyZ Z,
            ArrowLeft Left, ArrowRight Right, ArrowUp Up, ArrowDown Down,
            SuperLeft MetaLeft, SuperRight MetaRight;
        same:
            Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
            F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
            Home End PageUp PageDown Insert Delete Space Enter Escape Tab Backspace
            ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
            Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash
            Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
            NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma
            NumpadEqual NumpadEnter NumLock CapsLock ScrollLock PrintScreen Pause ContextMenu
            IntlBackslash IntlRo IntlYen
    }
}
