//! Turning input into a recording, which also has the assets, saves and loads that came of it.

use greenroom_abstractions::Result;
use greenroom_timeline::{Entry, Header, Recording};

use super::{Input, Run, game::Playback};

impl Run {
    /// Runs the input from the start, and gives a recording that a host plays in the same way. With
    /// `restore_at`, that host restores the game from its own state after so many ticks.
    ///
    /// The last tick is noted and not run, so it may be one that never ends.
    pub fn record(&mut self, inputs: &[Input], restore_at: Option<usize>) -> Result<Recording> {
        self.entries = Some(Vec::new());
        let played = self.play_for_recording(inputs, restore_at);
        let entries = self.entries.take().unwrap_or_default();
        self.playback = Playback::Broken;
        // A failure is worth recording, once there is a state to start from.
        if entries.is_empty() {
            played?;
        }
        Ok(Recording { header: Header::new(&self.game().settings().id), entries })
    }

    /// Notes that the game has started, or has been replaced.
    pub(super) fn note_state(&mut self) -> Result {
        if let Some(entries) = &mut self.entries {
            entries.push(Entry::State(self.module.game.snapshot()?.into()));
        }
        Ok(())
    }

    fn play_for_recording(&mut self, inputs: &[Input], restore_at: Option<usize>) -> Result {
        self.restart()?;
        for (depth, input) in inputs.iter().enumerate() {
            if self.has_quit() {
                break;
            }
            if restore_at == Some(depth) {
                self.note_state()?;
            }
            if depth + 1 < inputs.len() || restore_at == Some(inputs.len()) {
                self.tick(input)?;
            } else {
                self.fill_inbox(input);
            }
        }
        if restore_at == Some(inputs.len()) {
            self.note_state()?;
        }
        Ok(())
    }
}
