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

mod checksums;
mod deliveries;
mod divergence;
mod entry;
mod error;
mod future;
mod history;
mod recorder;
mod replay;
mod resimulate;
mod stretch;
mod timeline;

pub use divergence::Divergence;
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
pub use resimulate::Proof;
pub use timeline::Timeline;
