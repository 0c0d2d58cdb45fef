//! The traits through which Greenroom's crates meet, with the ids, descriptors and errors in their
//! signatures.
//!
//! Something belongs here when it crosses a crate boundary or users implement it. There is no I/O
//! and no algorithm in this crate.

mod assets;
mod owner;
mod phase;
mod pipeline;
mod render;
mod runtime_event;
mod shared_error;

pub use assets::*;
pub use owner::Owner;
pub use phase::Phase;
pub use pipeline::*;
pub use render::{DeviceInfo, RenderError, RenderFrame, RenderStats, Renderer, Target, Window};
pub use runtime_event::RuntimeEvent;
pub use shared_error::{SharedError, describe};

/// What a callback returns. Any [`miette::Diagnostic`] converts with `?`.
pub type Result<T = (), E = miette::Report> = std::result::Result<T, E>;
