use std::borrow::Cow;

use glam::Vec2;
use greenroom_canvas::TextStyle;
use greenroom_media::{Color, Name, Rect};
use serde::{Deserialize, Serialize};

use crate::{
    Skin, Theme,
    control::{Control, Gesture},
    rows::Rows,
    scroll::Viewport,
    widget::Painter,
};

/// How a widget is known from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Id {
    Named(Name),
    /// Its place among the buttons that have no name.
    Button(u32),
    /// Its place among the lists that have no name.
    List(u32),
    /// Its place among the scrolling panels that have no name.
    Panel(u32),
    /// The list of the drop-down that is open.
    Popup,
}

/// Something to see or to touch, in its place. A menu is laid out into these, from back to front.
pub(crate) struct Placed<'a, C> {
    pub(crate) area: Rect,
    pub(crate) theme: &'a Theme,
    pub(crate) part: Part<'a, C>,
    pub(crate) within: Within,
    /// Whether a dialog or an open drop-down is in front of it.
    pub(crate) is_covered: bool,
}

/// What a part inherits from the groups around it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Within {
    /// The nearest scrolling panel, by its index among the parts.
    pub(crate) panel: Option<usize>,
    /// What all the scrolling panels leave in view.
    pub(crate) clip: Option<Rect>,
    pub(crate) is_mirrored: bool,
}

pub(crate) enum Part<'a, C> {
    Background(Skin),
    /// Between a dialog or a drop-down's list and what it covers.
    Veil(Color),
    Text(Label<'a>),
    Progress(f32),
    Drawn(Painter<'a>),
    Button(Button<'a, C>),
    List {
        id: Id,
        rows: Rows<'a, C>,
        row_height: f32,
    },
    /// The view onto a group that is `height` tall. It takes the focus if nothing in it can.
    Panel {
        id: Id,
        height: f32,
        is_stop: bool,
    },
}

/// Any control but a list.
pub(crate) struct Button<'a, C> {
    pub(crate) id: Id,
    pub(crate) label: Label<'a>,
    pub(crate) control: Control<'a, C>,
    pub(crate) detail: Option<Cow<'a, str>>,
    /// Where its detail or its value shows.
    pub(crate) dial: Option<Rect>,
    pub(crate) painter: Option<Painter<'a>>,
    pub(crate) is_enabled: bool,
}

pub(crate) struct Label<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) style: TextStyle<'static>,
}

/// What the player has done, and to which widget.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub(crate) id: Id,
    pub(crate) gesture: Gesture,
}

impl<'a, C> Placed<'a, C> {
    pub(crate) fn id(&self) -> Option<Id> {
        match self.part {
            Part::Button(Button { id, .. }) | Part::List { id, .. } | Part::Panel { id, .. } => {
                Some(id)
            }
            _ => None,
        }
    }

    /// Its id, if the focus can move to it.
    pub(crate) fn stop(&self) -> Option<Id> {
        match &self.part {
            _ if self.is_covered => None,
            Part::Button(Button { is_enabled: false, .. }) | Part::Panel { is_stop: false, .. } => {
                None
            }
            Part::List { rows, .. } if rows.count == 0 => None,
            _ => self.id(),
        }
    }

    /// What shows of it. For a part that is scrolled out of view, that is the nearest edge.
    pub(crate) fn visible(&self) -> Rect {
        let Some(clip) = self.within.clip else { return self.area };
        let [min, max] = [self.area.min, self.area.max].map(|it| it.max(clip.min).min(clip.max));
        Rect { min, max }
    }

    /// Whether it keeps the pointer at this place from what is behind it.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        !matches!(self.part, Part::Text(_) | Part::Progress(_) | Part::Drawn(_))
            && self.visible().contains(point)
    }

    /// The id and the geometry of a list or a scrolling panel.
    pub(crate) fn viewport(&self) -> Option<(Id, Viewport)> {
        let (theme, is_mirrored) = (self.theme, self.within.is_mirrored);
        let (id, area, count, row_height, selects) = match &self.part {
            Part::List { id, rows, row_height } => {
                let area = inset(self.area, Vec2::splat(theme.list_padding));
                (*id, area, rows.count, *row_height, rows.choice.is_some())
            }
            Part::Panel { id, height, .. } => (*id, self.area, 1, *height, false),
            _ => return None,
        };
        let line =
            if matches!(self.part, Part::List { .. }) { row_height } else { theme.row_height };
        let [row_height, line] = [row_height, line].map(|it| it.max(1.0).into());
        let em = theme.text_size;
        Some((id, Viewport { area, count, row_height, line, selects, em, is_mirrored }))
    }

    /// The scrolling panels around it, from the nearest.
    pub(crate) fn panels<'p>(
        &self,
        all: &'p [Self],
    ) -> impl Iterator<Item = &'p Self> + use<'p, 'a, C> {
        let nearest = self.within.panel.map(|index| &all[index]);
        std::iter::successors(nearest, |it| it.within.panel.map(|index| &all[index]))
    }

    /// The control of a button that can be used.
    pub(crate) fn control(&self) -> Option<&Control<'a, C>> {
        let Part::Button(button) = &self.part else { return None };
        button.is_enabled.then_some(&button.control)
    }

    /// How far along its dial a point is: 0 where reading begins, and 1 at the other end.
    pub(crate) fn along_dial(&self, point: Vec2) -> f32 {
        let Part::Button(Button { dial: Some(dial), .. }) = self.part else { return 0.0 };
        let along = (point.x - dial.min.x) / dial.size().x.max(1.0);
        if self.within.is_mirrored { 1.0 - along } else { along }
    }

    pub(crate) fn into_choice(self, gesture: Gesture) -> Option<C> {
        match (self.part, gesture) {
            _ if self.is_covered => None,
            (Part::Button(button), _) if button.is_enabled => button.control.into_choice(gesture),
            (Part::List { rows, .. }, Gesture::Row(row)) if row < rows.count => {
                Some(rows.choice?(row))
            }
            _ => None,
        }
    }
}

pub(crate) fn find<'p, 'a, C>(placed: &'p [Placed<'a, C>], id: Id) -> Option<&'p Placed<'a, C>> {
    placed.iter().find(|it| it.id() == Some(id))
}

/// An area less a border. One that is too small for that has no size.
pub(crate) fn inset(area: Rect, by: Vec2) -> Rect {
    Rect::new(area.min + by, (area.size() - 2.0 * by).max(Vec2::ZERO))
}

/// An area, or in a right-to-left menu its mirror image within `room`.
pub(crate) fn mirror(area: Rect, room: Rect, is_mirrored: bool) -> Rect {
    if !is_mirrored {
        return area;
    }
    let sum = room.min.x + room.max.x;
    Rect { min: area.min.with_x(sum - area.max.x), max: area.max.with_x(sum - area.min.x) }
}
