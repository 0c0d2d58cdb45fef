use serde::{Deserialize, Serialize};

use super::InputEvent;

/// One thing that the player did to a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Typing {
    /// Text that was typed, pasted or finished in an input method, to take the selection's place.
    /// Its only control characters are `\n` and `\t`, which come from a paste.
    Text(String),
    /// An editing key. It comes again at the system's rate while the key is held.
    Edit {
        /// What it does.
        edit: Edit,
        /// Whether Shift is held, so that a move extends the selection.
        select: bool,
    },
}

/// What an editing key does, by the customs of the player's system.
///
/// Enter, Escape, Tab, Up and Down are not here: they stay buttons while text is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Moves the caret to the left on the screen.
    Left,
    /// Moves it to the right.
    Right,
    /// Moves it a word to the left.
    WordLeft,
    /// Moves it a word to the right.
    WordRight,
    /// Moves it to the start of the line.
    Home,
    /// Moves it to the end of the line.
    End,
    /// Deletes the selection, or else what is before the caret.
    Backspace,
    /// Deletes the selection, or else what is after the caret.
    Delete,
    /// Deletes the selection, or else the word before the caret.
    BackspaceWord,
    /// Deletes the selection, or else the word after the caret.
    DeleteWord,
    /// Selects the whole text.
    SelectAll,
    /// Asks for the selection to be put on the clipboard.
    Copy,
    /// The same, and deletes it.
    Cut,
}

impl Typing {
    /// The most characters in one paste. The rest is dropped.
    pub const MAX_CHARS: usize = 4096;
}

/// Text that a dead key or an input method is still working on. A field shows it at the caret,
/// underlined, and keeps it out of its value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Composition {
    text: String,
    /// In characters, because they arrive one at a time.
    caret: u16,
}

impl Composition {
    /// The most characters in one. The rest is dropped.
    pub const MAX_CHARS: usize = 256;

    /// The text so far.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The byte of the text before which the input method has its own caret.
    pub fn caret(&self) -> usize {
        self.text.char_indices().nth(self.caret.into()).map_or(self.text.len(), |(at, _)| at)
    }

    /// Whether nothing is being composed.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Takes in an event. Finished text and a loss of focus end the composition.
    pub fn apply(&mut self, event: InputEvent) {
        match event {
            InputEvent::Composing(caret) => *self = Self { text: String::new(), caret },
            InputEvent::Composed(letter) if self.text.chars().count() < Self::MAX_CHARS => {
                self.text.push(letter);
            }
            InputEvent::Typed(_) | InputEvent::FocusLost => *self = Self::default(),
            _ => {}
        }
    }
}

/// Text, as events.
impl InputEvent {
    /// The events for text that was typed, pasted or committed: at most [`Typing::MAX_CHARS`]. Every
    /// line break becomes `\n`. Byte order marks and other control characters than `\t` are dropped.
    pub fn typed(text: &str) -> impl Iterator<Item = Self> {
        let mut last = '\0';
        let cleaned = text.chars().filter_map(move |letter| {
            match (std::mem::replace(&mut last, letter), letter) {
                ('\r', '\n') | (_, '\u{feff}') => None,
                (_, '\r' | '\n') => Some('\n'),
                _ => (letter == '\t' || !letter.is_control()).then_some(letter),
            }
        });
        cleaned.take(Typing::MAX_CHARS).map(Self::Typed)
    }

    /// The events that make this the text being composed, with the input method's caret after so
    /// many characters. An empty text ends the composition.
    pub fn composing(text: &str, caret: usize) -> impl Iterator<Item = Self> {
        let letters = text.chars().filter(|it| !it.is_control()).take(Composition::MAX_CHARS);
        let caret = caret.min(Composition::MAX_CHARS) as u16;
        std::iter::once(Self::Composing(caret)).chain(letters.map(Self::Composed))
    }
}
