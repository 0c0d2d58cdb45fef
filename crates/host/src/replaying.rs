//! A replay that begins while the game runs, from bytes. That is the only kind that a browser has.

use std::{io::Cursor, path::Path};

use greenroom_abstractions::Result;
use greenroom_timeline::Timeline;

use crate::{Frame, Session};

/// What a build with devtools adds to a replay.
pub(crate) struct Replaying {
    /// If the game goes on afterwards: whether a failure paused it before.
    paused_on_error: Option<bool>,
    #[cfg(not(target_family = "wasm"))]
    pub(crate) auditor: crate::testing::Auditor,
}

impl Replaying {
    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "it has no audit"))]
    pub(crate) fn new(timeline: &Timeline) -> Self {
        Self {
            paused_on_error: None,
            #[cfg(not(target_family = "wasm"))]
            auditor: crate::testing::Auditor::for_replay(timeline.replayed_header()),
        }
    }
}

impl Session {
    /// Plays a recording from the next tick on, in place of the running game. A difference ends the
    /// game, as under `--replay`. At the recording's end the game is paused.
    pub fn replay(&mut self, recording: Vec<u8>) -> Result {
        let Frame { game, timeline, replaying, .. } = &mut self.frame;
        timeline.require_control()?;
        timeline.replay_from(
            Cursor::new(recording),
            Path::new("the recording"),
            &game.settings().id,
        )?;
        replaying.paused_on_error = Some(std::mem::take(&mut game.pauses_on_error));
        game.resume();
        Ok(())
    }

    /// Runs up to so many ticks of a replay without drawing, and says whether it has ended. The game is
    /// then paused, so that a difference shows here and not in a frame. A browser stops short while it
    /// downloads assets.
    pub fn fast_forward(&mut self, ticks: u32) -> Result<bool> {
        let frame = &mut self.frame;
        frame.game.resume();
        for _ in 0..ticks {
            if frame.timeline.is_replaying() {
                frame.tick()?;
            }
        }
        frame.game.pause(0);
        Ok(!frame.timeline.is_replaying() || frame.game.is_over())
    }
}

impl Frame {
    /// A replay hands its assets over when the recording says so, and a browser cannot block for them.
    pub(crate) fn replay_waits(&self) -> bool {
        cfg!(target_family = "wasm") && self.timeline.is_replaying() && !self.assets.cache.is_idle()
    }

    /// After a replay's last tick, says whether the game goes on.
    pub(crate) fn outlives_replay(&mut self) -> Result<bool> {
        #[cfg(not(target_family = "wasm"))]
        self.audit_end()?;
        let Some(pauses_on_error) = self.replaying.paused_on_error.take() else { return Ok(false) };
        self.timeline.leave_replay(&mut self.game.inbox)?;
        self.game.pauses_on_error = pauses_on_error;
        self.game.pause(0);
        Ok(true)
    }
}
