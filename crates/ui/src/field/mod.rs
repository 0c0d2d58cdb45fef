//! Text fields. One has the caret from `confirm` or a click until the player leaves it.

mod clean;
mod editor;
mod line;

use std::borrow::Cow;

pub(crate) use editor::Editor;
use greenroom_abstractions::{Composition, Typing};
use greenroom_canvas::{Carets, TextStyle};
use greenroom_media::Rect;
pub(crate) use line::Line;

use crate::{
    Controls, Ui,
    control::{Control, Gesture},
    placed::{Button, Id, Part, Pick, Placed, find},
    pointer::Capture,
    surface::Surface,
};

/// The caret shows for the first half of this many seconds.
pub(crate) const BLINK: f32 = 1.0;
const USUAL_LENGTH: usize = 256;

/// The text of one tick, for [`Ui::update_with_text`], and what the menu wants in return.
#[non_exhaustive]
pub struct TextInput<'t> {
    /// What the player typed, pasted and edited.
    pub typing: &'t [Typing],
    /// What a dead key or an input method is still working on.
    pub composition: Option<&'t Composition>,
    carets: &'t dyn Fn(&str, TextStyle) -> Carets,
    /// After the tick: where the field that wants text is, in the window's logical pixels.
    pub wanted_at: Option<Rect>,
    /// After the tick: what goes to the clipboard.
    pub copied: Option<String>,
}

impl<'t> TextInput<'t> {
    /// Nothing typed. `carets` does as [`CanvasCache::carets`](greenroom_canvas::CanvasCache::carets) does.
    pub fn new(carets: &'t dyn Fn(&str, TextStyle) -> Carets) -> Self {
        Self { typing: &[], composition: None, carets, wanted_at: None, copied: None }
    }
}

pub(crate) struct Field<'a, C> {
    pub(crate) value: Cow<'a, str>,
    /// In grapheme clusters.
    pub(crate) max_length: usize,
    pub(crate) change: Box<dyn Fn(String) -> C + 'a>,
    pub(crate) submit: Option<C>,
}

impl<'a, C> Field<'a, C> {
    pub(crate) fn new(value: Cow<'a, str>, change: Box<dyn Fn(String) -> C + 'a>) -> Self {
        Self { value: clean::one_line(value), max_length: USUAL_LENGTH, change, submit: None }
    }
}

/// A field that can be used, in its place.
struct Found<'p, 'a, C> {
    placed: &'p Placed<'a, C>,
    field: &'p Field<'a, C>,
    dial: Rect,
    style: TextStyle<'static>,
}

impl<'p, 'a, C> Found<'p, 'a, C> {
    fn new(placed: &'p [Placed<'a, C>], id: Id) -> Option<Self> {
        let placed = find(placed, id).filter(|it| it.stop().is_some())?;
        let Part::Button(Button { control: Control::Field(field), dial, label, .. }) = &placed.part
        else {
            return None;
        };
        Some(Self { placed, field, dial: (*dial)?, style: label.style })
    }

    fn line(&self, text: &str, input: &TextInput) -> Line {
        let carets = (input.carets)(text, self.style);
        Line::new(self.dial, carets, self.placed.theme, self.placed.within.is_mirrored)
    }
}

impl Ui {
    /// Applies the tick's typing, and gives the field's choice if that has changed its text.
    ///
    /// The field is left by `confirm`, `cancel`, a click elsewhere, and a move of the focus.
    pub(crate) fn follow_typing<C>(
        &mut self,
        placed: &[Placed<C>],
        (controls, surface): (&Controls, &Surface),
        pick: &mut Option<Pick>,
        input: &mut TextInput,
    ) -> Option<C> {
        let mut editor = self.editor.take()?;
        let found = Found::new(placed, editor.id)?;
        let Field { value: old, max_length, change, .. } = found.field;
        let mut value = old.to_string();
        editor.blink = (editor.blink + controls.dt) % BLINK;
        for typing in input.typing {
            match typing {
                Typing::Text(text) => editor.insert(&mut value, text, *max_length),
                &Typing::Edit { edit, select } => {
                    let carets = |text: &str| (input.carets)(text, found.style);
                    input.copied =
                        editor.edit(&mut value, (edit, select), carets).or(input.copied.take());
                }
                _ => {}
            }
        }
        editor.composition = input.composition.cloned().unwrap_or_default();

        let pointer = controls.pointer.filter(|_| editor.composition.is_empty());
        if let Some(at) = pointer.filter(|_| self.is_selecting(editor.id, controls, pick.as_ref()))
        {
            let line = found.line(&value, input);
            editor.move_to(
                line.carets.index_at(at.x - line.left(editor.shift)),
                !controls.click.pressed,
            );
        }
        let is_beside = controls.pointer.is_some_and(|at| !found.placed.covers(at));
        let own = pick.take_if(|it| it.id == editor.id);
        let is_submitted = own.is_some_and(|it| it.gesture == Gesture::Confirm);
        if is_submitted {
            *pick = Some(Pick { id: editor.id, gesture: Gesture::Submit });
        }
        let has_left = self.focus != Some(editor.id) && !self.ignores_keys;
        if is_submitted
            || has_left
            || controls.cancel.pressed
            || (controls.click.pressed && is_beside)
        {
            // A phone's keyboard composes whole words, so the last would be lost.
            let composition = std::mem::take(&mut editor.composition);
            if !composition.is_empty() && !controls.cancel.pressed {
                editor.insert(&mut value, composition.text(), *max_length);
            }
            // Keys that lead to another field go on typing there.
            if let Some(id) = self.focus.filter(|_| has_left && !controls.click.pressed) {
                self.begin_typing(placed, (id, None, surface), input);
            }
        } else {
            let (shown, _, caret) = editor.shown(&value);
            editor.shift = found.line(&shown, input).shift_for(caret, editor.shift);
            (self.editor, input.wanted_at) = (Some(editor), Some(surface.in_window(found.dial)));
        }
        (value != *old).then(|| change(value))
    }

    /// Gives a field the caret, at a place on the screen or else at its end.
    pub(crate) fn begin_typing<C>(
        &mut self,
        placed: &[Placed<C>],
        (id, x, surface): (Id, Option<f32>, &Surface),
        input: &mut TextInput,
    ) {
        let Some(found) = Found::new(placed, id) else { return };
        let mut editor = Editor::at_end(id);
        if let Some(x) = x.filter(|x| (found.dial.min.x..found.dial.max.x).contains(x)) {
            let line = found.line(&found.field.value, input);
            editor.move_to(line.carets.index_at(x - line.left(0.0)), false);
        }
        (self.editor, input.wanted_at) = (Some(editor), Some(surface.in_window(found.dial)));
    }

    fn is_selecting(&self, id: Id, controls: &Controls, pick: Option<&Pick>) -> bool {
        let is_released = controls.click.released && pick.is_some_and(|it| it.id == id);
        self.capture == Some(Capture::Button(id)) || is_released
    }
}
