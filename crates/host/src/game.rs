use std::ops::{Deref, DerefMut};

use greenroom_abstractions::{Inbox, InputEvent, Playable};
use greenroom_hotreload::GameModule;

/// The running game, what is waiting to reach it, and whether it may tick.
pub(crate) struct Game {
    pub(crate) module: Box<GameModule>,
    pub(crate) inbox: Inbox,
    /// What the window has reported since the last frame.
    pub(crate) input: Vec<InputEvent>,
    pub(crate) ticks_due: u32,
    /// Whether a failure of its code pauses it until there is new code, and does not end it.
    pub(crate) pauses_on_error: bool,
    #[cfg(feature = "devtools")]
    pub(crate) holds: crate::hold::Holds,
    playback: Playback,
}

#[derive(Clone, Copy, PartialEq)]
enum Playback {
    Running,
    /// It may still take so many ticks.
    Paused(u64),
    Quitting,
    /// A tick failed halfway, so its state must never reach a save.
    Broken,
}

impl Game {
    pub(crate) fn new(module: Box<GameModule>, pauses_on_error: bool) -> Self {
        let (inbox, input, ticks_due) = Default::default();
        Self {
            module,
            inbox,
            input,
            ticks_due,
            pauses_on_error,
            #[cfg(feature = "devtools")]
            holds: Default::default(),
            playback: Playback::Running,
        }
    }

    /// Says whether it may take a tick, and counts that tick.
    pub(crate) fn begin_tick(&mut self) -> bool {
        if let Playback::Paused(steps @ 1..) = &mut self.playback {
            *steps -= 1;
            return true;
        }
        self.playback == Playback::Running
    }

    /// Pauses it after so many ticks.
    pub(crate) fn pause(&mut self, steps: u64) {
        #[cfg(feature = "devtools")]
        self.holds.clear();
        self.set(Playback::Paused(steps));
    }

    pub(crate) fn resume(&mut self) {
        self.set(Playback::Running);
    }

    pub(crate) fn quit(&mut self) {
        self.set(Playback::Quitting);
    }

    /// Lets it run although it has quit or failed, for a replay that is about to replace its state.
    #[cfg(all(feature = "devtools", not(target_family = "wasm")))]
    pub(crate) fn revive(&mut self) {
        self.playback = Playback::Running;
    }

    pub(crate) fn mark_broken(&mut self) {
        self.playback = Playback::Broken;
    }

    /// While it is paused, how many ticks it may still take.
    pub(crate) fn steps_left(&self) -> Option<u64> {
        match self.playback {
            Playback::Paused(steps) => Some(steps),
            _ => None,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.steps_left().is_some()
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.playback, Playback::Quitting | Playback::Broken)
    }

    /// Whether it has a whole state.
    pub(crate) fn can_save(&self) -> bool {
        self.playback != Playback::Broken && self.status().is_running
    }

    fn set(&mut self, playback: Playback) {
        if !self.is_over() {
            self.playback = playback;
        }
    }
}

impl Deref for Game {
    type Target = dyn Playable;

    fn deref(&self) -> &Self::Target {
        &*self.module.game
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.module.game
    }
}
