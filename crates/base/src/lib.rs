//! Names, owners, phases and errors: the words that Greenroom's crates have in common.
//!
//! **Entry rule:** an item belongs here only if `greenroom-core` or `greenroom-events` shares it with
//! another crate. Whoever takes one of those alone builds this crate too, so it knows nothing of
//! graphics, windows or assets.

mod name;
mod owner;
mod panic;
mod phase;
mod runtime_event;
mod shared_error;
mod supervisor;

pub use miette::Report;
pub use name::Name;
pub use owner::Owner;
pub use panic::Panic;
pub use phase::Phase;
pub use runtime_event::RuntimeEvent;
pub use shared_error::{SharedError, describe};
pub use supervisor::{LendsOwners, Supervisor};

/// What a callback returns. Any [`miette::Diagnostic`] converts with `?`.
pub type Result<T = (), E = miette::Report> = std::result::Result<T, E>;
