//! What a key means in a text, by the customs of the player's system.

use greenroom_abstractions::{Edit, InputEvent, Key};

/// The modifier keys that are held.
#[derive(Clone, Copy, Default)]
pub(crate) struct Modifiers {
    pub(crate) shift: bool,
    pub(crate) control: bool,
    pub(crate) alt: bool,
    /// The Command or Windows key.
    pub(crate) meta: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Shortcut {
    /// An [`InputEvent::Edited`], for the game.
    Edit(InputEvent),
    /// The host reads the clipboard.
    Paste,
}

#[cfg(not(target_family = "wasm"))]
impl Modifiers {
    /// Whether a letter is a command, and no text. Windows reports AltGr as Control with Alt.
    pub(crate) fn is_command(self) -> bool {
        self.control && !self.alt || self.meta
    }
}

impl Shortcut {
    /// `key` is what the layout has on the key, so `Key::A` is the one that types an "a".
    pub(crate) fn of(key: Key, held: Modifiers, is_mac: bool) -> Option<Self> {
        let command = if is_mac { held.meta } else { held.control && !held.alt };
        let word = if is_mac { held.alt } else { held.control };
        let edit = match key {
            Key::Left if is_mac && held.meta => Edit::Home,
            Key::Right if is_mac && held.meta => Edit::End,
            Key::Left if word => Edit::WordLeft,
            Key::Right if word => Edit::WordRight,
            Key::Left => Edit::Left,
            Key::Right => Edit::Right,
            Key::Home => Edit::Home,
            Key::End => Edit::End,
            Key::Backspace if word => Edit::BackspaceWord,
            Key::Backspace => Edit::Backspace,
            Key::Delete if word => Edit::DeleteWord,
            Key::Delete if held.shift && !is_mac => Edit::Cut,
            Key::Delete => Edit::Delete,
            Key::A if command => Edit::SelectAll,
            Key::C | Key::Insert if command => Edit::Copy,
            Key::X if command => Edit::Cut,
            Key::V if command => return Some(Self::Paste),
            Key::Insert if held.shift => return Some(Self::Paste),
            _ => return None,
        };
        Some(Self::Edit(InputEvent::Edited(edit, held.shift)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_modifiers() {
        let none = Modifiers::default();
        let (control, alt) = (Modifiers { control: true, ..none }, Modifiers { alt: true, ..none });
        let (meta, alt_gr) = (Modifiers { meta: true, ..none }, Modifiers { alt: true, ..control });
        let edit = |edit| Some(Shortcut::Edit(InputEvent::Edited(edit, false)));
        for (key, held, is_mac, meaning) in [
            (Key::Left, control, false, edit(Edit::WordLeft)),
            (Key::Left, alt, true, edit(Edit::WordLeft)),
            (Key::Left, meta, true, edit(Edit::Home)),
            (Key::V, control, false, Some(Shortcut::Paste)),
            (Key::V, meta, true, Some(Shortcut::Paste)),
            (Key::V, control, true, None),
            // On a Polish keyboard this types "ć".
            (Key::C, alt_gr, false, None),
        ] {
            assert_eq!(Shortcut::of(key, held, is_mac), meaning, "{key:?}");
        }
    }
}
