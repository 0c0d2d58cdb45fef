//! A game that plays itself, as `greenroom explore` has it do.

pub(crate) mod rig;
mod stuck;
mod task;

pub use greenroom_explore::*;
pub(crate) use stuck::{end_if_stuck, watch_replay};
pub use task::TASK;
pub(crate) use task::{carry_out, task};

impl crate::Host {
    /// Has the game play itself on this thread, for so many ticks, and gives what that found. The
    /// same options give the same outcome.
    pub fn explore(self, options: Options) -> crate::Result<Outcome> {
        explore(self.rig(crate::Flags::default())?, &options)
    }
}
