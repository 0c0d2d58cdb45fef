use greenroom_abstractions::{Name, Owner, SharedError};
use serde::{Deserialize, Serialize};

use crate::{Context, Scene};

/// A request to change the stack, for [`Stage::request`](crate::Stage::request).
#[must_use]
pub struct Switch<C> {
    pub(crate) kind: SwitchKind,
    pub(crate) scene: Option<Box<dyn Scene<C>>>,
    pub(crate) fade: f32,
    pub(crate) style: Option<Name>,
    pub(crate) time_limit: Option<f32>,
}

/// What a switch does to the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SwitchKind {
    /// Every scene leaves, and the new one enters.
    Goto,
    /// The top scene leaves, and the new one enters.
    Replace,
    /// The new scene enters. The one that it covers stays ready, and neither leaves nor enters again.
    Push,
    /// The top scene leaves.
    Pop,
}

impl<C: Context> Switch<C> {
    /// Replaces the whole stack.
    pub fn goto(scene: impl Scene<C>) -> Self {
        Self::new(SwitchKind::Goto, Some(Box::new(scene)))
    }

    /// Replaces the top scene.
    pub fn replace(scene: impl Scene<C>) -> Self {
        Self::new(SwitchKind::Replace, Some(Box::new(scene)))
    }

    /// Covers the top scene.
    pub fn push(scene: impl Scene<C>) -> Self {
        Self::new(SwitchKind::Push, Some(Box::new(scene)))
    }

    /// Uncovers the scene below the top.
    pub fn pop() -> Self {
        Self::new(SwitchKind::Pop, None)
    }

    /// Any of those, with a scene of any type. A pop ignores the scene; without one, it is a pop.
    pub fn new(kind: SwitchKind, scene: Option<Box<dyn Scene<C>>>) -> Self {
        let scene = scene.filter(|_| kind != SwitchKind::Pop);
        let kind = if scene.is_some() { kind } else { SwitchKind::Pop };
        Self { kind, scene, fade: 0.0, style: None, time_limit: None }
    }

    /// Once the assets are there, [fades](crate::Stage::fade_alpha) out before the commit and
    /// back in after it, in this many seconds altogether.
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: if seconds.is_finite() { seconds.max(0.0) } else { 0.0 }, ..self }
    }

    /// Names what the fade looks like, for whoever [draws it](crate::Stage::fade_style).
    pub fn fade_style(self, style: Name) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Rolls the switch back if the assets take longer than this.
    pub fn time_limit(self, seconds: f32) -> Self {
        Self { time_limit: Some(seconds), ..self }
    }
}

/// Which switch this is, and between which scenes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// Counts from 1. It is also the [`Owner::instance`] of the new scene.
    pub id: u64,
    /// What it does to the stack.
    pub kind: SwitchKind,
    /// The scene that was on top when it began.
    pub from: Option<Owner>,
    /// The new scene, unless it is a pop.
    pub to: Option<Owner>,
}

/// How a switch ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SwitchReport {
    /// Which switch it was.
    pub route: Route,
    /// How long it waited for assets.
    pub seconds_loading: f32,
    /// Why it was rolled back, as a [`SceneError`](crate::SceneError), or `None` if it went on.
    pub error: Option<SharedError>,
}
