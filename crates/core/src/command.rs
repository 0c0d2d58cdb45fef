use std::{any::Any, task::Poll};

use greenroom_base::{Name, Owner, Result};

use crate::App;

/// A change of state, made at once.
pub trait Command<C = App> {
    /// What it gives back.
    type Output;

    /// Makes the change.
    fn run(self, context: &mut C) -> Result<Self::Output>;
}

/// A change of state that takes many ticks. It is a value, not a future, so that it can be saved.
pub trait AsyncCommand<C = App>: Any {
    /// Its name in messages. By default, its type's in snake case.
    fn name(&self) -> Name {
        Name::of::<Self>()
    }

    /// Does one tick's work, and says whether that was the last. An error ends the command too.
    fn poll(&mut self, context: &mut C) -> Result<Poll<()>>;
}

/// A question about the state.
///
/// ```
/// # use greenroom_core::{App, Component, Query, Result};
/// # struct Score(u32);
/// # impl Component for Score {}
/// struct HasWon;
/// impl Query for HasWon {
///     type Output = bool;
///     fn ask(&self, app: &App) -> Result<bool> {
///         Ok(app.get::<Score>()?.0 >= 100)
///     }
/// }
/// ```
///
/// It gets the context read-only, so one that writes does not compile:
///
/// ```compile_fail,E0596
/// # use greenroom_core::{App, Component, Query, Result};
/// # struct Score(u32);
/// # impl Component for Score {}
/// struct HasWon;
/// impl Query for HasWon {
///     type Output = bool;
///     fn ask(&self, app: &App) -> Result<bool> {
///         Ok(app.get_mut::<Score>()?.0 >= 100)
///     }
/// }
/// ```
pub trait Query<C = App> {
    /// The answer.
    type Output;

    /// Works out the answer.
    fn ask(&self, context: &C) -> Result<Self::Output>;
}

/// An [`AsyncCommand`] under way.
pub(crate) struct Running<C> {
    pub(crate) owner: Owner,
    /// `None` while the command is polled.
    pub(crate) command: Option<Box<dyn AsyncCommand<C>>>,
    pub(crate) is_over: bool,
}

impl<C> Running<C> {
    pub(crate) fn cancel(&mut self) {
        (self.command, self.is_over) = (None, true);
    }
}
