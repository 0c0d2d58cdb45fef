//! Reads what people write by hand: JSON, paths and misspelt names.
//!
//! Something belongs here when it is a pure function of text, several crates need it, and it names
//! no other crate of Greenroom's.
//!
//! ```
//! use greenroom_syntax::{nearest, resolve_path};
//!
//! assert_eq!(nearest("Asets", ["Assets", "Events"]), Some("Assets"));
//! assert_eq!(resolve_path("maps/one.tmx", r"..\tiles\grass.png"), "tiles/grass.png");
//! ```

pub mod json;
mod names;
mod paths;

pub use names::{edit_distance, nearest};
pub use paths::{is_absolute_path, resolve_path};
