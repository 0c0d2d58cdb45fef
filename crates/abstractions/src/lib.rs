//! The traits through which Greenroom's crates meet, with the ids, descriptors and errors in their
//! signatures.
//!
//! Something belongs here when it crosses a crate boundary or users implement it. There is no I/O
//! and no algorithm in this crate.

mod assets;
mod input;
pub mod library;
mod owner;
mod panic;
mod phase;
mod pipeline;
mod playable;
mod render;
mod runtime_event;
mod save;
mod scene_state;
mod shared_error;
mod sound;
mod supervisor;
mod tools;

pub use assets::{
    Asset, AssetData, AssetLookup, AssetRef, AssetRequest, AssetUpdate, Bundle, Bytes, Deliver,
    Handle, HandleError, LoadContext, LoadError, Loader, MAX_FILE_BYTES, OnChange, Progress,
    Source, SourceError, Wanted,
};
pub use input::{Button, InputEvent, Key, Mouse, Pad};
pub use owner::Owner;
pub use panic::Panic;
pub use phase::Phase;
pub use pipeline::{
    AnyThread, Flag, FlagError, Flags, Job, JobInput, JobOutput, MainThread, ModuleBuilder,
    PipelineModule, Shader, ShaderJobs, erased,
};
pub use playable::{
    Answer, ENGINE_SECTION, Inbox, IntoPlayable, Order, Outbox, Playable, Request, SceneStatus,
    Settings, Status, View,
};
pub use render::{
    DeviceInfo, Refusal, Refusals, Refused, RenderError, RenderFrame, RenderStats, Renderer,
    Target, Window,
};
pub use runtime_event::RuntimeEvent;
pub use save::{SaveOutcome, SaveReport};
pub use scene_state::SceneState;
pub use shared_error::{SharedError, describe};
pub use sound::{Cue, Mix, Volumes};
pub use supervisor::{LendsOwners, Supervisor};
pub use tools::{Panel, PanelRow, Parameter, Signature, Tools};

/// What a callback returns. Any [`miette::Diagnostic`] converts with `?`.
pub type Result<T = (), E = miette::Report> = std::result::Result<T, E>;
