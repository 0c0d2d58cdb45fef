use std::task::Poll;

use greenroom_base::{Panic, Phase};

use super::{architecture, call, initialize};
use crate::{Context, CoreError, Failure, Pass, container::Kind};

pub(super) fn run<C: Context>(context: &mut C) -> Result<(), CoreError> {
    require_ready(context)?;
    // The game does not wait for a late component.
    let _: Poll<()> = initialize::start_waiting(context, Kind::System)?;

    let this = architecture(context);
    let dt = this.clock.advance(this.config.tick_rate);
    run_timers(context, dt)?;
    let polled = poll_commands(context);
    architecture(context).commands.retain(|running| !running.is_over);
    polled?;
    Ok(update_systems(context, Pass::Main)?)
}

pub(super) fn run_late<C: Context>(context: &mut C) -> Result<(), CoreError> {
    require_ready(context)?;
    Ok(update_systems(context, Pass::Late)?)
}

fn require_ready<C: Context>(context: &mut C) -> Result<(), CoreError> {
    match architecture(context).phase() {
        Phase::Ready => Ok(()),
        phase => Err(CoreError::WrongPhase { action: "tick", phase }),
    }
}

fn run_timers<C: Context>(context: &mut C, dt: f64) -> Result<(), Failure> {
    let mut timers = std::mem::take(&mut architecture(context).timers);
    timers.advance(dt, |owner| context.is_suspended(owner));
    architecture(context).timers = timers;

    while let Some(timer) = architecture(context).timers.pop_due(dt) {
        let outcome = Panic::catch(|| {
            context.on_timer(timer);
            context.settle()
        });
        outcome.map_err(Failure::of(timer.owner.name, "handle a timer"))?;
    }
    Ok(())
}

/// Polls the commands. Any that they start wait a tick, so that a chain cannot run for ever.
fn poll_commands<C: Context>(context: &mut C) -> Result<(), Failure> {
    for index in 0..architecture(context).commands.len() {
        let owner = architecture(context).commands[index].owner;
        if context.is_suspended(owner) {
            continue;
        }
        let Some(mut command) = architecture(context).commands[index].command.take() else {
            continue;
        };
        let poll = Panic::catch(|| command.poll(context));
        let is_pending = matches!(poll, Ok(Poll::Pending));
        let result = poll
            .and_then(|_| context.settle())
            .map_err(|cause| Failure::of(command.name(), "run")(cause));

        let running = &mut architecture(context).commands[index];
        if is_pending && !running.is_over {
            running.command = Some(command);
        } else {
            running.cancel();
        }
        result?;
    }
    Ok(())
}

fn update_systems<C: Context>(context: &mut C, pass: Pass) -> Result<(), Failure> {
    for turn in 0..architecture(context).container.schedule[pass as usize].len() {
        let index = architecture(context).container.schedule[pass as usize][turn];
        let slot = &architecture(context).container.slots[index];
        if let (name, true, Some(update)) = (slot.name, slot.is_started, slot.update) {
            call(context, index, |system, context| update(system, context))
                .map_err(Failure::of(name, "update"))?;
        }
    }
    Ok(())
}
