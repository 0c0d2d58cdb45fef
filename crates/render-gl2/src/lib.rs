//! A deferred renderer on wgpu, within WebGL 2 limits.
//!
//! Solid meshes are drawn once into a G-buffer, and each pixel is then lit by the lights that reach
//! its tile of the screen. Run it as pipeline jobs with [`modules`], or alone:
//!
//! ```
//! use greenroom_media::{Color, DrawList};
//! use greenroom_render_gl2::{Gl2, RenderError, Renderer, Target};
//!
//! let mut list = DrawList::default();
//! list.background = Some(Color::hex(0xFF8800));
//!
//! let mut renderer = match Gl2::new(Target::offscreen([64, 64])) {
//!     Err(RenderError::NoDevice { .. }) => return Ok(()),
//!     found => found?,
//! };
//! renderer.capture_next_frame();
//! renderer.draw(&list)?;
//! assert_eq!(renderer.take_capture().unwrap().pixels()[0], [0xFF, 0x88, 0x00, 0xFF]);
//! # Ok::<(), RenderError>(())
//! ```

mod adapters;
mod capture;
mod effects;
mod flat;
mod gpu;
mod images;
mod modules;
mod pictures;
mod renderer;
mod screen;
mod shadings;
mod world;

pub use glam;
pub use greenroom_abstractions as abstractions;
pub use greenroom_abstractions::{RenderError, Renderer, Target};
pub use greenroom_media as media;
pub use modules::modules;
pub use renderer::Gl2;
pub use wgpu::{self, Backends};

type Result<T = (), E = RenderError> = std::result::Result<T, E>;
