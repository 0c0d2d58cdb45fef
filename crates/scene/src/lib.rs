//! A stack of scenes whose switches go on whole or not at all.
//!
//! A [`Switch`] is a transaction. It **prepares** the new scene and waits for its assets while the
//! current one keeps running; **commits** by calling `leave` and `enter` behind a checkpoint;
//! **rolls back** if anything fails or panics; and always **finishes** with a [`SwitchReport`].
//!
//! The [`Stage`] lives in your own context, which says how to make a checkpoint and where to ask
//! for assets.
//!
//! ```
//! use greenroom_scene::{Context, Result, Scene, Stage, Supervisor, Switch};
//!
//! #[derive(Default)]
//! struct World { stage: Stage<World>, gold: u32 }
//!
//! impl Supervisor for World {}
//! impl Context for World {
//!     type Canvas<'a> = String;
//!     type Checkpoint = u32;
//!     fn stage(&self) -> &Stage<Self> { &self.stage }
//!     fn stage_mut(&mut self) -> &mut Stage<Self> { &mut self.stage }
//!     fn checkpoint(&mut self) -> Result<u32> { Ok(self.gold) }
//!     fn roll_back(&mut self, gold: u32) -> Result { Ok(self.gold = gold) }
//! }
//!
//! struct Town;
//! impl Scene<World> for Town {}
//!
//! struct Casino;
//! impl Scene<World> for Casino {
//!     fn enter(&mut self, world: &mut World) -> Result {
//!         world.gold = 0;
//!         miette::bail!("the doors are locked")
//!     }
//! }
//!
//! let mut world = World { gold: 50, ..World::default() };
//! world.stage.request(Switch::goto(Town))?;
//! Stage::tick(&mut world, 1.0 / 60.0)?;
//! world.stage.request(Switch::goto(Casino))?;
//! Stage::tick(&mut world, 1.0 / 60.0)?;
//!
//! assert_eq!(world.stage.top().unwrap().name, "town");
//! assert_eq!(world.gold, 50);
//! assert!(world.stage.last_report().unwrap().error.is_some());
//! # Ok::<(), miette::Report>(())
//! ```

mod commit;
mod context;
mod entry;
mod error;
mod layout;
mod prepare;
mod scene;
mod stage;
mod switch;

pub use context::Context;
pub use error::SceneError;
pub use greenroom_abstractions::{
    Asset, AssetData, AssetRequest, AssetUpdate, Bundle, HandleError, Owner, Phase, Progress,
    Result, RuntimeEvent, SceneState, SharedError, Supervisor, Transfer, Wanted,
};
pub use greenroom_media::Name;
pub use layout::Layout;
pub use miette::Report;
pub use scene::{Needs, Scene};
pub use stage::Stage;
pub use switch::{Route, Switch, SwitchKind, SwitchReport};
