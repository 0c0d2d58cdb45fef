//! Moves an instance through a machine.

mod changes;
mod error;
mod settle;
mod update;

pub use changes::Changes;
pub use error::UpdateError;
pub use update::Update;
