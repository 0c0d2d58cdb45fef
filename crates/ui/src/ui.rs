use glam::Vec2;
use greenroom_canvas::Window;
use greenroom_media::{Name, Rect};
use serde::{Deserialize, Serialize};

use crate::{
    Controls, Measure, Outcome, Widget,
    focus::Repeat,
    layout::Layout,
    placed::{Id, Placed},
    pointer::Capture,
    scroll::Scroll,
};

/// What lasts of a menu between ticks: the focus, each list's scroll, and what is held down.
/// Keep it in a field of the scene.
///
/// At first the focus is on the first button or list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ui {
    pub(crate) ignores_keys: bool,
    pub(crate) focus: Option<Id>,
    /// Whether `confirm` went down on what has the focus, and is down still.
    pub(crate) is_confirming: bool,
    pub(crate) repeat: Option<Repeat>,
    #[serde(rename = "grip")]
    pub(crate) capture: Option<Capture>,
    /// Where the pointer was in the last tick, if there has been one.
    pub(crate) pointer: Option<Vec2>,
    pub(crate) has_ticked: bool,
    focus_moved: bool,
    lists: Vec<(Id, Scroll)>,
}

impl Ui {
    /// For buttons that are shown during play: it leaves the directions and `confirm` to the game.
    pub fn pointer_only() -> Self {
        Self { ignores_keys: true, ..Self::default() }
    }

    /// Starts with the focus on the widget with this [id](Widget::id).
    pub fn with_focus(id: impl Into<Name>) -> Self {
        Self { focus: Some(Id::Named(id.into())), ..Self::default() }
    }

    /// Moves the focus to the widget with this [id](Widget::id).
    pub fn focus(&mut self, id: impl Into<Name>) {
        self.move_focus(Some(Id::Named(id.into())));
    }

    /// Whether the widget with this [id](Widget::id) has the focus.
    pub fn has_focus(&self, id: impl Into<Name>) -> bool {
        self.focus == Some(Id::Named(id.into()))
    }

    /// The [id](Widget::id) of the widget that has the focus, if it has one.
    pub fn focused(&self) -> Option<Name> {
        if let Some(Id::Named(name)) = self.focus { Some(name) } else { None }
    }

    /// Whether the player moved the focus, or a list's selection, in the last tick: the cue for a
    /// sound.
    pub fn focus_moved(&self) -> bool {
        self.focus_moved
    }

    /// The selected row of the list with this [id](Widget::id). A list that has become shorter
    /// corrects it in its next tick, so use it with `get`.
    pub fn selected(&self, id: impl Into<Name>) -> usize {
        self.scroll(Id::Named(id.into())).selected
    }

    /// Selects a row of the list with this [id](Widget::id), or its last, and brings it into view.
    pub fn select(&mut self, id: impl Into<Name>, row: usize) {
        let scroll = self.scroll_mut(Id::Named(id.into()));
        (scroll.selected, scroll.reveal) = (row, true);
    }

    /// Runs one tick of a menu. In a game, `Context::interact` calls this.
    pub fn update<C>(
        &mut self,
        menu: Widget<C>,
        controls: &Controls,
        measure: &Measure,
    ) -> Outcome<C> {
        let (screen, window) =
            (menu.screen(), Window { size: controls.window, scale: controls.scale });
        let bounds = Rect::new(Vec2::ZERO, screen.size(window));
        let placed = Layout::of_screen(menu, bounds.size(), measure);
        let pointer = controls.pointer.map(|at| screen.locate(window, at));
        let controls = &Controls { pointer, ..*controls };
        self.focus = self.focus_among(&placed);
        self.settle_lists(&placed);
        let before = self.cursor();

        let pointed = self.follow_pointer(&placed, controls, bounds);
        let took_keys = !self.ignores_keys && self.focus.is_some();
        let confirmed = if took_keys { self.follow_keys(&placed, controls) } else { None };
        self.settle_lists(&placed);
        self.focus_moved = self.focus.is_some() && self.cursor() != before;

        let choice = pointed.pick.or(confirmed).and_then(|pick| {
            placed.into_iter().find(|it| it.id() == Some(pick.id))?.into_choice(pick.gesture)
        });
        Outcome { choice, took_click: pointed.took_click, took_wheel: pointed.is_over, took_keys }
    }

    /// What has the focus. If that is disabled, the nearest widget that can take it has, and if it is
    /// gone, the first.
    pub(crate) fn focus_among<C>(&self, placed: &[Placed<C>]) -> Option<Id> {
        let held = placed.iter().find(|it| self.focus.is_some() && it.id() == self.focus);
        let distance = |to: &&Placed<C>| {
            held.map_or(0, |from| from.area.center().distance(to.area.center()) as u32)
        };
        let stops = placed.iter().filter(|it| !self.ignores_keys && it.stop().is_some());
        held.and_then(Placed::stop).or_else(|| stops.min_by_key(distance)?.stop())
    }

    /// The focus, with its row.
    fn cursor(&self) -> Option<(Id, usize)> {
        self.focus.map(|id| (id, self.scroll(id).selected))
    }

    pub(crate) fn move_focus(&mut self, to: Option<Id>) {
        self.is_confirming &= self.focus == to;
        self.focus = to;
    }

    pub(crate) fn scroll(&self, id: Id) -> Scroll {
        self.lists.iter().find(|(other, _)| *other == id).map(|it| it.1).unwrap_or_default()
    }

    pub(crate) fn scroll_mut(&mut self, id: Id) -> &mut Scroll {
        let index = self.lists.iter().position(|(other, _)| *other == id).unwrap_or_else(|| {
            self.lists.push((id, Scroll::default()));
            self.lists.len() - 1
        });
        &mut self.lists[index].1
    }

    fn settle_lists<C>(&mut self, placed: &[Placed<C>]) {
        for (id, list) in placed.iter().filter_map(Placed::list) {
            *self.scroll_mut(id) = self.scroll(id).settled(&list);
        }
    }
}
