//! The four directions, and `confirm`.

use glam::Vec2;
use greenroom_media::Rect;
use serde::{Deserialize, Serialize};

use crate::{
    Controls, Signal, Ui,
    control::{Control, Gesture},
    placed::{Id, Part, Pick, Placed, find},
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
        let is_list = find(placed, id).is_some_and(|it| matches!(it.part, Part::List { .. }));
        let gesture =
            if is_list { Gesture::Row(self.scroll(id).selected) } else { Gesture::Confirm };
        Some(Pick { id, gesture })
    }

    /// A direction that is only repeating stops at the end of a list, and at the end of the menu.
    fn step<C>(&mut self, placed: &[Placed<C>], direction: Vec2, is_repeat: bool) -> Option<Pick> {
        let from = placed.iter().find(|it| it.id() == self.focus)?;
        if direction.x != 0.0 && from.control().is_some_and(Control::takes_steps) {
            let by = if from.within.is_mirrored { -direction.x } else { direction.x };
            return Some(Pick { id: from.id()?, gesture: Gesture::Step(by as i32) });
        }
        if let Some((id, list)) = from.viewport().filter(|_| direction.y != 0.0)
            && (self.step_in_list(id, &list, direction.y as isize) || is_repeat)
        {
            return None;
        }
        let others = placed.iter().filter(|it| it.id() != from.id() && it.stop().is_some());
        let stops = others.map(|it| (it, Bearing::between(from, it, direction)));
        let ahead = stops.clone().filter(|(_, it)| it.is_ahead);
        let in_panel =
            nearest(ahead.clone().filter(|(it, _)| {
                from.within.panel.is_some() && it.within.panel == from.within.panel
            }));
        // What a panel holds past its last stop is shown before the focus leaves it.
        if let Some((id, panel)) = from.panels(placed).find_map(Placed::viewport)
            && in_panel.is_none()
            && self.step_in_list(id, &panel, direction.y as isize)
        {
            return None;
        }
        let around = || {
            let stops = stops.map(|(it, _)| (it, Bearing::as_seen(from, it, direction)));
            nearest(stops.filter(|(_, it)| it.aside == 0.0 && !is_repeat))
        };
        if let Some(id) = in_panel.or_else(|| nearest(ahead)).or_else(around) {
            self.move_focus(Some(id));
        }
        None
    }

    /// Scrolls the panels around a new focus to show it, unless the pointer has moved it there.
    pub(crate) fn reveal_focus<C>(&mut self, placed: &[Placed<C>], is_pointed: bool) {
        let Some(focused) = self.focus.and_then(|id| find(placed, id)) else { return };
        let (focus, mut area) = (self.focus, focused.area);
        for (id, panel) in focused.panels(placed).filter_map(Placed::viewport) {
            let scroll = self.scroll_mut(id);
            if std::mem::replace(&mut scroll.revealed, focus) == focus || is_pointed {
                continue;
            }
            let before = scroll.offset.round();
            let [top, bottom] = [area.min.y - panel.area.min.y, area.max.y - panel.area.max.y]
                .map(|past| before + f64::from(past));
            // The first and last stops bring along what is beyond them, such as a heading.
            let beside = placed.iter().filter(|it| it.within.panel == focused.within.panel);
            let mut tops = beside.filter(|it| it.stop().is_some()).map(|it| it.area.min.y);
            let wanted = if tops.clone().all(|it| it >= focused.area.min.y) {
                0.0
            } else if tops.all(|it| it <= focused.area.min.y) {
                panel.range()
            } else {
                before
            };
            (scroll.offset, scroll.speed) = (wanted.max(bottom).min(top), 0.0);
            area = Rect::new(area.min - Vec2::Y * (scroll.offset - before) as f32, area.size());
        }
    }

    /// Says whether there was anywhere to go.
    fn step_in_list(&mut self, id: Id, list: &Viewport, rows: isize) -> bool {
        let scroll = self.scroll_mut(id);
        let before = *scroll;
        if list.selects {
            (scroll.selected, scroll.reveal) = (scroll.selected.saturating_add_signed(rows), true);
        } else {
            scroll.offset += rows as f64 * list.line;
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
    /// The same as `forward`, had a scrolling panel not hidden it.
    hidden_forward: f32,
}

impl Bearing {
    fn between<C>(from: &Placed<C>, to: &Placed<C>, direction: Vec2) -> Self {
        match from.within.panel == to.within.panel {
            true => Self::new(from.area, to.area, direction),
            false => Self::as_seen(from, to, direction),
        }
    }

    /// What a scrolling panel hides counts as being at its edge.
    fn as_seen<C>(from: &Placed<C>, to: &Placed<C>, direction: Vec2) -> Self {
        let hidden_forward = Self::new(from.area, to.area, direction).forward;
        Self { hidden_forward, ..Self::new(from.visible(), to.visible(), direction) }
    }

    fn new(from: Rect, to: Rect, direction: Vec2) -> Self {
        let span = |area: Rect, axis: Vec2| {
            let (a, b) = (area.min.dot(axis), area.max.dot(axis));
            (a.min(b), a.max(b))
        };
        let forward = span(to, direction).0 - span(from, direction).1;
        let (own, other) = (span(from, direction.perp()), span(to, direction.perp()));
        let gap = (other.0 - own.1).max(own.0 - other.1);
        Self {
            is_ahead: forward > -1.0,
            forward,
            aside: (gap + 1.0).max(0.0),
            hidden_forward: forward,
        }
    }
}

/// The nearest stop. Stops in line come before any that are not, and of equals the first wins.
fn nearest<'p, 'a: 'p, C: 'p>(
    stops: impl Iterator<Item = (&'p Placed<'a, C>, Bearing)>,
) -> Option<Id> {
    let cost = |it: &Bearing| {
        let hidden = (it.hidden_forward - it.forward).round() as i64;
        (it.aside > 0.0, (it.forward + 2.0 * it.aside).round() as i64, hidden)
    };
    stops.min_by_key(|(_, bearing)| cost(bearing))?.0.stop()
}
