//! Drawing 3D models, at rest or in a pose.

mod buffers;
mod draw;
mod instance;
mod parts;
mod source;

pub use instance::ModelInstance;
pub use source::{LoadedModels, Pose, PoseSource, Posing};
