use std::{borrow::Cow, ops::Range};

use greenroom_abstractions::{Composition, Edit};
use greenroom_canvas::Carets;
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::clean::replace;
use crate::placed::Id;

/// Past the end of any field.
const END: usize = u32::MAX as usize;

/// What lasts of the field that has the caret. Its text is the game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Editor {
    pub(crate) id: Id,
    /// In bytes. The selection lies between the two.
    caret: usize,
    anchor: usize,
    /// How far the text has been moved sideways to show the caret.
    pub(crate) shift: f32,
    /// Seconds since the caret last moved, within one blink.
    pub(crate) blink: f32,
    pub(crate) composition: Composition,
}

impl Editor {
    pub(crate) fn at_end(id: Id) -> Self {
        Self {
            id,
            caret: END,
            anchor: END,
            shift: 0.0,
            blink: 0.0,
            composition: Composition::default(),
        }
    }

    /// The selection in a text that the game may have changed meanwhile.
    pub(crate) fn selection(&self, value: &str) -> Range<usize> {
        let [caret, anchor] = [self.caret, self.anchor].map(|it| boundary(value, it));
        caret.min(anchor)..caret.max(anchor)
    }

    /// The text with what is being composed, the bytes to mark in that, and the caret.
    pub(crate) fn shown<'v>(&self, value: &'v str) -> (Cow<'v, str>, Range<usize>, usize) {
        let Range { start, end } = self.selection(value);
        if self.composition.is_empty() {
            return (value.into(), start..end, boundary(value, self.caret));
        }
        let composed = self.composition.text();
        let shown = [&value[..start], composed, &value[end..]].concat();
        (shown.into(), start..start + composed.len(), start + self.composition.caret())
    }

    pub(super) fn move_to(&mut self, index: usize, selects: bool) {
        (self.caret, self.blink) = (index, 0.0);
        if !selects {
            self.anchor = index;
        }
    }

    pub(super) fn insert(&mut self, value: &mut String, text: &str, max_length: usize) {
        let end = replace(value, self.selection(value), text, max_length);
        self.move_to(end, false);
    }

    /// Gives what goes to the clipboard.
    pub(super) fn edit(
        &mut self,
        value: &mut String,
        (edit, selects): (Edit, bool),
        carets: impl FnOnce(&str) -> Carets,
    ) -> Option<String> {
        let (selection, caret) = (self.selection(value), boundary(value, self.caret));
        let (before, after) = value.split_at(caret);
        let word_back = || before.unicode_word_indices().next_back().map_or(0, |it| it.0);
        let word_on = || {
            after
                .unicode_word_indices()
                .next()
                .map_or(value.len(), |(at, word)| caret + at + word.len())
        };
        let copied = (matches!(edit, Edit::Copy | Edit::Cut) && !selection.is_empty())
            .then(|| value[selection.clone()].to_owned());
        let to = match edit {
            Edit::Left | Edit::Right if selects || selection.is_empty() => {
                beside(&carets(value), caret, edit == Edit::Right)
            }
            Edit::Left | Edit::Right => {
                let carets = carets(value);
                let is_start_left = carets.x_of(selection.start) <= carets.x_of(selection.end);
                if is_start_left == (edit == Edit::Left) { selection.start } else { selection.end }
            }
            Edit::WordLeft | Edit::WordRight => {
                let is_back = carets(value).is_right_to_left() == (edit == Edit::WordRight);
                if is_back { word_back() } else { word_on() }
            }
            Edit::Home => 0,
            Edit::End | Edit::SelectAll => value.len(),
            Edit::Backspace => before.grapheme_indices(true).next_back().map_or(0, |it| it.0),
            Edit::Delete => caret + after.graphemes(true).next().map_or(0, str::len),
            Edit::BackspaceWord => word_back(),
            Edit::DeleteWord => word_on(),
            Edit::Cut => caret,
            _ => return copied,
        };
        match edit {
            Edit::SelectAll => (self.anchor, self.caret) = (0, to),
            Edit::Backspace | Edit::Delete | Edit::BackspaceWord | Edit::DeleteWord | Edit::Cut => {
                let gone =
                    if selection.is_empty() { caret.min(to)..caret.max(to) } else { selection };
                self.move_to(gone.start, false);
                value.replace_range(gone, "");
            }
            _ => self.move_to(to, selects),
        }
        copied
    }
}

/// The first boundary between clusters from this byte on.
fn boundary(text: &str, index: usize) -> usize {
    text.grapheme_indices(true).map(|it| it.0).find(|&it| it >= index).unwrap_or(text.len())
}

/// The next stop to one side on the screen, which need not be the next in the text.
fn beside(carets: &Carets, from: usize, is_right: bool) -> usize {
    let (x, sign) = (carets.x_of(from), if is_right { 1.0 } else { -1.0 });
    let ahead = carets.stops().map(|it| ((it.x - x) * sign, it.index)).filter(|it| it.0 > 0.0);
    ahead.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(from, |it| it.1)
}
