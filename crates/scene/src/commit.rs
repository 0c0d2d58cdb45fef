//! The second half of a switch: commit or rollback within one tick, then the report.

use greenroom_abstractions::{Panic, RuntimeEvent, SceneState, SharedError, describe};

use crate::{
    Context, SceneError, Stage, SwitchKind, SwitchReport,
    entry::Entry,
    prepare::{Plan, Transition},
};

/// Why a switch was rolled back, if it was. The error is the context's, while it ended the switch.
type Outcome = Result<Option<SceneError>, SceneError>;

impl<C: Context> Stage<C> {
    pub(crate) fn commit(context: &mut C, transition: Transition<C>) -> Outcome {
        let checkpoint = Panic::catch(|| context.checkpoint());
        let checkpoint = match checkpoint.map_err(SceneError::context("make a checkpoint")) {
            Ok(checkpoint) => checkpoint,
            Err(error) => return Self::abandon(context, transition, error),
        };
        let Transition { plan, mut target, .. } = transition;
        let depth = context.stage().stack.len();
        let staying = match plan.route.kind {
            SwitchKind::Goto => 0,
            SwitchKind::Replace | SwitchKind::Pop => depth.saturating_sub(1),
            SwitchKind::Push => depth,
        };

        let Err(error) = Self::leave_and_enter(context, staying, &mut target) else {
            context.announce(RuntimeEvent::TransitionCommitted { id: plan.route.id });
            let gone: Vec<_> = context.stage_mut().stack.drain(staying..depth).collect();
            gone.into_iter().rev().for_each(|entry| entry.dispose(context));
            return Self::finish(context, plan, None);
        };

        let stage = context.stage_mut();
        let target = target.or(stage.stack.drain(depth..).next());
        let asked_for = stage.transition.take().and_then(|next| next.target);
        for entry in stage.stack.iter_mut().filter(|entry| entry.state == SceneState::Leaving) {
            entry.move_to(SceneState::Ready)?;
        }
        let undone = Panic::catch(|| context.roll_back(checkpoint))
            .map_err(SceneError::context("undo a failed switch"));
        asked_for.into_iter().chain(target).for_each(|entry| entry.dispose(context));
        undone.and(Self::finish(context, plan, Some(error)))
    }

    /// Ends a switch that never reached its commit, so that there is nothing to undo.
    pub(crate) fn abandon(
        context: &mut C,
        transition: Transition<C>,
        error: SceneError,
    ) -> Outcome {
        if let Some(target) = transition.target {
            target.dispose(context);
        }
        Self::finish(context, transition.plan, Some(error))
    }

    /// Abandons the switch under way, then has every scene leave and disposes of it, from the top.
    /// It carries on past failures and gives the first.
    pub fn shut_down(context: &mut C) -> Result<(), SceneError> {
        Self::truncate(context, 0)
    }

    /// Does as [`shut_down`](Self::shut_down) does, until only `depth` scenes are left.
    pub fn truncate(context: &mut C, depth: usize) -> Result<(), SceneError> {
        Self::drive(context, |context| {
            let mut result = Self::stop_switching(context);
            while let Some(top) = (depth..context.stage().stack.len()).next_back() {
                // A scene that is still being restored never entered, so it does not leave.
                if context.stage().stack[top].state == SceneState::Ready {
                    result = result.and(Self::leave(context, top));
                }
                context.stage_mut().stack.remove(top).dispose(context);
                result = result.and(Self::settle(context));
            }
            result.and(Self::stop_switching(context))
        })
    }

    fn stop_switching(context: &mut C) -> Result<(), SceneError> {
        Self::begin(context);
        let Some(transition) = context.stage_mut().transition.take() else { return Ok(()) };
        Self::abandon(context, transition, SceneError::Stopped).map(drop)
    }

    fn leave_and_enter(
        context: &mut C,
        staying: usize,
        target: &mut Option<Entry<C>>,
    ) -> Result<(), SceneError> {
        let depth = context.stage().stack.len();
        (staying..depth).rev().try_for_each(|index| Self::leave(context, index))?;

        let Some(target) = target.take() else { return Ok(()) };
        context.stage_mut().stack.push(target);
        context.stage_mut().stack[depth].move_to(SceneState::Entering)?;
        Self::call(context, depth, "enter", |scene, context| scene.enter(context))?;
        context.stage_mut().stack[depth].move_to(SceneState::Ready)
    }

    fn leave(context: &mut C, index: usize) -> Result<(), SceneError> {
        context.stage_mut().stack[index].move_to(SceneState::Leaving)?;
        Self::call(context, index, "leave", |scene, context| scene.leave(context))
    }

    fn finish(context: &mut C, plan: Plan, error: Option<SceneError>) -> Outcome {
        let Plan { route, seconds_loading, .. } = plan;
        if let Some(error) = &error {
            context.announce(RuntimeEvent::TransitionRolledBack {
                id: route.id,
                cause: describe(error),
            });
        }
        let scene = context.stage().top().map(|top| top.name);
        context.announce(RuntimeEvent::TransitionFinished {
            id: route.id,
            committed: error.is_none(),
            scene,
        });

        let report =
            SwitchReport { route, seconds_loading, error: error.clone().map(SharedError::new) };
        context.on_switched(&report);
        context.stage_mut().last_report = Some(report);
        Self::settle(context).map(|()| error)
    }
}
