use greenroom_abstractions::{Playable, Result};
use greenroom_hotreload::{Create, Resumed, Supply};
use greenroom_state::Snapshot;

/// Makes games off stage.
pub(super) struct Factory<'a> {
    pub(super) create: &'a Create,
    /// The running game, if it has the same code. Its utilities may hold things outside, so the new
    /// game borrows them and starts none of its own.
    pub(super) lender: Option<&'a mut dyn Playable>,
}

impl Factory<'_> {
    /// A game that has this state, to go on stage. It keeps the utilities.
    pub(super) fn resume(&mut self, state: &Snapshot, supply: &mut dyn Supply) -> Result<Resumed> {
        let mut resumed = Resumed::restore(self.create, state)?;
        self.swap_utilities(&mut resumed);
        resumed.start(supply).inspect_err(|_| self.swap_utilities(&mut resumed))?;
        Ok(resumed)
    }

    /// Uses a game that has this state, and throws it away.
    pub(super) fn with_copy<S: Supply, T>(
        &mut self,
        state: &Snapshot,
        supply: &mut S,
        with: impl FnOnce(&mut dyn Playable, &mut S) -> Result<T>,
    ) -> Result<T> {
        let mut copy = self.resume(state, supply)?;
        let result = with(&mut *copy.game, supply);
        self.swap_utilities(&mut copy);
        result
    }

    fn swap_utilities(&mut self, other: &mut Resumed) {
        self.lender.iter_mut().for_each(|lender| lender.swap_utilities(&mut *other.game));
    }
}
