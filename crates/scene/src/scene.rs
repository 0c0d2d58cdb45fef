use std::any::Any;

use greenroom_abstractions::{Owner, Result, Wanted};
use greenroom_media::Name;

use crate::Context;

/// One screen of a game, in the context `C`. Its fields are its arguments and its state.
///
/// Every method is optional, and a panic in one is treated as its error.
pub trait Scene<C: Context>: Any {
    /// Its name in messages. By default, its type's in snake case.
    fn name(&self) -> Name {
        Name::of::<Self>()
    }

    /// Whether the scene below shows through, as it does behind a pause menu.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Says what it needs. The current scene is still running, so the context is read-only.
    fn setup(&mut self, _context: &C, _needs: &mut Needs) -> Result {
        Ok(())
    }

    /// Starts the scene, with its assets loaded. An error rolls the switch back.
    fn enter(&mut self, _context: &mut C) -> Result {
        Ok(())
    }

    /// Takes the place of [`enter`](Self::enter) when the stack is [restored](crate::Stage::restore).
    fn reenter(&mut self, _context: &mut C) -> Result {
        Ok(())
    }

    /// Does one tick's work, while it is on top.
    fn update(&mut self, _context: &mut C) -> Result {
        Ok(())
    }

    /// Draws, while it can be seen.
    fn draw(&self, _context: &C, _canvas: &mut C::Canvas<'_>) -> Result {
        Ok(())
    }

    /// Stops the scene. An error, here or in the next scene's `enter`, rolls the switch back.
    fn leave(&mut self, _context: &mut C) -> Result {
        Ok(())
    }

    /// Ends, whether or not it ever entered. By now the switch is decided, so the context is
    /// read-only and an error is only logged.
    fn dispose(&mut self, _context: &C) -> Result {
        Ok(())
    }
}

/// What a scene declares in its [`setup`](Scene::setup).
#[derive(Debug)]
#[non_exhaustive]
pub struct Needs {
    /// Who the scene is, for the subscriptions and timers that should end with it.
    pub owner: Owner,
    /// The assets that must be loaded before it enters. It holds them until it is disposed.
    pub assets: Vec<Wanted>,
}
