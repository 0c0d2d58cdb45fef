//! What counts as a fault, how each kind is shown, and how the way to one is made short.

mod audit;
mod checks;
mod diagnosis;
mod difference;
mod fault;
mod growth;
mod identity;
mod kind;
mod minimise;
mod news;
mod reference;
mod restores;
mod shrink;
mod soaks;
mod trials;
mod watch;

pub use audit::Audit;
pub use checks::Checks;
pub use fault::{Fault, Finding};
pub use kind::Kind;
pub use minimise::{Attempt, minimise};
pub use watch::is_switch_fault;
