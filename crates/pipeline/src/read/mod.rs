//! From text to a module's configuration.

mod config;
mod file;
mod files;
mod json;
#[cfg(all(feature = "watch", not(target_family = "wasm")))]
mod watched;

pub(crate) use config::Config;
pub(crate) use file::{GroupData, JobData, JobOrder, Kind, ModuleFile, PipelineData, Side};
pub(crate) use files::Disk;
pub use files::Files;

/// The disk, which is watched if this build can.
pub(crate) fn default_files() -> impl Files {
    cfg_select! {
        all(feature = "watch", not(target_family = "wasm")) => watched::WatchedDisk::default(),
        _ => Disk,
    }
}
