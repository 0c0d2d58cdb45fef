//! What has reached the game, for the history and the recording.

use greenroom_abstractions::{AssetData, AssetUpdate, Name, Playable, Result, RuntimeEvent};
use greenroom_state::Snapshot;

use super::Timeline;
use crate::{AssetVersions, Entry, TickInput, history::History};

impl Timeline {
    /// Whether anything is kept or recorded.
    pub fn is_listening(&self) -> bool {
        self.history.is_some() || self.recorder.is_some()
    }

    /// Notes what the game has taken in, after which it holds these `versions`. An error ends the
    /// recording, and nothing else.
    pub fn note(
        &mut self,
        entry: Entry,
        game: &dyn Playable,
        versions: impl Fn() -> AssetVersions,
    ) -> Result {
        let is_replaying = self.is_replaying();
        let recorded = self.write(|it| it.write(&entry, game, &versions, is_replaying));
        if let Some(history) = &mut self.history {
            history.push(entry, versions);
        }
        recorded
    }

    /// Notes that the game is about to end or to be replaced, so that a replay can check the ticks
    /// which have led to its state. An error ends the recording.
    pub fn note_end_of_state(&mut self, game: &dyn Playable) -> Result {
        self.write(|recorder| recorder.write_check(game))
    }

    /// Notes a tick that failed and ends the game, so that a replay fails in the same way.
    pub fn note_last_tick(&mut self, input: TickInput) -> Result {
        self.recording().map_or(Ok(()), |recorder| recorder.write_last(input))
    }

    /// Notes what the asset cache has announced, which a replay announces in the same tick.
    pub fn note_events(&mut self, events: &[RuntimeEvent]) {
        if self.recorder.is_some() {
            self.events.extend_from_slice(events);
        }
    }

    /// Notes that another game has taken the place of the running one, and has these assets.
    pub fn note_assets(&mut self, held: impl IntoIterator<Item = (Name, AssetData)>) {
        if let Some(replay) = self.replaying() {
            replay
                .deliveries
                .receive(held.into_iter().map(|(name, it)| AssetUpdate::Loaded(name, it)));
            replay.deliveries.mark_delivered();
        }
    }

    /// Keeps a version of an asset that an edit replaces, for running the past again.
    pub fn note_superseded(&mut self, name: Name, data: &AssetData) {
        self.history.iter_mut().for_each(|history| history.keep_superseded(name, data));
    }

    /// Notes that new code runs, which need not arrive at the states that are kept.
    pub fn note_new_code(&mut self) {
        self.history.iter_mut().for_each(History::note_new_code);
    }

    /// Notes that the [state](Entry::State) which was noted last came from a save.
    pub fn note_load(&mut self) {
        self.history.iter_mut().for_each(History::note_load);
    }

    /// Whether it is time for [`note_keyframe`](Self::note_keyframe).
    pub fn wants_keyframe(&self) -> bool {
        self.history.as_ref().is_some_and(History::wants_keyframe)
    }

    /// Notes the state that play has led to, and the assets that the game holds.
    pub fn note_keyframe(&mut self, state: Snapshot, versions: AssetVersions) {
        if let Some(history) = &mut self.history {
            history.push_keyframe(state, versions);
        }
    }
}
