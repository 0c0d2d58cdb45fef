use greenroom_abstractions::{AssetRequest, Owner, Panic, SceneState, Wanted, describe};

use crate::{Context, Needs, Scene, SceneError};

/// A scene, and where it is in its life.
pub(crate) struct Entry<C> {
    pub(crate) owner: Owner,
    pub(crate) state: SceneState,
    /// `None` during the scene's own callbacks.
    pub(crate) scene: Option<Box<dyn Scene<C>>>,
}

impl<C> Entry<C> {
    pub(crate) fn move_to(&mut self, to: SceneState) -> Result<(), SceneError> {
        if !self.state.moves().contains(&to) {
            return Err(SceneError::InvalidMove { from: self.state, to });
        }
        self.state = to;
        Ok(())
    }
}

impl<C: Context> Entry<C> {
    pub(crate) fn new(owner: Owner, scene: Box<dyn Scene<C>>) -> Self {
        Self { owner, state: SceneState::Created, scene: Some(scene) }
    }

    /// Runs `setup`, and gives the assets that the scene's session must hold.
    pub(crate) fn set_up(&mut self, context: &C) -> Result<Vec<Wanted>, SceneError> {
        self.move_to(SceneState::Setup)?;
        let mut needs = Needs { owner: self.owner, assets: Vec::new() };
        if let Some(scene) = &mut self.scene {
            Panic::catch(|| scene.setup(context, &mut needs))
                .map_err(SceneError::failed(self.owner.name, "set up"))?;
        }
        self.move_to(SceneState::AssetsLoading)?;
        Ok(needs.assets)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_outside_the_table_is_refused_by_name() {
        use SceneState::*;
        let life = [Created, Setup, AssetsLoading, Entering, Ready, Leaving, Disposed];
        for (from, to) in life.into_iter().flat_map(|from| life.map(|to| (from, to))) {
            let goes_on = life.windows(2).any(|step| step == [from, to]);
            let fails_on_the_way_in = life[..4].contains(&from) && to == Disposed;
            let allowed = goes_on || fails_on_the_way_in || (from, to) == (Leaving, Ready);

            let mut entry = Entry::<()> { owner: Owner::named("a"), state: from, scene: None };
            assert_eq!(entry.move_to(to).is_ok(), allowed, "{from} -> {to}");
            assert_eq!(entry.state, if allowed { to } else { from });
        }
        let mut entry = Entry::<()> { owner: Owner::named("a"), state: Created, scene: None };
        let refusal = entry.move_to(Ready).expect_err("it was never set up");
        assert_eq!(refusal.to_string(), "invalid transition: created -> ready");
    }
}
