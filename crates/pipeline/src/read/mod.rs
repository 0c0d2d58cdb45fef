//! From text to a module's configuration.

mod config;
mod file;
mod files;
mod json;

pub(crate) use config::Config;
pub(crate) use file::{GroupData, JobData, JobOrder, Kind, ModuleFile, PipelineData, Side};
pub(crate) use files::Disk;
pub use files::Files;
