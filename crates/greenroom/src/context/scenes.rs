use greenroom_abstractions::{Progress, Result};
use greenroom_media::Name;
use greenroom_scene::{Route, SceneError};
use log::Level;

use crate::{Context, GameError, Scene, Switch};

/// Scenes. A switch begins at the end of the tick that asks for it.
impl Context {
    /// Replaces the whole stack with a scene, as [`switch`](Self::switch) describes.
    pub fn goto(&mut self, scene: impl Scene) -> Result {
        self.switch(Switch::goto(scene)).map(drop)
    }

    /// Replaces the top scene with another.
    pub fn replace(&mut self, scene: impl Scene) -> Result {
        self.switch(Switch::replace(scene)).map(drop)
    }

    /// Covers the top scene with another.
    pub fn push(&mut self, scene: impl Scene) -> Result {
        self.switch(Switch::push(scene)).map(drop)
    }

    /// Uncovers the scene below the top.
    pub fn pop(&mut self) -> Result {
        self.switch(Switch::pop()).map(drop)
    }

    /// Asks for a switch and gives its id, which its [`SwitchReport`](crate::SwitchReport) repeats.
    ///
    /// While an earlier switch is being prepared, this one is ignored and has no id, so a double
    /// click does no harm. The only error is a scene or a transition that was not registered.
    pub fn switch(&mut self, switch: Switch) -> Result<Option<u64>> {
        if let Some((type_id, type_name)) = switch.scene_type {
            self.catalog.scenes.by_type(type_id, type_name)?;
        }
        if let Some(name) = switch.transition.filter(|&name| self.transition(name).is_none()) {
            let registered = self.catalog.transitions.iter().map(|it| it.name.as_str()).collect();
            let (kind, name) = ("transition", name.to_string());
            return Err(GameError::Unregistered { kind, name, registered }.into());
        }
        match self.stage.request(switch.inner) {
            Err(busy @ SceneError::Busy(_)) => {
                self.log(Level::Debug, format_args!("ignored a scene switch: {busy}"));
                Ok(None)
            }
            other => Ok(Some(other?)),
        }
    }

    /// The name of the scene on top.
    pub fn scene_name(&self) -> Option<Name> {
        self.stage.top().map(|top| top.name)
    }

    /// The switch that is being prepared.
    pub fn switching(&self) -> Option<Route> {
        self.stage.switching()
    }

    /// How far that switch's assets are while it waits for them, for a loading screen to draw.
    pub fn load_progress(&self) -> Option<Progress> {
        self.stage.progress()
    }
}
