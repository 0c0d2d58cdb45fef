use glam::Vec2;
use greenroom_canvas::Window;
use greenroom_media::Name;
use serde::{Deserialize, Serialize};

use crate::{
    Controls, Measure, Outcome, TextInput, Widget,
    control::Gesture,
    field::Editor,
    focus::Repeat,
    layout::Layout,
    overlay::is_modal,
    placed::{Id, Pick, Placed},
    pointer::{Capture, Pan},
    scroll::Scroll,
    surface::Surface,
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
    // The rest is left out while it is unused, because recordings hold checksums of the bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pan: Option<Pan>,
    /// The drop-down that is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) open: Option<Id>,
    /// What had the focus when each dialog or drop-down opened.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) covered: Vec<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) editor: Option<Editor>,
    /// What the player did in the tick whose one choice was a field's new text.
    #[serde(skip_serializing_if = "Option::is_none")]
    deferred: Option<Pick>,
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

    /// Gives the focus and the caret to the text field with this [id](Widget::id), so that the player
    /// can type at once.
    pub fn edit(&mut self, id: impl Into<Name>) {
        let id = id.into();
        self.focus(id);
        self.editor = Some(Editor::at_end(Id::Named(id)));
    }

    /// Whether a text field has the caret.
    pub fn is_editing(&self) -> bool {
        self.editor.is_some()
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

    /// Runs one tick of a menu whose text fields, if it has any, are only read.
    pub fn update<C>(
        &mut self,
        menu: Widget<C>,
        controls: &Controls,
        measure: &Measure,
    ) -> Outcome<C> {
        self.editor = None;
        self.tick(menu, controls, measure, None)
    }

    /// Runs one tick of a menu. In a game, `Context::interact` calls this.
    pub fn update_with_text<C>(
        &mut self,
        menu: Widget<C>,
        controls: &Controls,
        measure: &Measure,
        text: &mut TextInput,
    ) -> Outcome<C> {
        self.tick(menu, controls, measure, Some(text))
    }

    fn tick<C>(
        &mut self,
        menu: Widget<C>,
        controls: &Controls,
        measure: &Measure,
        text: Option<&mut TextInput>,
    ) -> Outcome<C> {
        let window = Window { size: controls.window, scale: controls.scale };
        let surface = Surface::new(&menu, window, controls.is_right_to_left);
        let placed = Layout::new(self, surface, measure).of_menu(menu);
        let controls =
            &Controls { pointer: controls.pointer.map(|at| surface.locate(at)), ..*controls };
        self.settle_focus(&placed);
        self.settle_lists(&placed);
        let before = self.cursor();

        let pointed = self.follow_pointer(&placed, controls, surface.bounds);
        if self.focus != before.map(|it| it.0) || controls.wheel != 0.0 {
            self.reveal_focus(&placed, true);
        }
        let was_editing = self.is_editing();
        let took_keys =
            was_editing || !self.ignores_keys && (self.focus.is_some() || is_modal(&placed));
        let confirmed = if took_keys { self.follow_keys(&placed, controls) } else { None };
        self.reveal_focus(&placed, false);
        self.settle_lists(&placed);
        self.focus_moved = self.focus.is_some() && self.cursor() != before;

        let (mut pick, mut changed) = (self.deferred.take().or(pointed.pick).or(confirmed), None);
        if let Some(text) = text {
            changed = self.follow_typing(&placed, (controls, &surface), &mut pick, text);
            if let Some(Pick { id, gesture }) = pick.filter(|it| it.gesture != Gesture::Submit) {
                let x = controls.pointer.filter(|_| gesture != Gesture::Confirm).map(|at| at.x);
                self.begin_typing(&placed, (id, x, &surface), text);
            }
        }
        self.deferred = pick.take_if(|it| changed.is_some() && !self.is_editing_in(it.id));
        let took_cancel = self.follow_drop_down(&placed, controls, pick.as_ref()) || was_editing;
        let took_click = pointed.took_click || is_modal(&placed);
        let choice = changed.or_else(|| {
            let Pick { id, gesture } = pick?;
            placed.into_iter().find(|it| it.id() == Some(id))?.into_choice(gesture)
        });
        Outcome { choice, took_click, took_wheel: pointed.is_over, took_keys, took_cancel }
    }

    pub(crate) fn is_editing_in(&self, id: Id) -> bool {
        self.editor.as_ref().is_some_and(|it| it.id == id)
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
        for (id, list) in placed.iter().filter_map(Placed::viewport) {
            *self.scroll_mut(id) = self.scroll(id).settled(&list);
        }
    }
}
