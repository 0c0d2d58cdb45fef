//! The first half of a switch, in which nothing that the game can see changes.

use std::task::Poll;

use greenroom_abstractions::{AssetRequest, Name, Panic, Progress, RuntimeEvent, SharedError};
use serde::{Deserialize, Serialize};

use crate::{Context, Route, SceneError, Stage, SwitchKind, entry::Entry};

pub(crate) struct Transition<C> {
    pub(crate) plan: Plan,
    pub(crate) target: Option<Entry<C>>,
    pub(crate) loading: Loading,
}

/// The part of a transition that is saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) route: Route,
    pub(crate) fade: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) style: Option<Name>,
    pub(crate) time_limit: Option<f32>,
    pub(crate) seconds_loading: f32,
    pub(crate) has_begun: bool,
}

pub(crate) enum Loading {
    NotAsked,
    Waiting(Progress),
    Done,
    Failed(SharedError),
}

impl<C> Transition<C> {
    pub(crate) fn new(plan: Plan, target: Option<Entry<C>>) -> Self {
        Self { plan, target, loading: Loading::NotAsked }
    }

    /// Spends `seconds` on waiting for the new scene's assets, unless they are there.
    fn wait(&mut self, seconds: f32) -> Result<Poll<()>, SceneError> {
        let Some(target) = &self.target else { return Ok(Poll::Ready(())) };
        let (scene, plan) = (target.owner.name, &mut self.plan);
        match self.loading {
            Loading::NotAsked => Ok(Poll::Pending),
            Loading::Waiting(Progress { loaded, total }) => {
                plan.seconds_loading += seconds;
                match plan.time_limit.filter(|&limit| plan.seconds_loading > limit) {
                    Some(seconds) => Err(SceneError::TimedOut { scene, seconds, loaded, total }),
                    None => Ok(Poll::Pending),
                }
            }
            Loading::Done => Ok(Poll::Ready(())),
            Loading::Failed(ref cause) => {
                Err(SceneError::Failed { scene, action: "load its assets", cause: cause.clone() })
            }
        }
    }
}

impl<C: Context> Stage<C> {
    pub(crate) fn advance(context: &mut C, seconds: f32) -> Result<(), SceneError> {
        let Poll::Ready(prepared) = Self::prepare(context, seconds) else { return Ok(()) };
        let Some(transition) = context.stage_mut().transition.take() else { return Ok(()) };
        let failure = match prepared {
            Ok(()) => Self::commit(context, transition)?,
            Err(error) => Self::abandon(context, transition, error)?,
        };
        // With no scene to go back to, the failure is the game's.
        failure.filter(|_| context.stage().stack.is_empty()).map_or(Ok(()), Err)
    }

    /// The transition stays in the stage all the while, so whatever the context does in between
    /// finds the stage busy, and an asset cache may answer at once.
    fn prepare(context: &mut C, seconds: f32) -> Poll<Result<(), SceneError>> {
        if let Some(route) = Self::begin(context) {
            Self::settle(context)?;
            Self::ask_guards(context, route)?;
        }
        let has_just_asked = Self::set_up_target(context)?;
        let stage = context.stage_mut();
        if let Some(transition) = &mut stage.transition
            && transition.wait(if has_just_asked { 0.0 } else { seconds })?.is_ready()
        {
            let plan = transition.plan;
            return stage.fade_out(plan, seconds).map(Ok);
        }
        stage.fade_in(seconds);
        Poll::Pending
    }

    /// Announces the switch and gives its route, unless it has begun already.
    pub(crate) fn begin(context: &mut C) -> Option<Route> {
        let top = context.stage().top();
        let transition = context.stage_mut().transition.as_mut();
        let plan = &mut transition.filter(|transition| !transition.plan.has_begun)?.plan;
        // A switch that `leave` or `enter` asked for starts from the stack that they left.
        (plan.has_begun, plan.route.from) = (true, top);
        let route = plan.route;
        let [from, to] = [route.from, route.to].map(|owner| owner.map(|owner| owner.name));
        context.announce(RuntimeEvent::TransitionStarted { id: route.id, from, to });
        Some(route)
    }

    /// Sets the new scene up and opens its asset session, if that is still to do, and says so.
    fn set_up_target(context: &mut C) -> Result<bool, SceneError> {
        let transition = context.stage_mut().transition.as_mut();
        let waiting = transition.filter(|it| matches!(it.loading, Loading::NotAsked));
        let Some(mut target) = waiting.and_then(|it| it.target.take()) else { return Ok(false) };
        let (owner, wanted) = (target.owner, target.set_up(context));

        let Some(transition) = &mut context.stage_mut().transition else { return Ok(false) };
        transition.target = Some(target);
        let wanted = wanted?;
        transition.loading =
            if wanted.is_empty() { Loading::Done } else { Loading::Waiting(Progress::default()) };
        let transition = Some(transition.plan.route.id);
        context.request_assets(AssetRequest::Require { owner, transition, wanted });
        Ok(true)
    }

    fn ask_guards(context: &C, route: Route) -> Result<(), SceneError> {
        let stage = context.stage();
        match (route.kind, stage.stack.len()) {
            (SwitchKind::Pop, ..=1) => Err(SceneError::LastScene),
            (SwitchKind::Push, depth) if depth >= Self::MAX_DEPTH => {
                Err(SceneError::TooDeep(depth))
            }
            _ => Panic::catch(|| stage.guards.iter().try_for_each(|guard| guard(context, route)))
                .map_err(|cause| SceneError::Refused(SharedError::new(cause))),
        }
    }

    fn fade_out(&mut self, Plan { fade, style, .. }: Plan, seconds: f32) -> Poll<()> {
        if fade == 0.0 {
            self.fade_in(seconds);
            return Poll::Ready(());
        }
        (self.fade_rate, self.fade_style) = (2.0 / fade, style);
        // With no scene yet, there is nothing to fade out.
        self.fade_alpha = if self.stack.is_empty() {
            1.0
        } else {
            (self.fade_alpha + self.fade_rate * seconds).min(1.0)
        };
        if self.fade_alpha < 1.0 { Poll::Pending } else { Poll::Ready(()) }
    }

    fn fade_in(&mut self, seconds: f32) {
        self.fade_alpha = (self.fade_alpha - self.fade_rate * seconds).max(0.0);
        self.fade_style = self.fade_style.filter(|_| self.fade_alpha > 0.0);
    }
}
