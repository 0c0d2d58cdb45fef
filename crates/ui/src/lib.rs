//! Panels, buttons, text fields and lists for a game's own menus.
//!
//! A menu is a function that returns [`Widget`]s. A tick hands them to [`Ui::update`], which says
//! what the player chose, and a frame hands them to [`Ui::draw`]. Only the [`Ui`] lasts in between,
//! and that is plain data, so it can be reloaded, rewound and replayed.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use greenroom_canvas::CanvasCache;
//! use greenroom_ui::{Controls, Signal, Ui, Widget, button, heading, panel};
//!
//! fn menu() -> Widget<'static, &'static str> {
//!     panel([heading("Crypt"), button("Play", "play"), button("Quit", "quit")])
//! }
//!
//! // In a game, `Context::interact` does this part.
//! let (cache, assets) = (CanvasCache::default(), BTreeMap::new());
//! let mut controls = Controls::new(glam::vec2(640.0, 360.0), 1.0 / 60.0);
//! (controls.down, controls.confirm) = (Signal::TAP, Signal::TAP);
//!
//! let mut ui = Ui::default();
//! let outcome = ui.update(menu(), &controls, &|text, style| cache.measure_text(&assets, text, style));
//! assert_eq!(outcome.choice, Some("quit"));
//! ```

mod control;
mod controls;
mod field;
mod focus;
mod layout;
mod overlay;
mod paint;
mod placed;
mod pointer;
mod rows;
mod scroll;
mod sheet_skin;
mod skin;
mod surface;
mod theme;
mod ui;
mod widget;
mod widgets;

pub use controls::{Controls, Outcome, Signal};
pub use field::TextInput;
pub use greenroom_canvas as canvas;
pub use greenroom_canvas::Align;
pub use layout::Measure;
pub use sheet_skin::SheetSkin;
pub use skin::Skin;
pub use theme::{Look, Theme};
pub use ui::Ui;
pub use widget::{Anchor, Widget};
pub use widgets::{
    controls::{button, checkbox, drop_down, list, slider, stepper, tabs, text_field},
    display::{RowWidget, drawn, heading, image, lines, progress, text},
    groups::{column, dialog, grid, panel, row, scroll, space, stack},
};
