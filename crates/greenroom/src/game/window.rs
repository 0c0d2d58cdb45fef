use greenroom_abstractions::{Result, WindowOptions};

use super::Game;
use crate::Context;

/// The window.
impl Game {
    /// Sets the window's options until the player chooses others. By default it is a window of the
    /// game's [size](Self::size), with vsync and no frame limit.
    pub fn window_options(mut self, options: WindowOptions) -> Self {
        self.settings.window = options.clamped();
        self
    }

    /// Starts in full screen, until the player chooses a window.
    pub fn fullscreen(mut self) -> Self {
        self.settings.window.fullscreen = true;
        self
    }

    /// Has the window's close button call this at the start of a tick, and not end the game. It may
    /// [`quit`](Context::quit), or push a scene that asks "save first?".
    ///
    /// A game that has no scene yet, is paused by an error or is a replay ends at once, and so does
    /// one that gets a signal. When a page is left and the game does not quit within four ticks, the
    /// browser asks the player whether to stay.
    pub fn on_close(mut self, answer: fn(&mut Context) -> Result) -> Self {
        self.settings.handles_close = true;
        self.then(move |ctx| {
            ctx.catalog.on_close = Some(answer);
            Ok(())
        })
    }
}
