//! What `greenroom test` asks of a timeline.

use greenroom_abstractions::Result;

use crate::{Replayed, Timeline, recorder::Recorder, timeline::Mode};

impl Timeline {
    /// How far the recording has been played.
    pub fn replayed(&self) -> Option<&Replayed> {
        let Mode::Replay(replay) = &self.mode else { return None };
        Some(&replay.outcome.replayed)
    }

    /// Lets the replay's scenes have their assets although the recording does not say so, because
    /// today's code comes to them at other ticks.
    pub fn allow_late_loads(&mut self) {
        self.replaying()
            .into_iter()
            .for_each(|replay| replay.late_loads = Some(Default::default()));
    }

    /// Records the game with this id to memory.
    pub fn record_in_memory(&mut self, game: &str) -> Result {
        self.recorder = Some(Recorder::in_memory(game)?.into());
        Ok(())
    }

    /// Ends that recording, and gives it unless an error has ended it before.
    pub fn take_recording(&mut self) -> Result<Option<String>> {
        self.recorder.take().map_or(Ok(None), |mut recorder| recorder.take_lines())
    }
}
