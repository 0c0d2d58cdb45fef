use greenroom_abstractions::{AssetRequest, Owner, Panic, SceneState, describe};

use crate::{Context, Needs, Scene, SceneError};

/// A scene, and where it is in its life.
pub(crate) struct Entry<C> {
    pub(crate) owner: Owner,
    pub(crate) state: SceneState,
    /// Out during its callbacks.
    pub(crate) scene: Option<Box<dyn Scene<C>>>,
}

impl<C: Context> Entry<C> {
    pub(crate) fn new(owner: Owner, scene: Box<dyn Scene<C>>) -> Self {
        Self { owner, state: SceneState::Created, scene: Some(scene) }
    }

    pub(crate) fn move_to(&mut self, to: SceneState) -> Result<(), SceneError> {
        if !self.state.moves().contains(&to) {
            return Err(SceneError::InvalidMove { from: self.state, to });
        }
        self.state = to;
        Ok(())
    }

    /// Runs `setup` and opens the scene's asset session. Says whether there is anything to wait for.
    pub(crate) fn set_up(
        &mut self,
        context: &mut C,
        transition: Option<u64>,
    ) -> Result<bool, SceneError> {
        self.move_to(SceneState::Setup)?;
        let mut needs = Needs { owner: self.owner, assets: Vec::new() };
        if let Some(scene) = &mut self.scene {
            Panic::catch(|| scene.setup(context, &mut needs))
                .map_err(SceneError::failed(self.owner.name, "set up"))?;
        }
        self.move_to(SceneState::AssetsLoading)?;
        let must_wait = !needs.assets.is_empty();
        context.request_assets(AssetRequest::Require {
            owner: self.owner,
            transition,
            wanted: needs.assets,
        });
        Ok(must_wait)
    }

    /// Ends the scene, and everything that it owned.
    pub(crate) fn dispose(mut self, context: &mut C) {
        let moved = self.move_to(SceneState::Disposed);
        let disposed =
            self.scene.map_or(Ok(()), |mut scene| Panic::catch(|| scene.dispose(context)));
        if let Err(error) =
            moved.and(disposed.map_err(SceneError::failed(self.owner.name, "dispose")))
        {
            log::error!("{}", describe(&error));
        }
        context.release(self.owner);
        context.request_assets(AssetRequest::Release(self.owner));
    }
}
