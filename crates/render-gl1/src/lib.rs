//! A forward renderer on OpenGL ES 2.0 and WebGL 1, for old phones and quick builds.
//!
//! It needs no extension, and uses half floats, sRGB textures and a deeper depth buffer where it
//! finds them. Run it as pipeline jobs with [`modules`], or alone:
//!
//! ```
//! use greenroom_media::{Color, DrawList};
//! use greenroom_render_gl1::{Gl1, RenderError, Renderer, Target};
//!
//! let mut list = DrawList::default();
//! list.background = Some(Color::hex(0x20B2AA));
//!
//! let mut renderer = match Gl1::new(Target::offscreen([64, 64])) {
//!     Err(RenderError::NoDevice { .. }) => return Ok(()),
//!     found => found?,
//! };
//! renderer.capture_next_frame();
//! renderer.draw(&list)?;
//! assert_eq!(renderer.take_capture().unwrap().pixels()[0], [0x20, 0xB2, 0xAA, 0xFF]);
//! # Ok::<(), RenderError>(())
//! ```
//!
//! Its features, `3d` and `effects`, are on by default. A list that needs one that is off is refused.

#[cfg_attr(not(target_family = "wasm"), path = "context/native.rs")]
#[cfg_attr(target_family = "wasm", path = "context/web.rs")]
mod context;
mod effects;
mod flat;
mod forward;
mod geometry;
mod gl;
mod images;
mod lights;
mod modules;
mod pictures;
mod renderer;
mod shaded;
mod skybox;
mod sprites;
mod triangles;

pub use glam;
pub use glow;
pub use greenroom_abstractions as abstractions;
pub use greenroom_abstractions::{RenderError, Renderer, Target};
pub use greenroom_media as media;
pub use modules::modules;
pub use renderer::Gl1;

const HAS_3D: bool = cfg!(feature = "3d");
const HAS_EFFECTS: bool = cfg!(feature = "effects");

type Result<T = (), E = RenderError> = std::result::Result<T, E>;
