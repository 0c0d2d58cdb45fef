//! A game runtime in which every change to a running game goes on whole or not at all, and a
//! failure says where and why.
//!
//! This crate is the *game side*: light, deterministic and reloadable. It never reads a clock, a
//! file or a device. `greenroom-host` has the window, the renderers and the files, and plays it.
//!
//! ```
//! use greenroom::prelude::*;
//!
//! const HERO: Handle<Image> = Handle::new("hero.png");
//!
//! #[derive(Default, serde::Serialize, serde::Deserialize)]
//! struct Walk(Vec2);
//!
//! impl Scene for Walk {
//!     fn setup(&self, setup: &mut Setup<Self>) -> Result {
//!         setup.load(HERO);
//!         Ok(())
//!     }
//!     fn update(&mut self, ctx: &mut Context) -> Result {
//!         self.0 += ctx.input().direction() * 200.0 * ctx.dt();
//!         Ok(())
//!     }
//!     fn draw(&self, _: &Context, canvas: &mut Canvas) -> Result {
//!         canvas.sprite(HERO, self.0);
//!         Ok(())
//!     }
//! }
//!
//! // `greenroom_host::run(game)` in `main` plays it.
//! fn game() -> Game {
//!     Game::new("Walk").start(Walk::default())
//! }
//! ```
//!
//! # Where things go
//!
//! | You have | Make it a | It is |
//! | --- | --- | --- |
//! | A screen: a title, a level, a pause menu | [`Scene`] | switched to, as a transaction |
//! | State that outlives a scene | [`Model`] | found through the [`Context`] |
//! | Work for every tick, in any scene | [`System`] | run before the scene |
//! | A service, or data made at start-up | [`Utility`] | read-only, and made anew on a reload |
//! | A change, or a question, with a name | [`Command`], [`AsyncCommand`], [`Query`] | run through the [`Context`] |
//! | Several of those, for reuse | [`Plugin`] | added to the [`Game`] |
//!
//! # State is data
//!
//! Scenes, models and systems are serde types. That is what lets a failed scene switch be undone,
//! and new code carry on from the old code's state. A [`Schema`] gives each a name, a version and
//! its migrations.
//!
//! Closures are never state. Assets and event handlers are declared in a [`Setup`], which runs again
//! whenever the state is restored. A timer is a name and a countdown, and a [`Handle`] is an asset's
//! name.

mod argument;
mod assets;
mod command;
mod component;
mod context;
mod engine;
mod error;
#[doc(hidden)]
pub mod export;
mod game;
mod input;
mod scene;
mod setup;

pub use argument::{Argument, Arguments};
pub use assets::{Derived, FromAsset, Json, Loadable};
pub use command::{AsyncCommand, Command, Query};
pub use component::{Model, System, Utility};
pub use context::{Context, Models};
pub use error::GameError;
pub use game::{Game, Plugin};
pub use glam as math;
pub use greenroom_abstractions::{
    Bundle, Button, Bytes, Cue, Handle, Key, Mouse, Owner, Pad, Panel, PanelRow, Phase, Progress,
    Result, RuntimeEvent, SaveOutcome, SaveReport, Volumes, Wanted, describe,
};
pub use greenroom_canvas as canvas;
pub use greenroom_core::{Clock, PluginId, Random};
pub use greenroom_events::{Change, Flow};
pub use greenroom_fsm as fsm;
pub use greenroom_media as media;
pub use greenroom_scene::{Route, SceneError, SwitchKind, SwitchReport};
pub use greenroom_state as state;
pub use greenroom_state::Schema;
pub use greenroom_ui as ui;
pub use input::{Bindings, Input};
pub use log::{Level, LevelFilter};
pub use miette::{IntoDiagnostic, bail, ensure, miette};
pub use scene::{Scene, Switch};
pub use setup::{Listener, Setup};

/// What nearly every file of a game uses.
pub mod prelude {
    pub use std::task::Poll;

    pub use glam::{Affine2, Affine3A, IVec2, Quat, UVec2, Vec2, Vec3, ivec2, uvec2, vec2, vec3};
    pub use greenroom_canvas::{
        Align, Camera2d, Canvas, Ease, Paint, Screen, Smooth, Sprite, TextStyle, Tween,
    };
    pub use greenroom_media::{
        Ambient, Atlas, Camera, Color, Filter, Font, Image, Light, Material, Mesh, Model3d, Name,
        Rect, Sound, TileMap,
    };

    pub use crate::{
        AsyncCommand, Change, Command, Context, Cue, Derived, Flow, FromAsset, Game, Handle, Json,
        Key, Model, Mouse, Pad, Query, Result, Scene, Schema, Setup, Switch, SwitchReport, System,
        Utility, bail, ensure,
    };
}
