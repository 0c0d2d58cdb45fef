use std::task::Poll;

use greenroom_abstractions::{Phase, Result, Scope};
use greenroom_canvas::Canvas;
use greenroom_media::Name;
use greenroom_state::Schema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Context, Setup};

/// Version 1, under the type's name in snake case.
pub(crate) fn default_schema<T>() -> Schema {
    Schema::new(Name::of::<T>().as_str(), 1)
}

/// The methods that models and systems share. A supertrait would cost each of them a second `impl`.
macro_rules! stateful_lifecycle {
    () => {
        /// Its name, version and migrations. By default it is version 1, named after its type.
        fn schema() -> Schema {
            default_schema::<Self>()
        }

        /// Declares its assets and event handlers. This runs again after a restore.
        fn setup(&self, _setup: &mut Setup<Self>) -> Result {
            Ok(())
        }

        /// Makes its derived data, which is the fields marked `#[serde(skip)]`, from the state and
        /// the assets. It must change no other field. [`Model`] has an example.
        ///
        /// This runs before `init`, after every restore and after an edit of any asset. Its error
        /// refuses that change. Models go first, then systems, then the scenes from the bottom.
        fn rebuild(&mut self, _ctx: &Context) -> Result {
            Ok(())
        }

        /// Starts it, once its assets are loaded. This does not run again after a restore.
        fn init(&mut self, _ctx: &mut Context) -> Result {
            Ok(())
        }

        /// Finishes starting it without blocking: this is called each frame until it is ready.
        fn poll_init(&mut self, _ctx: &mut Context) -> Result<Poll<()>> {
            Ok(Poll::Ready(()))
        }

        /// Is called in each phase of the game's start and end.
        fn on_phase(&mut self, _phase: Phase, _ctx: &mut Context) {}

        /// Ends it, when the game ends. A reload, a load and a rewind are not an end.
        fn destroy(&mut self, _ctx: &mut Context) -> Result {
            Ok(())
        }
    };
}

/// State that outlives any one scene. Every method is optional.
///
/// ```
/// # use greenroom::prelude::*;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Player { health: u32 }
///
/// impl Model for Player {
///     fn schema() -> Schema {
///         Schema::new("player", 2).step(1, |data| data.rename("hp", "health"))
///     }
/// }
///
/// fn heal(ctx: &mut Context) -> Result {
///     ctx.model_mut::<Player>()?.health += 10;
///     Ok(())
/// }
/// ```
///
/// Data that follows from the state need not be saved. [`rebuild`](Self::rebuild) makes it again
/// after a reload, a load, a rewind and the rollback of a switch or a command:
///
/// ```
/// # use greenroom::prelude::*;
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Towns {
///     places: Vec<IVec2>,
///     #[serde(skip)]
///     by_place: IndexMap<IVec2, usize>,
/// }
///
/// impl Model for Towns {
///     fn rebuild(&mut self, _: &Context) -> Result {
///         self.by_place = self.places.iter().copied().zip(0..).collect();
///         Ok(())
///     }
/// }
/// ```
///
/// State cannot share a value between two places, because a restore would make it two values. So an
/// `Rc` or an `Arc` in it does not compile, unless serde's feature `rc` is on. `physics3d` switches
/// that on, as its solver needs it, and then keeping them out is up to the game.
pub trait Model: Serialize + DeserializeOwned + 'static {
    /// Whose the model is. Loading a whole save leaves the player's models alone.
    const SCOPE: Scope = Scope::Inferred;

    stateful_lifecycle!();
}

/// Work that goes on in every scene. Systems run in the order registered, before the scene, unless
/// [`Game::order`](crate::Game::order) says otherwise.
pub trait System: Serialize + DeserializeOwned + 'static {
    stateful_lifecycle!();

    /// Does one tick's work.
    fn update(&mut self, _ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Draws over every scene, as a notice or a cursor would.
    fn draw(&self, _ctx: &Context, _canvas: &mut Canvas) -> Result {
        Ok(())
    }
}

/// A service, or data that is made at start-up, such as meshes. Every method is optional.
///
/// A utility is not state: it is made and started anew after a reload. So the game can only read
/// it, and it can only read the game. A load and a rewind keep it.
pub trait Utility: Sized + 'static {
    /// Declares its assets.
    fn setup(&self, _setup: &mut Setup<Self>) -> Result {
        Ok(())
    }

    /// Starts it, once its assets are loaded and before any model starts.
    fn init(&mut self, _ctx: &Context) -> Result {
        Ok(())
    }

    /// Finishes starting it without blocking: this is called each frame until it is ready.
    fn poll_init(&mut self, _ctx: &Context) -> Result<Poll<()>> {
        Ok(Poll::Ready(()))
    }

    /// Is called in each phase of the game's start and end.
    fn on_phase(&mut self, _phase: Phase, _ctx: &Context) {}

    /// Ends it: when the game ends, and before new code starts a utility in its place.
    fn destroy(&mut self, _ctx: &Context) -> Result {
        Ok(())
    }
}
