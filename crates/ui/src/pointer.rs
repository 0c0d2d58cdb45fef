//! The mouse, and a finger. A finger is a pointer that exists only while it is down.

use glam::Vec2;
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    Controls, Ui,
    control::{Control, Gesture},
    placed::{Id, Pick, Placed, find},
    scroll::Viewport,
};

/// How far a press on a list can wander and still be a tap, in ems.
const SLOP: f32 = 0.5;
/// A list that moves faster than this, in ems a second, is only stopped by a tap.
const CATCH_SPEED: f32 = 6.0;
/// A press this far to the left of a slider's track, as a share of its length, is still on its knob.
const KNOB: f32 = 0.1;
/// About how many seconds of a drag decide the speed of its fling.
const FLING_MEMORY: f32 = 0.04;
const ROWS_A_WHEEL_LINE: f64 = 2.0;

/// The widget that has captured the pointer, from a press until its release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Capture {
    /// On something that does nothing.
    Idle,
    Button(Id),
    Slider(Id),
    /// On a list, where it may yet be a tap.
    Row {
        list: Id,
        start: Vec2,
    },
    Drag {
        list: Id,
        speed: f32,
    },
    /// On a scroll bar, this far below the top of its thumb.
    Thumb {
        list: Id,
        below_top: f32,
    },
}

/// A press within a scrolling panel, which drags that if it moves up or down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pan {
    panel: Id,
    start: Vec2,
}

#[derive(Default)]
pub(crate) struct Pointed {
    pub(crate) pick: Option<Pick>,
    pub(crate) took_click: bool,
    pub(crate) is_over: bool,
}

impl Ui {
    pub(crate) fn follow_pointer<C>(
        &mut self,
        placed: &[Placed<C>],
        controls: &Controls,
        screen: Rect,
    ) -> Pointed {
        let &Controls { click, dt, wheel, .. } = controls;
        for (id, list) in placed.iter().filter_map(Placed::viewport) {
            self.scroll_mut(id).coast(dt, &list);
        }
        let pointer = controls.pointer.filter(|at| at.is_finite());
        let last = std::mem::replace(&mut self.pointer, pointer);
        // A mouse that happens to rest where a menu opens must not take its focus.
        let has_moved = std::mem::replace(&mut self.has_ticked, true) && last != pointer;
        let Some(at) = pointer else { return Pointed::default() };
        let under = placed.iter().rfind(|it| it.covers(at) && screen.contains(at));

        let turned = wheel.is_finite() && wheel != 0.0;
        let around = under.into_iter().flat_map(|it| it.panels(placed));
        let mut viewports = under.into_iter().chain(around).filter_map(Placed::viewport);
        let scrollable = viewports.find(|(_, it)| it.range() > 0.0);
        if let Some((id, list)) = scrollable.filter(|_| turned) {
            let scroll = self.scroll_mut(id);
            scroll.offset -= f64::from(wheel) * ROWS_A_WHEEL_LINE * list.line;
            scroll.speed = 0.0;
            *scroll = scroll.settled(&list);
        }
        // A nudge of the mouse must not take the caret from a field.
        let is_hovering = (has_moved || turned) && !click.held && !click.released;
        if click.pressed || (is_hovering && self.editor.is_none()) {
            self.hover(under, at);
        }

        if click.pressed {
            self.capture = under.map(|it| self.capture_pointer(it, at));
            self.pan = None;
            if let Some((id, panel)) =
                scrollable.filter(|it| Some(it.0) != under.and_then(Placed::id))
            {
                self.begin_pan(id, &panel, at);
            }
        } else if !click.held && !click.released {
            // The press ended while this menu was not updated, as under another scene.
            (self.capture, self.pan) = (None, None);
        }
        let mut pointed =
            Pointed { pick: None, took_click: self.capture.is_some(), is_over: under.is_some() };
        let moved = if click.pressed { 0.0 } else { at.y - last.unwrap_or(at).y };
        self.follow_pan(placed, at);
        self.pan.take_if(|_| !click.held);
        self.drag(placed, at, moved, dt);
        // A slider waits until it is clear that the finger has not come to scroll.
        if let Some(Capture::Slider(id)) = self.capture.filter(|_| self.pan.is_none()) {
            let slider = find(placed, id);
            pointed.pick = slider.map(|it| Pick { id, gesture: Gesture::Point(it.along_dial(at)) });
        }
        if let Some(capture) = self.capture.take_if(|_| !click.held) {
            pointed.pick = self.release_pointer(capture, under, at).or(pointed.pick);
        }
        pointed
    }

    fn begin_pan(&mut self, id: Id, panel: &Viewport, at: Vec2) {
        if std::mem::take(&mut self.scroll_mut(id).speed).abs() > CATCH_SPEED * panel.em {
            self.capture = Some(Capture::Drag { list: id, speed: 0.0 });
        } else {
            self.pan = Some(Pan { panel: id, start: at });
        }
    }

    fn follow_pan<C>(&mut self, placed: &[Placed<C>], at: Vec2) {
        let Some(Pan { panel, start }) = self.pan else { return };
        let slop = SLOP * find(placed, panel).map_or(0.0, |it| it.theme.text_size);
        let gone = (at - start).abs();
        if gone.y > slop && gone.y >= gone.x {
            (self.capture, self.pan) = (Some(Capture::Row { list: panel, start }), None);
        } else if gone.x > slop {
            self.pan = None;
        }
    }

    fn hover<C>(&mut self, under: Option<&Placed<C>>, at: Vec2) {
        let stop = under.and_then(Placed::stop);
        if stop.is_some() || self.ignores_keys {
            self.move_focus(stop);
        }
        if let Some((id, list)) = under.and_then(Placed::viewport)
            && let Some(row) = list.row_at(at, self.scroll(id).offset)
        {
            self.scroll_mut(id).selected = row;
        }
    }

    fn capture_pointer<C>(&mut self, widget: &Placed<C>, at: Vec2) -> Capture {
        let Some((id, list)) = widget.viewport() else {
            return match (widget.stop(), widget.control()) {
                (Some(id), Some(Control::Slider { .. })) if widget.along_dial(at) > -KNOB => {
                    Capture::Slider(id)
                }
                (None, _) | (_, Some(Control::Slider { .. })) => Capture::Idle,
                (Some(id), _) => Capture::Button(id),
            };
        };
        let scroll = self.scroll_mut(id);
        let was_moving = std::mem::take(&mut scroll.speed).abs() > CATCH_SPEED * list.em;
        match list.thumb(scroll.offset).filter(|_| list.is_on_bar(at)) {
            Some(thumb) if (thumb.min.y..thumb.max.y).contains(&at.y) => {
                Capture::Thumb { list: id, below_top: at.y - thumb.min.y }
            }
            Some(thumb) => {
                let below_top = thumb.size().y / 2.0;
                scroll.offset = list.offset_for_thumb(at.y - below_top);
                Capture::Thumb { list: id, below_top }
            }
            None if was_moving => Capture::Drag { list: id, speed: 0.0 },
            None => Capture::Row { list: id, start: at },
        }
    }

    fn drag<C>(&mut self, placed: &[Placed<C>], at: Vec2, moved: f32, dt: f32) {
        let find = |id: Id| -> Option<Viewport> { Some(find(placed, id)?.viewport()?.1) };
        let (list, speed, pulled) = match self.capture {
            Some(Capture::Row { list, start })
                if find(list).is_some_and(|it| start.distance(at) > SLOP * it.em) =>
            {
                (list, 0.0, at.y - start.y)
            }
            Some(Capture::Drag { list, speed }) => (list, speed, moved),
            // Only a thumb that moves sets the offset, which is finer than a thumb's place.
            Some(Capture::Thumb { list, below_top }) if moved != 0.0 => {
                if let Some(viewport) = find(list) {
                    self.scroll_mut(list).offset = viewport.offset_for_thumb(at.y - below_top);
                }
                return;
            }
            _ => return,
        };
        self.scroll_mut(list).offset -= f64::from(pulled);
        let speed = (speed * FLING_MEMORY - moved) / (FLING_MEMORY + dt);
        self.capture = Some(Capture::Drag { list, speed });
    }

    fn release_pointer<C>(
        &mut self,
        capture: Capture,
        under: Option<&Placed<C>>,
        at: Vec2,
    ) -> Option<Pick> {
        // A finger never leaves, so its button would stay lit.
        if self.ignores_keys && self.editor.is_none() {
            self.move_focus(None);
        }
        match capture {
            Capture::Button(id) => {
                let button = under.filter(|it| it.stop() == Some(id))?;
                // The left arrow is small, so some room before it counts too.
                let along = button.along_dial(at);
                let along = if along > -2.0 * KNOB { along.max(0.0) } else { along };
                Some(Pick { id, gesture: Gesture::Point(along) })
            }
            Capture::Row { list: id, start } => {
                let (_, list) = under?.viewport().filter(|it| it.0 == id)?;
                let offset = self.scroll(id).offset;
                let row = list.row_at(start, offset).or(list.row_at(at, offset))?;
                Some(Pick { id, gesture: Gesture::Row(row) })
            }
            Capture::Drag { list, speed } => {
                self.scroll_mut(list).speed = speed;
                None
            }
            Capture::Idle | Capture::Slider(_) | Capture::Thumb { .. } => None,
        }
    }
}
