//! The traits through which Greenroom's crates meet, with the ids, descriptors and errors in their
//! signatures.
//!
//! Something belongs here when it crosses a crate boundary or users implement it. There is no I/O
//! and no algorithm in this crate.

mod assets;
mod call;
mod input;
pub mod library;
mod message;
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
    DeliverPaths, Handle, HandleError, LoadContext, LoadError, Loader, MAX_FILE_BYTES, OnChange,
    Progress, Shared, Source, SourceError, Transfer, Wanted,
};
pub use call::{Call, CallGuard, CallObserver};
pub use greenroom_media::Name;
pub use input::{Button, InputEvent, Key, Mouse, Pad};
pub use message::{Envelope, Message};
pub use owner::Owner;
pub use panic::Panic;
pub use phase::Phase;
pub use pipeline::{
    AnyThread, Flag, FlagError, Flags, Job, JobInput, JobOutput, MainThread, ModuleBuilder,
    PipelineModule, Shader, ShaderJobs, erased,
};
pub use playable::{
    Answer, COMPONENT_PREFIXES, ENGINE_SECTION, Inbox, IntoPlayable, Order, Outbox, Playable,
    Problem, Request, SceneStatus, Settings, Status, View, component_name,
};
pub use render::{
    DeviceInfo, Refusal, Refusals, Refused, RenderError, RenderFrame, RenderStats, Renderer,
    Target, Window,
};
pub use runtime_event::RuntimeEvent;
pub use save::{SaveInfo, SaveList, SaveOutcome, SaveReport, Scope};
pub use scene_state::SceneState;
pub use shared_error::{SharedError, describe};
pub use sound::{Cue, Mix, Volumes};
pub use supervisor::{LendsOwners, Supervisor};
pub use tools::{Panel, PanelRow, Parameter, Signature, Tools};

/// What a callback returns. Any [`miette::Diagnostic`] converts with `?`.
pub type Result<T = (), E = miette::Report> = std::result::Result<T, E>;
