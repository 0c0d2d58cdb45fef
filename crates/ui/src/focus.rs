//! The four directions, and `confirm`.

use glam::Vec2;
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    Controls, Signal, Ui,
    control::{Control, Gesture},
    placed::{Id, Pick, Placed},
    scroll::Viewport,
};

/// A held direction repeats after this many seconds, and then at this interval.
const DELAY: f32 = 0.4;
const INTERVAL: f32 = 0.06;

/// A direction that is held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Repeat {
    direction: Vec2,
    /// Seconds until the next step.
    wait: f32,
}

impl Ui {
    pub(crate) fn follow_keys<C>(&mut self, placed: &[Placed<C>], keys: &Controls) -> Option<Pick> {
        let directions: [(Vec2, Signal); 4] = [
            (Vec2::NEG_Y, keys.up),
            (Vec2::Y, keys.down),
            (Vec2::NEG_X, keys.left),
            (Vec2::X, keys.right),
        ];
        let is_held = |it: &Repeat| directions.contains(&(it.direction, Signal::HOLD));
        self.repeat = self.repeat.filter(is_held);
        let mut stepped = None;
        if let Some(Repeat { direction, wait }) = &mut self.repeat {
            *wait -= keys.dt;
            if *wait <= 0.0 {
                *wait = INTERVAL;
                let direction = *direction;
                stepped = self.step(placed, direction, true);
            }
        }
        for (direction, _) in directions.into_iter().filter(|(_, signal)| signal.pressed) {
            self.repeat = Some(Repeat { direction, wait: DELAY });
            stepped = self.step(placed, direction, false).or(stepped);
        }

        self.is_confirming = keys.confirm.pressed || (self.is_confirming && keys.confirm.held);
        let Some(id) = self.focus.filter(|_| keys.confirm.pressed) else { return stepped };
        let is_list = placed.iter().filter_map(Placed::list).any(|(list, _)| list == id);
        let gesture =
            if is_list { Gesture::Row(self.scroll(id).selected) } else { Gesture::Confirm };
        Some(Pick { id, gesture })
    }

    /// A direction that is only repeating stops at the end of a list, and at the end of the menu.
    fn step<C>(&mut self, placed: &[Placed<C>], direction: Vec2, is_repeat: bool) -> Option<Pick> {
        let from = placed.iter().find(|it| it.id() == self.focus)?;
        if direction.x != 0.0 && from.control().is_some_and(Control::has_dial) {
            return Some(Pick { id: from.id()?, gesture: Gesture::Step(direction.x as i32) });
        }
        if let Some((id, list)) = from.list().filter(|_| direction.y != 0.0)
            && (self.step_in_list(id, &list, direction.y as isize) || is_repeat)
        {
            return None;
        }
        let others = placed.iter().filter(|it| it.id() != self.focus);
        let stops =
            others.filter_map(|it| Some((it.stop()?, Bearing::new(from.area, it.area, direction))));
        let ahead = nearest(stops.clone().filter(|(_, it)| it.is_ahead));
        let around = || nearest(stops.filter(|(_, it)| it.aside == 0.0 && !is_repeat));
        if let Some(id) = ahead.or_else(around) {
            self.move_focus(Some(id));
        }
        None
    }

    /// Says whether there was anywhere to go.
    fn step_in_list(&mut self, id: Id, list: &Viewport, rows: isize) -> bool {
        let scroll = self.scroll_mut(id);
        let before = *scroll;
        if list.selects {
            (scroll.selected, scroll.reveal) = (scroll.selected.saturating_add_signed(rows), true);
        } else {
            scroll.offset += rows as f64 * list.row_height;
        }
        *scroll = scroll.settled(list);
        scroll.selected != before.selected || scroll.offset != before.offset
    }
}

/// Where one widget lies from another, for someone who faces in a direction.
#[derive(Clone, Copy)]
struct Bearing {
    is_ahead: bool,
    /// To its near edge. It is least for the widget that is furthest behind.
    forward: f32,
    /// The gap to one side, which is 0 for a widget that is in line.
    aside: f32,
}

impl Bearing {
    fn new(from: Rect, to: Rect, direction: Vec2) -> Self {
        let span = |area: Rect, axis: Vec2| {
            let (a, b) = (area.min.dot(axis), area.max.dot(axis));
            (a.min(b), a.max(b))
        };
        let forward = span(to, direction).0 - span(from, direction).1;
        let (own, other) = (span(from, direction.perp()), span(to, direction.perp()));
        let gap = (other.0 - own.1).max(own.0 - other.1);
        Self { is_ahead: forward > -1.0, forward, aside: (gap + 1.0).max(0.0) }
    }
}

/// The nearest stop. Stops in line come before any that are not, and of equals the first wins.
fn nearest(stops: impl Iterator<Item = (Id, Bearing)>) -> Option<Id> {
    let cost = |it: &Bearing| (it.aside > 0.0, (it.forward + 2.0 * it.aside).round() as i64);
    stops.min_by_key(|(_, bearing)| cost(bearing)).map(|(id, _)| id)
}
