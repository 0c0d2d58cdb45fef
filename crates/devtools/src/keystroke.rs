use egui::{Event, Modifiers};
use greenroom_abstractions::Key;

use crate::{palette::Action, screen::Queued};

/// A key by what it means in the keyboard's layout, as it goes down or repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keystroke {
    /// What it types.
    Text(String),
    /// A key that edits, such as Backspace, or a letter that is pressed with Control.
    Edit {
        /// The key that has this meaning on a US keyboard.
        key: Key,
        /// Whether Shift is down.
        shift: bool,
        /// Whether Control is down, or a Mac's Command.
        control: bool,
    },
}

impl From<Key> for Keystroke {
    fn from(key: Key) -> Self {
        Self::Edit { key, shift: false, control: false }
    }
}

impl Keystroke {
    pub(crate) fn queued(self) -> Vec<Queued> {
        let (key, shift, control) = match self {
            Self::Text(mut text) => {
                text.retain(|c| !c.is_control());
                return vec![Queued::Egui(Event::Text(text))];
            }
            Self::Edit { key, shift, control } => (key, shift, control),
        };
        let action = |action| vec![Queued::Palette(action)];
        let key = match key {
            Key::Enter => return action(Action::Run),
            Key::Tab => return action(Action::Complete),
            Key::Up => return action(Action::Previous),
            Key::Down => return action(Action::Next),
            Key::L if control => return action(Action::ClearResults),
            Key::Left => egui::Key::ArrowLeft,
            Key::Right => egui::Key::ArrowRight,
            Key::Home => egui::Key::Home,
            Key::End => egui::Key::End,
            Key::Backspace => egui::Key::Backspace,
            Key::Delete => egui::Key::Delete,
            Key::A => egui::Key::A,
            Key::K => egui::Key::K,
            Key::U => egui::Key::U,
            Key::W => egui::Key::W,
            Key::Z => egui::Key::Z,
            _ => return Vec::new(),
        };
        let modifiers = Modifiers { shift, ctrl: control, command: control, ..Modifiers::NONE };
        let edge =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        [true, false].map(edge).map(Queued::Egui).into()
    }
}
