use std::borrow::Cow;

use glam::Vec2;
use greenroom_canvas::TextStyle;
use greenroom_media::{Name, Rect};
use serde::{Deserialize, Serialize};

use crate::{
    Skin, Theme,
    control::{Control, Gesture},
    scroll::Viewport,
    widget::Rows,
};

/// How a button or a list is known from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Id {
    Named(Name),
    /// Its place among the buttons that have no name.
    Button(u32),
    /// Its place among the lists that have no name.
    List(u32),
}

/// Something to see or to touch, in its place. A menu is laid out into these, from back to front.
pub(crate) struct Placed<'a, C> {
    pub(crate) area: Rect,
    pub(crate) theme: &'a Theme,
    pub(crate) part: Part<'a, C>,
}

pub(crate) enum Part<'a, C> {
    Background(Skin),
    Text(Label<'a>),
    Button(Button<'a, C>),
    List { id: Id, rows: Rows<'a, C> },
}

/// A plain button, a slider or a stepper.
pub(crate) struct Button<'a, C> {
    pub(crate) id: Id,
    pub(crate) label: Label<'a>,
    pub(crate) control: Control<'a, C>,
    pub(crate) detail: Option<Cow<'a, str>>,
    /// Where its detail or its value shows.
    pub(crate) dial: Option<Rect>,
    pub(crate) is_enabled: bool,
}

pub(crate) struct Label<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) style: TextStyle<'static>,
}

/// What the player has done, and to which widget.
pub(crate) struct Pick {
    pub(crate) id: Id,
    pub(crate) gesture: Gesture,
}

impl<C> Placed<'_, C> {
    pub(crate) fn id(&self) -> Option<Id> {
        match self.part {
            Part::Button(Button { id, .. }) | Part::List { id, .. } => Some(id),
            Part::Background(_) | Part::Text(_) => None,
        }
    }

    /// Its id, if the focus can move to it.
    pub(crate) fn stop(&self) -> Option<Id> {
        match &self.part {
            Part::Button(Button { is_enabled: false, .. }) => None,
            Part::List { rows, .. } if rows.count == 0 => None,
            _ => self.id(),
        }
    }

    /// Whether it keeps the pointer at this place from what is behind it.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        !matches!(self.part, Part::Text(_)) && self.area.contains(point)
    }

    /// The id and the geometry of a list.
    pub(crate) fn list(&self) -> Option<(Id, Viewport)> {
        let Part::List { id, rows } = &self.part else { return None };
        Some((*id, Viewport::new(self.area, rows, self.theme)))
    }

    /// The control of a button that can be used.
    pub(crate) fn control(&self) -> Option<&Control<'_, C>> {
        let Part::Button(button) = &self.part else { return None };
        button.is_enabled.then_some(&button.control)
    }

    /// How far along its dial a point is: 0 at the left end and 1 at the right.
    pub(crate) fn along_dial(&self, point: Vec2) -> f32 {
        let Part::Button(Button { dial: Some(dial), .. }) = self.part else { return 0.0 };
        (point.x - dial.min.x) / dial.size().x.max(1.0)
    }

    pub(crate) fn into_choice(self, gesture: Gesture) -> Option<C> {
        match (self.part, gesture) {
            (Part::Button(button), _) if button.is_enabled => button.control.into_choice(gesture),
            (Part::List { rows, .. }, Gesture::Row(row)) if row < rows.count => {
                Some(rows.choice?(row))
            }
            _ => None,
        }
    }
}

/// An area less a border. One that is too small for that has no size.
pub(crate) fn inset(area: Rect, by: Vec2) -> Rect {
    Rect::new(area.min + by, (area.size() - 2.0 * by).max(Vec2::ZERO))
}
