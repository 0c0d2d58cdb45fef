//! The second half of a switch: commit or rollback within one tick, then the report.

use greenroom_abstractions::{RuntimeEvent, SceneState, SharedError, describe};

use crate::{
    Context, SceneError, Stage, SwitchKind, SwitchReport,
    entry::Entry,
    prepare::{Plan, Transition},
};

impl<C: Context> Stage<C> {
    pub(crate) fn commit(context: &mut C, transition: Transition<C>) -> Result<(), SceneError> {
        let checkpoint = match context.checkpoint() {
            Ok(checkpoint) => checkpoint,
            Err(cause) => {
                return Self::abandon(
                    context,
                    transition,
                    SceneError::context("make a checkpoint")(cause),
                );
            }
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
        let undone =
            context.roll_back(checkpoint).map_err(SceneError::context("undo a failed switch"));
        asked_for.into_iter().chain(target).for_each(|entry| entry.dispose(context));
        undone.and(Self::finish(context, plan, Some(error)))
    }

    /// Ends a switch that never reached its commit, so that there is nothing to undo.
    pub(crate) fn abandon(
        context: &mut C,
        transition: Transition<C>,
        error: SceneError,
    ) -> Result<(), SceneError> {
        if let Some(target) = transition.target {
            target.dispose(context);
        }
        Self::finish(context, transition.plan, Some(error))
    }

    /// Abandons the switch under way, then has every scene leave and disposes of it, from the top.
    /// It carries on past failures and gives the first.
    pub fn shut_down(context: &mut C) -> Result<(), SceneError> {
        Self::drive(context, |context| {
            Self::stop_switching(context);
            let mut result = Ok(());
            while let Some(top) = context.stage().stack.len().checked_sub(1) {
                result = result.and(Self::leave(context, top));
                context.stage_mut().stack.remove(top).dispose(context);
                result = result.and(Self::settle(context));
            }
            Self::stop_switching(context);
            result
        })
    }

    fn stop_switching(context: &mut C) {
        let Some(mut transition) = context.stage_mut().transition.take() else { return };
        if !transition.plan.has_begun {
            Self::begin(context, &mut transition.plan);
        }
        // Its only error is the one that we give it.
        _ = Self::abandon(context, transition, SceneError::Stopped);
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

    fn finish(context: &mut C, plan: Plan, error: Option<SceneError>) -> Result<(), SceneError> {
        let Plan { route, seconds_loading, .. } = plan;
        let top = context.stage().top();
        if let Some(error) = &error {
            context.announce(RuntimeEvent::TransitionRolledBack {
                id: route.id,
                cause: describe(error),
            });
        }
        let scene = top.map(|top| top.name);
        context.announce(RuntimeEvent::TransitionFinished {
            id: route.id,
            committed: error.is_none(),
            scene,
        });

        let report =
            SwitchReport { route, seconds_loading, error: error.clone().map(SharedError::new) };
        context.on_switched(&report);
        context.stage_mut().last_report = Some(report);
        let settled = Self::settle(context);
        error.filter(|_| top.is_none()).map_or(settled, Err)
    }
}
