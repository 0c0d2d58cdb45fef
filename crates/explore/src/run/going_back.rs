//! Putting a run at its start, or at a checkpoint.

use std::sync::Arc;

use greenroom_abstractions::Result;
use greenroom_hotreload::GameModule;
use greenroom_state::Snapshot;

use super::{
    Checkpoint, Input, Run, Trail, assets::Sessions, checkpoint::Kept, game::Playback,
    outside::Outside,
};
use crate::workers::ExploreError;

/// The ticks in which a game has to start running.
const START_UP_TICKS: u32 = 100_000;
/// The ticks for which its first scene is waited for. A game may have none, or want input first.
const FIRST_SCENE_TICKS: u32 = 600;

impl Run {
    /// Whether a game that is restored from this moment would go on as this one does. One that is
    /// in a switch, or waits for assets, would ask for them again.
    pub fn is_settled(&self) -> bool {
        self.playback == Playback::Running
            && !self.sessions.has_news()
            && self.save_requests.is_empty()
            && !self.game().status().is_switching
    }

    /// This moment, if it [is settled](Self::is_settled).
    pub fn checkpoint(&mut self) -> Result<Option<Checkpoint>> {
        if !self.is_settled() {
            return Ok(None);
        }
        let state = Kept(Arc::new(self.snapshot()?.clone()));
        self.base = self.trail();
        self.recent.clear();
        Ok(Some(Checkpoint { state, trail: self.base.clone(), outside: self.outside.clone() }))
    }

    /// Goes to a checkpoint: in place where the game can, and else through a new game.
    pub fn go_back(&mut self, to: &Checkpoint) -> Result {
        self.monitor.note_trail(&to.trail);
        // The game would never hear the answers to its requests.
        if !self.sessions.has_news() && self.module.game.roll_back(to.snapshot())? {
            self.arrive(to.trail.clone(), to.outside.clone());
            return Ok(());
        }
        self.reload(to)
    }

    /// Goes to a checkpoint through a new game, as a load does.
    pub fn reload(&mut self, to: &Checkpoint) -> Result {
        self.monitor.note_trail(&to.trail);
        self.replace_game(to.snapshot())?;
        self.arrive(to.trail.clone(), to.outside.clone());
        self.empty_outbox();
        Ok(())
    }

    /// Goes to the start with a new game, which has no saves and is not restored from anything.
    pub fn restart(&mut self) -> Result {
        self.monitor.note_trail(&Trail::default());
        self.module = GameModule::new(self.rig.create.clone())?;
        self.sessions = Sessions::new(self.rig.library.clone());
        self.start_up()
    }

    /// Restarts, and ticks with each input until the game fails or quits.
    pub fn replay(&mut self, inputs: &[Input]) -> Result {
        self.restart()?;
        inputs.iter().try_for_each(|input| self.tick(input))
    }

    pub(super) fn replace_game(&mut self, state: &Snapshot) -> Result {
        let mut sessions = Sessions::new(self.rig.library.clone());
        self.module.load(state, &mut sessions)?;
        (self.sessions, self.is_captured) = (sessions, false);
        Ok(())
    }

    pub(super) fn start_up(&mut self) -> Result {
        let mut outside = Outside::new(self.game().settings());
        outside.news.input.extend(self.window_events());
        self.arrive(Trail::default(), Arc::new(outside));
        for _ in 0..START_UP_TICKS {
            if self.game().status().is_running {
                break;
            }
            self.advance(&[])?;
        }
        if !self.game().status().is_running {
            return Err(ExploreError::NeverStarts(START_UP_TICKS).into());
        }
        for _ in 0..FIRST_SCENE_TICKS {
            if self.has_quit() || self.game().status().has_scene && self.is_settled() {
                break;
            }
            self.advance(&[])?;
        }
        Ok(())
    }

    fn arrive(&mut self, trail: Trail, outside: Arc<Outside>) {
        (self.depth, self.base, self.outside) = (trail.len(), trail, outside);
        (self.playback, self.is_captured) = (Playback::Running, false);
        self.recent.clear();
        self.save_requests.clear();
        self.events.clear();
        self.problems.clear();
    }
}
