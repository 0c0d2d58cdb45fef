//! Winding a game both ways, and looping a stretch of it.
//!
//! The ticks of both are an *exact* repeat: loads and the answers to saves come from the past, and
//! assets are ready in the tick in which they were then. So nothing reaches the disk twice, and
//! with the same code the game arrives where it did.

use std::ops::Range;

use greenroom_abstractions::{AssetUpdate, Order, Result};
use greenroom_timeline::Proof;
use miette::Diagnostic;
use thiserror::Error;

use super::{Frame, replace::Cause};
use crate::reports::show_error;

/// Why the game cannot be wound.
#[derive(Debug, Error, Diagnostic)]
#[diagnostic(code(greenroom::host::seek))]
pub(crate) enum SeekError {
    #[error("tick {tick} is out of reach, which is from tick {first} to {last}")]
    #[diagnostic(help("`step(ticks)` plays on, and `timeline` shows what is kept"))]
    OutOfReach { tick: String, first: u64, last: u64 },
    #[error("a loop must end after it begins")]
    Backwards,
    #[error("the game stopped on the way, at tick {0}")]
    #[diagnostic(help("`troubles` says why"))]
    Stopped(u64),
}

impl Frame {
    /// Goes back by so many ticks. The same input then comes again, until the player takes over.
    pub(crate) fn rewind(&mut self, ticks: u64) -> Result {
        self.timeline.require_control()?;
        let state = match self.game.snapshot() {
            Ok(present) if ticks == 0 => present,
            present => {
                self.state_at(ticks, present.as_ref().map_or(Proof::None, Proof::Present))?
            }
        };
        self.change_state(&state, Cause::Rewind(ticks), true).map(drop)
    }

    /// The position of a tick of the game's clock, or of one so many ticks from now.
    pub(crate) fn position_of(&self, tick: Tick) -> Result<u64> {
        self.timeline.require_control()?;
        let track = self.reach();
        let (found, tick) = match tick {
            Tick::At(tick) => (track.position_of(tick), tick.to_string()),
            Tick::FromNow(ticks) => (track.now.checked_add_signed(ticks), format!("{ticks:+}")),
        };
        let [first, last] = [track.first, track.last].map(|it| track.tick_at(it));
        let found = found.filter(|it| (track.first..=track.last).contains(it));
        Ok(found.ok_or(SeekError::OutOfReach { tick, first, last })?)
    }

    /// Pauses at a position, after the commands that were given there.
    pub(crate) fn wind_to(&mut self, position: u64) -> Result {
        let now = self.timeline.position();
        if position < now {
            self.rewind(now - position)?;
        } else if self.timeline.looped().is_some_and(|looped| position > looped.end) {
            self.timeline.end_loop();
        }
        self.game.pause(0);
        let wound = self.exactly(|this| this.run_on_to(position));
        self.sound.drop_cues();
        self.sound.jump();
        wound
    }

    /// Plays a stretch again and again.
    pub(crate) fn begin_loop(&mut self, positions: Range<u64>) -> Result {
        if positions.is_empty() {
            return Err(SeekError::Backwards.into());
        }
        self.wind_to(positions.start)?;
        self.timeline.begin_loop(positions.end - positions.start);
        self.resume_after_failure();
        self.game.resume();
        Ok(())
    }

    /// Takes the place of [`tick`](Self::tick) while a stretch loops.
    pub(super) fn tick_in_loop(&mut self, looped: Range<u64>) -> Result {
        let now = self.timeline.position();
        if now >= looped.end
            && let Err(error) = self.rewind(now - looped.start)
        {
            // New code may refuse the state at the start, and newer code may take it.
            self.pause_for(&error);
            return Ok(());
        }
        self.exactly(Self::tick_on_time)
    }

    /// Carries out a developer's command. If that changes the state, it takes over as a key does.
    /// In a loop, an edit is moved to the start instead, and so holds for every lap.
    pub(crate) fn intervene<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.timeline.require_control()?;
        let before = (!self.timeline.is_live()).then(|| self.game.snapshot().ok());
        let result = command(self);
        if before.is_none_or(|before| before == self.game.snapshot().ok()) {
            return result;
        }
        match (self.timeline.looped(), self.timeline.last_order().cloned()) {
            (Some(looped), Some(order @ (Order::Run { .. } | Order::Set { .. }))) => {
                let ticks = self.timeline.position() - looped.start;
                if ticks > 0 {
                    self.rewind(ticks)?;
                    self.obey(order)?;
                }
            }
            _ => self.timeline.take_over(&mut self.game.inbox),
        }
        result
    }

    fn run_on_to(&mut self, position: u64) -> Result {
        for next in self.timeline.position() + 1..=position {
            self.tick_on_time()?;
            if self.timeline.position() != next || self.game.is_over() {
                return Err(SeekError::Stopped(self.game.status().tick).into());
            }
        }
        while let Some(change) = self.timeline.next_change()? {
            show_error(self.apply(change));
        }
        Ok(())
    }

    fn exactly(&mut self, run: impl FnOnce(&mut Self) -> Result) -> Result {
        self.timeline.set_exact(true);
        let result = run(self);
        self.timeline.set_exact(false);
        result
    }

    /// Runs a tick in which a switch's assets are ready if they were the first time, and not before.
    fn tick_on_time(&mut self) -> Result {
        if self.game.status().is_switching {
            self.assets.cache.wait_if_possible();
            self.poll_assets();
        }
        let timeline = &self.timeline;
        let is_early = |it: &mut _| match *it {
            AssetUpdate::Ready(owner) | AssetUpdate::Failed(owner, _) => {
                timeline.was_ready_later(owner)
            }
            _ => false,
        };
        let early = Vec::from_iter(self.game.inbox.assets.extract_if(.., is_early));
        let before = self.timeline.position();
        self.take_tick()?;
        // After a failed tick there is another game, which asks for itself.
        if self.timeline.position() > before {
            self.game.inbox.assets.extend(early);
        }
        Ok(())
    }
}

/// How a command names a moment.
#[derive(Clone, Copy)]
pub(crate) enum Tick {
    /// By the game's clock.
    At(u64),
    FromNow(i64),
}
