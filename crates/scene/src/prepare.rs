//! The first half of a switch, in which nothing that the game can see changes.

use std::task::Poll;

use greenroom_abstractions::{Panic, Progress, RuntimeEvent, SharedError};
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
    time_limit: Option<f32>,
    pub(crate) seconds_loading: f32,
    pub(crate) has_begun: bool,
}

pub(crate) enum Loading {
    NotAsked,
    Waiting(Progress),
    Done,
    Failed(SharedError),
}

impl Plan {
    pub(crate) fn new(route: Route, fade: f32, time_limit: Option<f32>) -> Self {
        Self { route, fade, time_limit, seconds_loading: 0.0, has_begun: false }
    }
}

impl<C> Transition<C> {
    pub(crate) fn new(plan: Plan, target: Option<Entry<C>>) -> Self {
        Self { plan, target, loading: Loading::NotAsked }
    }
}

impl<C: Context> Stage<C> {
    pub(crate) fn advance(context: &mut C, seconds: f32) -> Result<(), SceneError> {
        let stage = context.stage_mut();
        let Some(mut transition) = stage.transition.take() else {
            stage.open_curtain(seconds);
            return Ok(());
        };
        match Self::prepare(context, &mut transition, seconds) {
            Ok(Poll::Pending) => {
                context.stage_mut().transition = Some(transition);
                Ok(())
            }
            Ok(Poll::Ready(())) => Self::commit(context, transition),
            Err(error) => Self::abandon(context, transition, error),
        }
    }

    fn prepare(
        context: &mut C,
        transition: &mut Transition<C>,
        seconds: f32,
    ) -> Result<Poll<()>, SceneError> {
        let Transition { plan, target, loading } = transition;
        if !plan.has_begun {
            Self::begin(context, plan);
            Self::ask_guards(context, plan.route)?;
        }
        if let Some(target) = target {
            let scene = target.owner.name;
            match loading {
                Loading::NotAsked if target.set_up(context, Some(plan.route.id))? => {
                    *loading = Loading::Waiting(Progress::default());
                }
                Loading::NotAsked | Loading::Done => *loading = Loading::Done,
                Loading::Failed(cause) => {
                    return Err(SceneError::Failed {
                        scene,
                        action: "load its assets",
                        cause: cause.clone(),
                    });
                }
                &mut Loading::Waiting(Progress { loaded, total }) => {
                    plan.seconds_loading += seconds;
                    if let Some(seconds) =
                        plan.time_limit.filter(|&limit| plan.seconds_loading > limit)
                    {
                        return Err(SceneError::TimedOut { scene, seconds, loaded, total });
                    }
                }
            }
        }

        let stage = context.stage_mut();
        if matches!(loading, Loading::Waiting(_)) {
            stage.open_curtain(seconds);
            return Ok(Poll::Pending);
        }
        Ok(stage.close_curtain(plan.fade, seconds))
    }

    pub(crate) fn begin(context: &mut C, plan: &mut Plan) {
        // A switch that `leave` or `enter` asked for starts from the stack that they left.
        (plan.has_begun, plan.route.from) = (true, context.stage().top());
        let [from, to] =
            [plan.route.from, plan.route.to].map(|owner| owner.map(|owner| owner.name));
        context.announce(RuntimeEvent::TransitionStarted { id: plan.route.id, from, to });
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

    fn close_curtain(&mut self, fade: f32, seconds: f32) -> Poll<()> {
        if fade == 0.0 {
            return Poll::Ready(());
        }
        self.opening = 2.0 / fade;
        // With no scene yet, there is nothing to fade out.
        self.curtain = if self.stack.is_empty() {
            1.0
        } else {
            (self.curtain + self.opening * seconds).min(1.0)
        };
        if self.curtain < 1.0 { Poll::Pending } else { Poll::Ready(()) }
    }

    fn open_curtain(&mut self, seconds: f32) {
        self.curtain = (self.curtain - self.opening * seconds).max(0.0);
    }
}
