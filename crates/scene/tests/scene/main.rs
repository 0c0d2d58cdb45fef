//! The stage, through the public API. None of the scenes or contexts here knows serde.

mod fades;
mod failures;
mod restore;
mod stack;
mod theatre;
