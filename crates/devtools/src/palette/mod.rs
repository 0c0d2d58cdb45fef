//! The command line: what its keys do. `view` draws it.

mod complete;
mod fuzzy;
mod readable;
mod transcript;
mod view;

use complete::{Completion, complete};
use egui::{Context, Id};
pub use transcript::Request;
pub(crate) use transcript::Transcript;

use crate::Inspect;

const MAX_HISTORY: usize = 200;

/// What a key does, where that is not editing the line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Run,
    Complete,
    Previous,
    Next,
    ClearLine,
    ClearResults,
}

#[derive(Default)]
pub(crate) struct Palette {
    pub(crate) transcript: Transcript,
    line: String,
    /// Whether the line was replaced, so that the cursor belongs at its end.
    is_replaced: bool,
    /// From the oldest.
    history: Vec<String>,
    mode: Mode,
}

/// What the arrow keys are moving through.
#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    /// Nothing yet.
    #[default]
    Typing,
    /// The suggestions, of which this one is chosen.
    Choosing(usize),
    /// The history, of which this is on the line.
    Recalling(usize),
}

fn line_id() -> Id {
    Id::unique("the palette's line")
}

impl Palette {
    pub(crate) fn act(&mut self, context: &Context, action: Action, game: &dyn Inspect) {
        if context.memory(|memory| memory.focused()).is_some_and(|id| id != line_id()) {
            // The key was meant for a panel's filter.
            return;
        }
        let mut suggestions = self.completion(game).suggestions;
        let count = suggestions.len();
        match (action, self.mode) {
            (Action::ClearResults, _) => self.transcript.clear(),
            (Action::ClearLine, _) => self.replace(String::new()),
            (Action::Run | Action::Complete, Mode::Choosing(index)) if index < count => {
                self.replace(suggestions.swap_remove(index).line);
                if action == Action::Run && !self.line.ends_with(['(', ' ']) {
                    self.run();
                }
            }
            (Action::Run, _) => self.run(),
            (Action::Complete, _) if count > 0 => self.replace(suggestions.swap_remove(0).line),
            (Action::Complete, _) => self.mode = Mode::Choosing(0),

            (Action::Next, Mode::Choosing(index)) if count > 0 => self.choose(index + 1, count),
            (Action::Previous, Mode::Choosing(index)) if count > 0 => {
                self.choose(index + count - 1, count);
            }
            // The first one looks chosen already, as Tab would take it.
            (Action::Next, Mode::Typing) if count > 0 => self.choose(1, count),
            (Action::Previous, Mode::Typing) if count > 0 => self.choose(count - 1, count),

            (Action::Next, Mode::Recalling(index)) => self.recall(index + 1),
            (Action::Previous, Mode::Recalling(index)) => self.recall(index.saturating_sub(1)),
            (Action::Previous, _) if !self.history.is_empty() => {
                self.recall(self.history.len() - 1)
            }
            (Action::Previous | Action::Next, _) => {}
        }
    }

    fn completion(&self, game: &dyn Inspect) -> Completion {
        match self.mode {
            Mode::Recalling(_) => Completion::default(),
            Mode::Typing if self.line.trim().is_empty() => Completion::default(),
            _ => complete(&self.line, game.commands()),
        }
    }

    fn choose(&mut self, index: usize, count: usize) {
        self.mode = Mode::Choosing(index % count);
    }

    /// Past the newest there is an empty line.
    fn recall(&mut self, index: usize) {
        self.replace(self.history.get(index).cloned().unwrap_or_default());
        if index < self.history.len() {
            self.mode = Mode::Recalling(index);
        }
    }

    fn replace(&mut self, line: String) {
        (self.line, self.is_replaced, self.mode) = (line, true, Mode::Typing);
    }

    fn run(&mut self) {
        let mut line = self.line.trim().to_owned();
        self.replace(String::new());
        if line.is_empty() {
            return;
        }
        if line.contains('(') && !line.contains(')') {
            line.push(')');
        }
        self.history.retain(|earlier| *earlier != line);
        self.history.drain(..self.history.len().saturating_sub(MAX_HISTORY - 1));
        self.history.push(line.clone());
        self.transcript.run(line);
    }
}
