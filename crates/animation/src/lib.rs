//! An animator for 3D characters: cross-fades, blends, layers with masks, events and root motion.
//!
//! An [`Animator`] is plain data that names its clips. The models are lent to each call, so it is
//! saved with whatever holds it, and carries on when they are edited. A canvas draws it as a pose.
//!
//! ```
//! use greenroom_animation::{AnimationError, Animator, Clip, ModelLookup, Motion};
//!
//! fn tick(hero: &mut Animator, models: &dyn ModelLookup, speed: f32) -> Result<bool, AnimationError> {
//!     let gait = Motion::blend([(Clip::new("idle"), 0.0), (Clip::new("run").event("step", 0.2), 4.0)]);
//!     hero.play(gait.at(speed), 0.2);
//!     hero.advance(models, 1.0 / 60.0)?;
//!     Ok(hero.fired("step"))
//! }
//! ```

mod animator;
mod blend;
mod clip;
mod error;
mod fade;
mod layer;
mod list;
mod mask;
mod models;
mod motion;
mod playhead;
mod pose;
mod root;
mod track;

pub use animator::Animator;
pub use blend::BlendPoint;
pub use clip::Clip;
pub use error::AnimationError;
pub use layer::Layer;
pub use models::ModelLookup;
pub use motion::Motion;
pub use root::{RootJoint, RootMotion};

/// Leaves a field out of a snapshot while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A number from a game, which counts as 0 if it is not finite.
fn finite(number: f32) -> f32 {
    if number.is_finite() { number } else { 0.0 }
}
