//! Typing into the overlay.

use greenroom_abstractions::Key::{self, *};
use greenroom_devtools::{Keystroke, Overlay};
use winit::{event::KeyEvent, keyboard::KeyCode, window::Window};

use super::keys;
use crate::window::Modifiers;

const EDITING: [Key; 11] =
    [Enter, Tab, Escape, Backspace, Delete, Home, End, Left, Right, Up, Down];
const SHORTCUTS: [Key; 6] = [A, K, L, U, W, Z];

/// Takes the press of a key, or its repeat.
pub(super) fn type_in(event: &KeyEvent, held: Modifiers, window: &Window, overlay: &mut Overlay) {
    if event.physical_key == KeyCode::Backquote {
        // On many layouts it is a dead key, which would accent the first letter.
        return window.reset_dead_keys();
    }
    let control = held.is_command();
    match (keys::meaning(event), &event.text) {
        (Some(key), _) if EDITING.contains(&key) || control && SHORTCUTS.contains(&key) => {
            overlay.type_in(Keystroke::Edit { key, shift: held.shift, control });
        }
        (_, Some(text)) if !control => overlay.type_in(Keystroke::Text(text.to_string())),
        _ => {}
    }
}
