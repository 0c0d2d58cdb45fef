//! State machines that drive a 3D animator: one for each of its layers, with shared parameters.

mod definition;
mod instance;
mod machine;
mod update;

pub(crate) use definition::{
    Amount, Definition, Events, Fade, LayerMachine, MAX_LAYERS, StateMotion,
};
pub use instance::AnimationInstance;
pub use machine::AnimationMachine;
pub use update::{AnimationUpdate, StepError};
