//! Moves an instance through a machine.

mod arguments;
mod changes;
mod error;
mod settle;
mod update;

pub(crate) use arguments::Arguments;
pub use changes::Changes;
pub use error::UpdateError;
pub use update::Update;
