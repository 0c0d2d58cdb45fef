use greenroom_state::Snapshot;

use crate::{Call, Owner, Result};

/// Follows the calls of one game, to time them or to see what each one writes. The game may be in a
/// dynamic library, so no method may unwind.
pub trait Tracer {
    /// A call begins, for this owner if it has one.
    fn enter(&self, call: Call, owner: Option<Owner>);

    /// The latest call that had not ended does so.
    fn leave(&self);

    /// Shows it the state: before each call, and soon after each.
    fn look(&self, _state: &dyn Sections) {}
}

/// A game's state in the middle of a tick, one section at a time.
pub trait Sections {
    /// The scene stack from the bottom, then the scene that is being prepared.
    fn scenes(&self) -> Vec<Owner>;

    /// Replaces the snapshot's contents with the section of this key, or with nothing if the game
    /// has none. Says `false` if that cannot be read now, because it is lent to its own callback.
    fn capture(&self, key: &str, snapshot: &mut Snapshot) -> Result<bool>;
}
