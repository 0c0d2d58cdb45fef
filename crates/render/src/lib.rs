//! What renderers share: [`shading`] and [`effects`] in GLSL, and the render [`jobs`].
//!
//! **Entry rule:** code belongs here if every renderer needs it to draw the same picture, and it calls
//! no graphics API. The data that it works on goes in `greenroom-media`.

pub mod effects;
pub mod jobs;
mod refusals;
pub mod shading;

pub use greenroom_abstractions as abstractions;
pub use greenroom_media as media;
pub use refusals::Refusals;
