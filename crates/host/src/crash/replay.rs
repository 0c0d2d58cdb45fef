//! The end of a report's replay. A tick that crashes has ended it before this.

use greenroom_abstractions::{Result, RuntimeEvent, View};
use greenroom_media::{DrawList, Image};
use greenroom_timeline::Crash;
use miette::Diagnostic;
use thiserror::Error;

use super::message::is_same_failure;
use crate::{Frame, drawing::is_panic};

#[derive(Debug, Error, Diagnostic)]
#[error("a scene switch was rolled back: {0}")]
#[diagnostic(
    code(greenroom::crash::rolled_back),
    help("a browser cannot catch a panic, so there this ends the game")
)]
struct RolledBack(String);

impl Frame {
    /// Ends a replay that has had its last tick. If it is of a report, it says how that went.
    pub(crate) fn end_replay(&mut self) -> Result {
        self.game.quit();
        let Some(crash) = self.timeline.replayed_header().and_then(|it| it.crash.as_ref()) else {
            return Ok(());
        };
        self.crash_after_last_tick(crash)?;
        let reported = crash.message.replace(char::is_control, " ");
        log::info!("this code does not crash as the report says: {reported}");
        Ok(())
    }

    /// Fails if the game crashes as reported, although its ticks have all gone well.
    pub(super) fn crash_after_last_tick(&self, crash: &Crash) -> Result {
        if let Some(between) = crash.drawing {
            let view = View { between, ..window(crash).unwrap_or(self.drawing.view) };
            let drawn = self.game.draw(view, &mut DrawList::default());
            // The game plays on past any other error in drawing.
            return drawn
                .or_else(|error| if is_panic(error.as_ref()) { Err(error) } else { Ok(()) });
        }
        let now = self.game.status().tick;
        for stamped in self.reports.events.history().filter(|stamped| stamped.tick == now) {
            if let RuntimeEvent::TransitionRolledBack { cause, .. } = &stamped.event
                && is_same_failure(&crash.message, cause)
            {
                return Err(RolledBack(cause.clone()).into());
            }
        }
        Ok(())
    }
}

/// The player's window, unless the report's numbers cannot be those of one.
pub(super) fn window(crash: &Crash) -> Option<View> {
    let view = View { pixels: crash.pixels.into(), scale: crash.scale, between: 1.0 };
    let is_sound = crash.pixels.iter().all(|side| (1..=Image::MAX_SIDE).contains(side))
        && (0.01..=100.0).contains(&crash.scale);
    is_sound.then_some(view)
}
