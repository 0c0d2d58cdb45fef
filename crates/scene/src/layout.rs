use std::mem::swap;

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

    /// Whether the layout has this very stack, all of it ready, and neither has a switch under way.
    pub fn is_settled_as(&self, layout: &Layout) -> bool {
        self.transition.is_none()
            && layout.transition.is_none()
            && self.stack.iter().all(|entry| entry.state == SceneState::Ready)
            && self.stack.iter().map(|entry| &entry.owner).eq(&layout.stack)
    }

    /// Exchanges its fade, its count of switches and its scenes, from the bottom, for those of a
    /// layout that it [is settled as](Self::is_settled_as). No scene is called, and a second
    /// exchange undoes the first.
    pub fn exchange(&mut self, layout: &mut Layout, scenes: &mut [Box<dyn Scene<C>>]) {
        swap(&mut self.last_id, &mut layout.last_id);
        swap(&mut self.fade_alpha, &mut layout.fade_alpha);
        swap(&mut self.fade_rate, &mut layout.fade_rate);
        swap(&mut self.fade_style, &mut layout.fade_style);
        let held = self.stack.iter_mut().filter_map(|entry| entry.scene.as_mut());
        held.zip(scenes).for_each(|(held, other)| swap(held, other));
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
