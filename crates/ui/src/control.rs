//! What a button does: it is pressed, or it changes a value.

use std::borrow::Cow;

use glam::vec2;
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{Theme, field::Field, placed::inset, rows::Rows};

/// The width of a slider's track, and the least of a stepper's value with its arrows, in ems.
pub(crate) const DIAL_EMS: f32 = 9.0;

pub(crate) enum Control<'a, C> {
    Press(C),
    Stepper(Box<dyn Fn(i32) -> C + 'a>),
    Slider {
        value: f32,
        steps: u32,
        choice: Box<dyn Fn(f32) -> C + 'a>,
    },
    Check {
        is_on: bool,
        choice: C,
    },
    Tabs {
        labels: Vec<Cow<'a, str>>,
        selected: usize,
        choice: Box<dyn Fn(usize) -> C + 'a>,
    },
    Field(Field<'a, C>),
    /// While it is open, its list has the rows.
    DropDown {
        rows: Option<Rows<'a, C>>,
        selected: usize,
    },
}

/// What the player does to a widget.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gesture {
    Confirm,
    /// `confirm` in a field that has the caret.
    Submit,
    /// Back (-1) or on (1), in the direction of reading.
    Step(i32),
    /// A click or a drag, this far along the dial: from 0 to 1, or beyond it.
    Point(f32),
    /// A tap on this row of a list.
    Row(usize),
}

impl<C> Control<'_, C> {
    /// Whether left and right change it, and so do not move the focus.
    pub(crate) fn takes_steps(&self) -> bool {
        matches!(self, Self::Stepper(_) | Self::Slider { .. } | Self::Tabs { .. })
    }

    pub(crate) fn into_choice(self, gesture: Gesture) -> Option<C> {
        match (self, gesture) {
            (Self::Field(field), Gesture::Submit) => field.submit,
            (Self::Field(_), _) => None,
            (Self::Press(choice) | Self::Check { choice, .. }, _) => Some(choice),
            (Self::DropDown { .. }, _) => None,
            (Self::Tabs { labels, selected, choice }, gesture) => {
                let last = labels.len().checked_sub(1)?;
                let wanted = match gesture {
                    Gesture::Step(by) => selected.saturating_add_signed(by as isize),
                    Gesture::Point(along) => (along * labels.len() as f32) as usize,
                    _ if selected < last => selected + 1,
                    _ => 0,
                };
                (wanted.min(last) != selected).then(|| choice(wanted.min(last)))
            }
            (Self::Stepper(choice), Gesture::Step(by)) => Some(choice(by)),
            (Self::Stepper(choice), Gesture::Point(0.0..0.5)) => Some(choice(-1)),
            (Self::Stepper(choice), _) => Some(choice(1)),
            (Self::Slider { value, steps, choice }, gesture) => {
                let steps = steps as f32;
                let notch = match gesture {
                    Gesture::Step(by) => (value * steps).round() + by as f32,
                    Gesture::Point(along) => (along * steps).round(),
                    _ => return None,
                };
                let wanted = (notch / steps).clamp(0.0, 1.0);
                (wanted != value).then(|| choice(wanted))
            }
        }
    }
}

/// The part at the right of a control that shows its value, given the width it wants.
pub(crate) fn dial(button: Rect, width: f32, theme: &Theme) -> Rect {
    let room = inset(button, vec2(theme.button_padding.x, 0.0));
    Rect { min: room.min.with_x(room.max.x - width.min(room.size().x)), ..room }
}

/// The room at each side of a plain button's label. Most of it gives way before the label wraps.
pub(crate) fn label_padding(button: f32, label: f32, theme: &Theme) -> f32 {
    let (usual, spare) = (theme.button_padding.x, ((button - label) / 2.0).floor());
    if (usual / 4.0..usual).contains(&spare) { spare } else { usual }
}
