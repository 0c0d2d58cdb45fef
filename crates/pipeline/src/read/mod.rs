//! From text to a module's configuration.

mod config;
mod file;
mod json;

pub(crate) use config::{Config, Stamp};
pub(crate) use file::{GroupData, JobData, JobOrder, Kind, ModuleFile, PipelineData, Side};
