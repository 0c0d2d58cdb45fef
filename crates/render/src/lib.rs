//! What renderers share: [`shading`], [`effects`] and [`light2d`] in GLSL, a game's own [`shaders`],
//! and the render [`jobs`].
//!
//! **Entry rule:** code belongs here if every renderer needs it to draw the same picture, and it calls
//! no graphics API. The data that it works on goes in `greenroom-media`.

pub mod effects;
pub mod jobs;
pub mod light2d;
mod refusals;
pub mod shaders;
pub mod shading;
mod targets;

pub use greenroom_abstractions as abstractions;
pub use greenroom_media as media;
pub use refusals::Refusals;
pub use targets::Targets;
