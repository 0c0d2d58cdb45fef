use std::task::Poll;

use greenroom_abstractions::Result;
use greenroom_state::Schema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Context, component::default_schema};

/// A change of state, which [`Context::run`] makes at once.
pub trait Command {
    /// What it gives back.
    type Output;

    /// Makes the change.
    fn run(self, ctx: &mut Context) -> Result<Self::Output>;
}

/// A change of state that takes many ticks. It is data, not a future, so it survives a reload.
///
/// Register it with [`Game::command`](crate::Game::command) and begin it with [`Context::start`].
pub trait AsyncCommand: Serialize + DeserializeOwned + 'static {
    /// Its name, version and migrations. By default it is version 1, named after its type.
    fn schema() -> Schema {
        default_schema::<Self>()
    }

    /// Does one tick's work, and says whether that was the last.
    fn poll(&mut self, ctx: &mut Context) -> Result<Poll<()>>;
}

/// A question about the state, which [`Context::query`] answers.
///
/// ```
/// # use greenroom::prelude::*;
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Score(u32);
/// # impl Model for Score {}
/// struct HasWon;
/// impl Query for HasWon {
///     type Output = bool;
///     fn ask(&self, ctx: &Context) -> Result<bool> {
///         Ok(ctx.model::<Score>()?.0 >= 100)
///     }
/// }
/// ```
///
/// It gets the context read-only, so one that writes does not compile:
///
/// ```compile_fail,E0596
/// # use greenroom::prelude::*;
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Score(u32);
/// # impl Model for Score {}
/// struct HasWon;
/// impl Query for HasWon {
///     type Output = bool;
///     fn ask(&self, ctx: &Context) -> Result<bool> {
///         Ok(ctx.model_mut::<Score>()?.0 >= 100)
///     }
/// }
/// ```
pub trait Query {
    /// The answer.
    type Output;

    /// Works out the answer.
    fn ask(&self, ctx: &Context) -> Result<Self::Output>;
}
