//! Lets a game play itself, to find its faults or to reach a state.
//!
//! A [`Run`] steps a game with no window, renderer or sound, and goes back to its checkpoints.
//! [`explore`] searches with one on this thread, and [`supervise`] with a process for each core.
//! Each [`Finding`] has a short recording, which an [`Audit`] checks again in a replay.
//!
//! `greenroom explore` and `greenroom_host::Host::explore` set all of that up for a game.

mod faults;
mod run;
mod search;
mod workers;

pub use faults::{Attempt, Audit, Checks, Fault, Finding, Kind, is_switch_fault, minimise};
pub use greenroom_abstractions as abstractions;
pub use greenroom_hotreload as hotreload;
pub use greenroom_timeline as timeline;
pub use run::{Checkpoint, HostSide, Input, Options, Rig, Run, Trail};
pub use search::{Coverage, Goal, Search};
pub use serde_json;
pub use workers::{Outcome, Plan, Stuck, explore, patience, supervise, watch_calls, work};
