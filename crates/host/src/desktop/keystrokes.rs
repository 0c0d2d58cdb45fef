//! Typing, which follows the keyboard's layout where a game's keys follow its places.

use greenroom_abstractions::Key;
use greenroom_devtools::{Keystroke, Overlay};
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::{self, KeyCode, ModifiersState, NamedKey},
    window::Window,
};

#[derive(Default)]
pub(crate) struct Keyboard(ModifiersState);

impl Keyboard {
    pub(crate) fn handle(&mut self, event: &WindowEvent, window: &Window, overlay: &mut Overlay) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.0 = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                if event.physical_key == KeyCode::Backquote {
                    // On many layouts it is a dead key, which would accent the first letter.
                    window.reset_dead_keys();
                } else if let Some(keystroke) = self.keystroke(event) {
                    overlay.type_in(keystroke);
                }
            }
            _ => {}
        }
    }

    fn keystroke(&self, event: &KeyEvent) -> Option<Keystroke> {
        // Windows reports AltGr as Control with Alt.
        let control = (self.0.control_key() && !self.0.alt_key()) || self.0.super_key();
        let key = match &event.logical_key {
            keyboard::Key::Named(named) if let Some(key) = editing(*named) => key,
            keyboard::Key::Character(letter) if control => shortcut(&letter.to_lowercase())?,
            _ => return event.text.as_ref().map(|text| Keystroke::Text(text.to_string())),
        };
        Some(Keystroke::Edit { key, shift: self.0.shift_key(), control })
    }
}

fn editing(key: NamedKey) -> Option<Key> {
    Some(match key {
        NamedKey::Enter => Key::Enter,
        NamedKey::Tab => Key::Tab,
        NamedKey::Escape => Key::Escape,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        _ => return None,
    })
}

fn shortcut(letter: &str) -> Option<Key> {
    let keys =
        [("a", Key::A), ("k", Key::K), ("l", Key::L), ("u", Key::U), ("w", Key::W), ("z", Key::Z)];
    keys.into_iter().find_map(|(known, key)| (known == letter).then_some(key))
}
