use greenroom_abstractions::{AssetRequest, Name, Owner, Result, SceneState};
use serde::{Deserialize, Serialize};

use crate::{
    Context, Scene, SceneError, Stage,
    entry::Entry,
    prepare::{Plan, Transition},
};

/// A [`Stage`] as plain data, without the scenes' own fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    stack: Vec<Owner>,
    transition: Option<Plan>,
    last_id: u64,
    #[serde(rename = "curtain")]
    fade_alpha: f32,
    #[serde(rename = "opening")]
    fade_rate: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fade_style: Option<Name>,
}

impl<C: Context> Stage<C> {
    /// What [`restore`](Self::restore) needs, besides the scenes that [`states`](Self::states) lists.
    pub fn layout(&self) -> Layout {
        Layout {
            stack: self.stack.iter().map(|entry| entry.owner).collect(),
            transition: self.transition.as_ref().map(|transition| transition.plan),
            last_id: self.last_id,
            fade_alpha: self.fade_alpha,
            fade_rate: self.fade_rate,
            fade_style: self.fade_style,
        }
    }

    /// Fills a stage that has never ticked. Each scene that `scene_of` gives is set up and asks for
    /// its assets. When those have arrived, call [`reenter`](Self::reenter). If either fails, throw
    /// the context away.
    ///
    /// A switch that was under way sets its scene up and waits for its assets again.
    pub fn restore(
        context: &mut C,
        layout: Layout,
        mut scene_of: impl FnMut(Owner) -> Result<Box<dyn Scene<C>>>,
    ) -> Result<(), SceneError> {
        let mut entry_of = |owner: Owner| {
            let scene = scene_of(owner).map_err(SceneError::failed(owner.name, "be restored"))?;
            Ok(Entry::new(owner, scene))
        };
        Self::drive(context, |context| {
            if let Some(top) = context.stage().stack.last() {
                return Err(SceneError::InvalidMove { from: top.state, to: SceneState::Created });
            }
            for &owner in &layout.stack {
                let mut entry = entry_of(owner)?;
                let wanted = entry.set_up(context)?;
                context.stage_mut().stack.push(entry);
                context.request_assets(AssetRequest::Require { owner, transition: None, wanted });
            }
            let target = layout.transition.and_then(|plan| plan.route.to);
            let target = target.map(&mut entry_of).transpose()?;

            let stage = context.stage_mut();
            stage.transition = layout.transition.map(|plan| Transition::new(plan, target));
            (stage.last_id, stage.fade_alpha, stage.fade_rate) =
                (layout.last_id, layout.fade_alpha, layout.fade_rate);
            stage.fade_style = layout.fade_style;
            Ok(())
        })
    }

    /// Makes the restored scenes ready, from the bottom, through [`Scene::reenter`].
    pub fn reenter(context: &mut C) -> Result<(), SceneError> {
        Self::drive(context, |context| {
            (0..context.stage().stack.len()).try_for_each(|index| {
                context.stage_mut().stack[index].move_to(SceneState::Entering)?;
                Self::call(context, index, "re-enter", |scene, context| scene.reenter(context))?;
                context.stage_mut().stack[index].move_to(SceneState::Ready)
            })
        })
    }
}
