//! What is written on the player's keys. winit cannot be asked, so each is learnt as it is pressed.

use greenroom_abstractions::{InputEvent, Key, Name};
use winit::{
    event::KeyEvent,
    keyboard::{self, KeyLocation},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

#[derive(Default)]
pub(crate) struct Layout(Vec<(Key, Name)>);

impl Layout {
    /// The news that a key's event brings.
    pub(crate) fn handle(&mut self, event: &KeyEvent) -> Vec<InputEvent> {
        match (super::key(event.physical_key), event.key_without_modifiers()) {
            (Some(key), keyboard::Key::Character(text))
                if event.state.is_pressed() && event.location == KeyLocation::Standard =>
            {
                self.learn(key, &text)
            }
            _ => Vec::new(),
        }
    }

    fn learn(&mut self, key: Key, text: &str) -> Vec<InputEvent> {
        // A key has the capital, unless that is two letters, as for `ß`.
        let capital = text.to_uppercase();
        let label = Name::intern(if capital.chars().count() == 1 { &capital } else { text });
        if label.trim().is_empty() || self.0.contains(&(key, label)) {
            return Vec::new();
        }
        let mut news = Vec::new();
        // The player has changed to another layout, so nothing that was learnt holds.
        if self.0.iter().any(|&(other, _)| other == key) {
            news.extend(self.0.drain(..).map(|(key, _)| InputEvent::Labelled(key, Name::new(""))));
        }
        self.0.push((key, label));
        news.push(InputEvent::Labelled(key, label));
        news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_learnt_once_and_forgotten_with_their_layout() {
        let mut layout = Layout::default();
        let label = |key, text| InputEvent::Labelled(key, Name::new(text));
        assert_eq!(layout.learn(Key::Y, "z"), [label(Key::Y, "Z")]);
        assert_eq!(layout.learn(Key::Y, "z"), []);
        assert_eq!(layout.learn(Key::Minus, "ß"), [label(Key::Minus, "ß")]);
        let changed = [label(Key::Y, ""), label(Key::Minus, ""), label(Key::Y, "Н")];
        assert_eq!(layout.learn(Key::Y, "н"), changed);
    }
}
