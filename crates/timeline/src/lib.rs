//! Everything that reached a game from outside, in order. With a snapshot to start from, that is
//! enough to run the game again: for a replay, a rewind, or the state just before a panic.
//!
//! A [`Timeline`] needs no window, renderer or asset cache. Whoever drives the game asks it what the
//! next tick gets, and tells it what the game took in:
//!
//! ```
//! use greenroom_timeline::{Entry, GameModule, Inbox, Result, Timeline};
//!
//! fn tick(module: &mut GameModule, timeline: &mut Timeline, inbox: &mut Inbox) -> Result {
//!     if timeline.wants_keyframe() {
//!         timeline.note_keyframe(module.game.snapshot()?, Default::default());
//!     }
//!     let input = timeline.next_tick(inbox)?;
//!     module.game.tick(inbox, &mut module.outbox)?;
//!     timeline.verify(&input, &*module.game)?;
//!     inbox.clear();
//!     timeline.note(Entry::Tick(input), &*module.game, Default::default)
//! }
//! ```

mod changes;
mod checksums;
mod crash;
mod deliveries;
mod divergence;
mod entry;
mod error;
mod fields;
mod future;
mod header;
mod history;
mod late_loads;
mod lines;
mod outcome;
mod read_ahead;
mod recorder;
mod recording;
mod replay;
mod resimulate;
mod stretch;
mod testing;
mod timeline;
mod unshipped;

pub use changes::{Change, Changes};
pub use crash::{CrashLog, Mask};
pub use divergence::{Divergence, FieldDifference, Migration};
pub use entry::{AssetVersions, Entry, TickInput};
pub use error::TimelineError;
pub use greenroom_abstractions as abstractions;
pub use greenroom_abstractions::{
    AssetData, AssetUpdate, Envelope, Inbox, InputEvent, Name, Order, Playable, Result,
    RuntimeEvent,
};
pub use greenroom_hotreload as hotreload;
pub use greenroom_hotreload::{GameModule, Supply};
pub use greenroom_state::{Place, Snapshot};
pub use header::{Crash, FORMAT, Finding, Header};
pub use outcome::Replayed;
pub use recording::{Recording, write_recording};
pub use resimulate::Proof;
pub use timeline::Timeline;
