//! Going back.

use std::mem::discriminant as kind;

use greenroom_abstractions::{
    Inbox,
    InputEvent::{self, Rescaled, Resized},
    Result,
};
use greenroom_hotreload::{GameModule, Supply};
use greenroom_state::Snapshot;

use super::{Mode, Timeline};
use crate::{Entry, Proof, TickInput, TimelineError, history::History, resimulate::Resimulation};

impl Timeline {
    /// How many ticks back it reaches.
    pub fn ticks_behind(&self) -> u64 {
        self.history.as_ref().filter(|_| !self.is_replaying()).map_or(0, History::ticks)
    }

    /// How many ticks a rewind has left to come again.
    pub fn ticks_ahead(&self) -> u64 {
        let Mode::Repeat { future, .. } = &self.mode else { return 0 };
        future.ticks()
    }

    /// About how much memory the past takes.
    pub fn bytes(&self) -> usize {
        self.history.as_ref().map_or(0, History::bytes)
    }

    /// The latest keyframe, and how many ticks ago it was.
    pub fn last_keyframe(&self) -> Option<(&Snapshot, u64)> {
        let moment = self.history.as_ref()?.moment(0)?;
        Some((moment.keyframe, moment.keyframe_ticks_ago))
    }

    /// The state so many ticks ago, which a copy of the game arrives at from a keyframe.
    pub fn state_at(
        &self,
        ticks_ago: u64,
        module: &mut GameModule,
        supply: &mut dyn Supply,
        proof: Proof,
    ) -> Result<Snapshot> {
        let found = self.history.as_ref().and_then(|it| Some((it, it.moment(ticks_ago)?)));
        let kept = self.ticks_behind();
        let (history, moment) =
            found.ok_or(TimelineError::TooFarBack { ticks: ticks_ago, kept })?;
        match history.keyframe_at(ticks_ago) {
            Some(keyframe) => Ok(keyframe.clone()),
            None => Resimulation::new(history, moment, supply).run(module, proof),
        }
    }

    /// Makes the moment so many ticks ago the present. What followed it comes again.
    pub fn go_back(&mut self, ticks: u64, inbox: &mut Inbox) {
        if !super::HAS_REPLAY {
            return;
        }
        let Some(history) = &mut self.history else { return };
        let (mut future, mut waiting) = match std::mem::take(&mut self.mode) {
            Mode::Repeat { future, waiting } => (future, waiting),
            _ => Default::default(),
        };
        history.cut(ticks).into_iter().rev().for_each(|entry| future.put_back(entry));
        // Each rewind tells the game of its window, and only the last word counts.
        let is_window = |it: &InputEvent| matches!(it, Resized(_) | Rescaled(_));
        let is_told = |it: &InputEvent| inbox.input.iter().any(|new| kind(it) == kind(new));
        waiting.input.retain(|it| !is_window(it) || !is_told(it));
        waiting.input.append(&mut inbox.input);
        waiting.messages.append(&mut inbox.messages);
        waiting.saves.append(&mut inbox.saves);
        waiting.save_lists.append(&mut inbox.save_lists);
        (self.mode, self.owes_answers) = (Mode::Repeat { future, waiting }, true);
        self.follow_loop();
    }

    /// Takes back a tick that failed. In live play its input is still in the inbox.
    pub fn put_back(&mut self, input: TickInput, inbox: &mut Inbox) {
        if let Some(recorder) = self.recording() {
            recorder.skip_check();
        }
        if let Mode::Repeat { future, .. } = &mut self.mode {
            inbox.input.clear();
            inbox.messages.clear();
            inbox.saves.clear();
            inbox.save_lists.clear();
            self.owes_answers = true;
            future.put_back(Entry::Tick(input));
        }
    }
}
