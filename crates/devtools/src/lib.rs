//! The overlay and the command palette, for seeing inside a running game.
//!
//! An [`Overlay`] touches no window, device or game. A host hands it input and plain snapshots
//! through [`Inspect`], and gets back triangles for the draw list and commands to run.
//! `greenroom-host` does all of this when its `devtools` feature is on.
//!
//! ```
//! use greenroom_abstractions::{InputEvent, Key, View};
//! use greenroom_devtools::{Inspect, Journal, Keystroke, Overlay};
//!
//! struct Game(Journal);
//!
//! impl Inspect for Game {
//!     fn journal(&self) -> &Journal {
//!         &self.0
//!     }
//! }
//!
//! let (mut overlay, mut game_input) = (Overlay::default(), Vec::new());
//! overlay.hear(InputEvent::Pressed(Key::Backquote.into()), &mut game_input);
//! overlay.type_in(Keystroke::Text("pause".into()));
//! overlay.type_in(Key::Enter.into());
//!
//! let view = View { pixels: [800, 450].into(), scale: 1.0, between: 0.0 };
//! overlay.update(&mut Game(Journal::default()), view, 0.0);
//! assert_eq!(overlay.next_request().unwrap().line(), "pause");
//! assert!(game_input.is_empty() && !overlay.triangles().is_empty());
//! ```

mod banner;
mod inspect;
mod journal;
mod keystroke;
mod measures;
mod overlay;
mod paint;
mod palette;
mod panels;
#[cfg(not(target_family = "wasm"))]
mod report;
mod routing;
mod screen;
mod theme;
mod track;
mod widgets;

pub use greenroom_abstractions as abstractions;
pub use inspect::{AssetRow, Assets, Frames, Inspect, JobRow, Timeline, Trouble};
pub use journal::{Journal, Reload, Rollback, Transition};
pub use keystroke::Keystroke;
pub use measures::{HistoryPoint, Millis, TimeRow, ValueHistory, snapshot_parts};
pub use overlay::Overlay;
pub use palette::Request;
#[cfg(not(target_family = "wasm"))]
pub use report::{report_for_screen, report_for_terminal};
pub use serde_json;
pub use track::{Mark, MarkKind, Track};
