use greenroom_abstractions::{InputEvent, Request, WindowOptions};

use crate::Context;

/// The player's choices about the window. The host keeps them from one run to the next, so there is
/// nothing to save or load.
impl Context {
    /// The choices as they are now, with those that the player made by Alt+Enter or by dragging.
    pub fn window_options(&self) -> WindowOptions {
        self.input.devices.hardware.window_options()
    }

    /// Changes them. The window follows after this tick.
    ///
    /// ```
    /// # use greenroom::prelude::*;
    /// fn save_the_battery(ctx: &mut Context) {
    ///     let mut options = ctx.window_options();
    ///     options.frame_limit = Some(30);
    ///     ctx.set_window_options(options);
    /// }
    /// ```
    pub fn set_window_options(&mut self, options: WindowOptions) {
        let options = options.clamped();
        if options != self.window_options() {
            self.input.devices.hardware.apply(InputEvent::WindowOptions(options));
            self.outbox.requests.push(Request::WindowOptions(options));
        }
    }

    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.window_options().fullscreen
    }

    /// Goes to full screen or back, as Alt+Enter does.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        let mut options = self.window_options();
        options.fullscreen = fullscreen;
        self.set_window_options(options);
    }
}
