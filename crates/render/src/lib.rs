//! What renderers share: [`shading`] and [`effects`] in GLSL, the culling and shadow fitting of
//! [`Arrange`], and the render [`jobs`].
//!
//! **Entry rule:** code belongs here if every renderer needs it to draw the same picture, and it calls
//! no graphics API. The data that it works on goes in `greenroom-media`.

mod arrange;
pub mod effects;
mod frustum;
pub mod jobs;
mod refusals;
pub mod shading;
mod shadows;

pub use arrange::Arrange;
pub use greenroom_abstractions as abstractions;
pub use greenroom_media as media;
pub use refusals::Refusals;
