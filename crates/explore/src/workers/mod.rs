//! The whole search: in one process, or in a child process for each core.
//!
//! An `explorer` plays the rounds of one game. `alone` runs one on the caller's thread. The
//! `supervisor` has a `minder` for each core, which keeps a `process` in which a `worker` runs one.

mod alone;
mod board;
mod calls;
mod clock;
mod error;
mod explorer;
mod fatal;
mod journal;
mod minder;
mod monitor;
mod outcome;
mod process;
mod protocol;
mod shelf;
mod speed;
mod supervisor;
mod watchdog;
mod worker;

pub use alone::explore;
pub(crate) use error::ExploreError;
pub(crate) use monitor::Monitor;
pub use outcome::Outcome;
pub use supervisor::{Plan, supervise};
pub use watchdog::{Stuck, patience, watch_calls};
pub use worker::work;
