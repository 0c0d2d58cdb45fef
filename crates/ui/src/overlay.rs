//! Dialogs and open drop-downs, which keep the focus until they close.

use crate::{
    Controls, Ui,
    control::Control,
    placed::{Id, Part, Pick, Placed, find},
    scroll::Scroll,
};

impl Ui {
    /// What has the focus. When a dialog has closed, that is what had it before. If it is disabled,
    /// the nearest widget that can take it has, and if it is gone or covered, the first.
    pub(crate) fn focus_among<C>(&self, placed: &[Placed<C>]) -> Option<Id> {
        let uncovered = |&id: &Id| find(placed, id).filter(|it| !it.is_covered);
        let held = self.covered.iter().chain(&self.focus).find_map(uncovered);
        let distance = |to: &&Placed<C>| {
            held.map_or(0, |from| from.area.center().distance(to.area.center()) as u32)
        };
        let stops = placed.iter().filter(|it| !self.ignores_keys && it.stop().is_some());
        held.and_then(Placed::stop).or_else(|| stops.min_by_key(distance)?.stop())
    }

    pub(crate) fn settle_focus<C>(&mut self, placed: &[Placed<C>]) {
        let is_covered = |&id: &Id| find(placed, id).is_some_and(|it| it.is_covered);
        // A menu that ignores the keys has no focus of its own, and its field needs `confirm`.
        let edited = self.editor.as_ref().filter(|_| self.ignores_keys).map(|it| it.id);
        let focus = edited.or_else(|| self.focus_among(placed));
        self.covered.retain(is_covered);
        let newly_covered = self.focus.filter(|id| is_covered(id) && !self.covered.contains(id));
        self.covered.extend(newly_covered.filter(|_| !self.ignores_keys));
        self.focus = focus;
    }

    /// Opens or closes a drop-down, and says whether that took `cancel`.
    pub(crate) fn follow_drop_down<C>(
        &mut self,
        placed: &[Placed<C>],
        controls: &Controls,
        pick: Option<&Pick>,
    ) -> bool {
        let Some(popup) = find(placed, Id::Popup) else {
            self.open = None;
            if let Some(&Pick { id, .. }) = pick
                && let Some(&Control::DropDown { selected, .. }) =
                    find(placed, id).and_then(Placed::control)
            {
                self.open = Some(id);
                *self.scroll_mut(Id::Popup) =
                    Scroll { selected, reveal: true, ..Scroll::default() };
            }
            return false;
        };
        let is_beside = controls.pointer.is_some_and(|at| !popup.covers(at));
        if pick.is_some() || controls.cancel.pressed || (controls.click.pressed && is_beside) {
            self.open = None;
        }
        true
    }
}

/// Whether a dialog or a drop-down is open.
pub(crate) fn is_modal<C>(placed: &[Placed<C>]) -> bool {
    placed.iter().any(|it| matches!(it.part, Part::Veil(_)))
}
