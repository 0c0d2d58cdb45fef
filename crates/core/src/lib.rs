//! A phased architecture for a deterministic loop.
//!
//! *Models* hold state, *systems* run each tick and *utilities* give services. An [`Architecture`]
//! owns them, starts them in order, and lends each callback the context for the length of its
//! call. [`App`] is a context with nothing else in it; any type can be one by implementing
//! [`Context`].
//!
//! ```
//! use greenroom_core::{App, Component, Lifecycle, Result, System};
//!
//! struct Score(u32);
//! impl Component for Score {}
//!
//! struct Scoring;
//! impl Component for Scoring {}
//! impl System for Scoring {
//!     fn update(&mut self, app: &mut App) -> Result {
//!         app.get_mut::<Score>()?.0 += 10;
//!         Ok(())
//!     }
//! }
//!
//! let mut app = App::default();
//! app.add_model(Score(0))?;
//! app.add_system(Scoring)?;
//! assert!(app.initialize()?.is_ready());
//!
//! app.tick()?;
//! app.tick()?;
//! assert_eq!(app.get::<Score>()?.0, 20);
//! app.destroy()?;
//! # Ok::<(), miette::Report>(())
//! ```

mod app;
mod architecture;
mod clock;
mod command;
mod component;
mod config;
mod container;
mod error;
mod lifecycle;
mod plugin;
mod random;
mod split;
mod timers;

pub use app::App;
pub use architecture::{Architecture, Context};
pub use clock::Clock;
pub use command::{AsyncCommand, Command, Query};
pub use component::{Component, Pass, System};
pub use config::Config;
pub use error::{CoreError, Failure};
pub use greenroom_base::{
    Name, Owner, Phase, Report, Result, RuntimeEvent, SharedError, Supervisor,
};
pub use lifecycle::Lifecycle;
pub use log::{Level, LevelFilter};
pub use plugin::{Plugin, PluginId, PluginQueue};
pub use random::Random;
pub use split::{Key, Loan, Split};
pub use timers::{Timer, Timers};
