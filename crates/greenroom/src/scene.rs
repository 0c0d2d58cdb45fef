use std::any::{TypeId, type_name};

use greenroom_abstractions::{Handle, Result};
use greenroom_canvas::Canvas;
use greenroom_media::{Name, Shader};
use greenroom_scene::SwitchKind;
use greenroom_state::Schema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Context, Setup,
    component::default_schema,
    engine::{Engine, SceneAdapter},
};

/// One screen of a game. Its fields are its arguments and its state. Every method is optional.
///
/// A switch to it is a transaction. It is set up and its assets are loaded while the current scene
/// keeps running. Then that one leaves and this one enters, within one tick. An error or a panic
/// anywhere undoes all of it, and the game is told why in a [`SwitchReport`](crate::SwitchReport).
pub trait Scene: Serialize + DeserializeOwned + 'static {
    /// Whether the scene below shows through, as it does behind a pause menu.
    const IS_OVERLAY: bool = false;

    /// Its name, version and migrations. By default it is version 1, named after its type.
    fn schema() -> Schema {
        default_schema::<Self>()
    }

    /// Declares its assets and event handlers. This runs again after a restore.
    fn setup(&self, _setup: &mut Setup<Self>) -> Result {
        Ok(())
    }

    /// Makes its derived data, as [`Model::rebuild`](crate::Model::rebuild) describes: before
    /// `enter`, after every restore and after an edit of any asset.
    fn rebuild(&mut self, _ctx: &Context) -> Result {
        Ok(())
    }

    /// Starts the scene, with its assets loaded. This does not run again after a restore.
    fn enter(&mut self, _ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Does one tick's work. While another scene covers it, this is not called and its timers and
    /// commands wait, but it still gets events.
    fn update(&mut self, _ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Draws a frame. There may be several frames to a tick, or none.
    fn draw(&self, _ctx: &Context, _canvas: &mut Canvas) -> Result {
        Ok(())
    }

    /// Stops the scene: in a switch, or as the game ends. A page that is hidden also calls this, on a
    /// copy of the game, so that it can save.
    fn leave(&mut self, _ctx: &mut Context) -> Result {
        Ok(())
    }

    /// Ends, whether or not it ever entered. The switch is decided by now, so an error is only logged.
    fn dispose(&mut self, _ctx: &Context) -> Result {
        Ok(())
    }
}

/// A scene switch with options, for [`Context::switch`].
///
/// ```
/// # use greenroom::prelude::*;
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Level { room: u32 }
/// # impl Scene for Level {}
/// # fn next(ctx: &mut Context) -> Result {
/// ctx.switch(Switch::replace(Level { room: 3 }).fade(0.5).time_limit(10.0))?;
/// # Ok(()) }
/// ```
#[must_use]
pub struct Switch {
    pub(crate) inner: greenroom_scene::Switch<Engine>,
    pub(crate) scene_type: Option<(TypeId, &'static str)>,
    pub(crate) transition: Option<Name>,
}

impl Switch {
    /// Replaces the whole stack.
    pub fn goto(scene: impl Scene) -> Self {
        Self::to(SwitchKind::Goto, scene)
    }

    /// Replaces the top scene.
    pub fn replace(scene: impl Scene) -> Self {
        Self::to(SwitchKind::Replace, scene)
    }

    /// Covers the top scene.
    pub fn push(scene: impl Scene) -> Self {
        Self::to(SwitchKind::Push, scene)
    }

    /// Uncovers the scene below the top.
    pub fn pop() -> Self {
        Self { inner: greenroom_scene::Switch::pop(), scene_type: None, transition: None }
    }

    /// Once the assets are there, fades through black in this many seconds.
    pub fn fade(self, seconds: f32) -> Self {
        Self { inner: self.inner.fade(seconds), ..self }
    }

    /// The same through a shader, which [`Game::transition`](crate::Game::transition) has loaded.
    pub fn transition(self, shader: Handle<Shader>, seconds: f32) -> Self {
        let inner = self.inner.fade(seconds).fade_style(shader.name());
        Self { inner, transition: Some(shader.name()), ..self }
    }

    /// Gives up if the assets take longer than this.
    pub fn time_limit(self, seconds: f32) -> Self {
        Self { inner: self.inner.time_limit(seconds), ..self }
    }

    fn to<S: Scene>(kind: SwitchKind, scene: S) -> Self {
        let inner = greenroom_scene::Switch::new(kind, Some(SceneAdapter::boxed(scene)));
        Self { inner, scene_type: Some((TypeId::of::<S>(), type_name::<S>())), transition: None }
    }
}
