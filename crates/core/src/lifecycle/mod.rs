//! Driving an architecture: everything that calls user code, and so needs the whole context.

mod destroy;
mod initialize;
mod phases;
mod tick;

use std::{any::Any, task::Poll};

use greenroom_base::{Name, Owner, Panic, Phase, Result};

use crate::{Architecture, Command, Component, Context, CoreError, Query};

/// Drives the architecture of any [`Context`].
///
/// A callback cannot drive the architecture that is calling it: inside one, `enter`, `initialize`,
/// `tick` and `destroy` are refused.
pub trait Lifecycle: Context {
    /// Validates the move, sets the phase, tells the hooks, then tells the components.
    ///
    /// [`initialize`](Self::initialize) and [`destroy`](Self::destroy) make their own moves. One
    /// made by hand starts and destroys nothing.
    fn enter(&mut self, phase: Phase) -> Result<(), CoreError> {
        drive(self, "enter a phase", |context| phases::enter(context, phase))
    }

    /// Installs the plugins, starts the utilities, models and systems, and enters `Ready`.
    ///
    /// While a component is pending, so is this: call it again next frame. A failure enters
    /// `FailedInitialization`, and the component that failed is removed. Calling it on a ready
    /// architecture starts nothing twice.
    fn initialize(&mut self) -> Result<Poll<()>, CoreError> {
        drive(self, "initialise", initialize::run)
    }

    /// Runs one tick: starts late components, moves the clock, then runs the timers that are due,
    /// the asynchronous commands and the systems. It stops at the first failure.
    ///
    /// A late component that fails to start is removed, and the architecture stays `Ready`.
    fn tick(&mut self) -> Result<(), CoreError> {
        drive(self, "tick", tick::run)
    }

    /// Runs the systems of [`Pass::Late`](crate::Pass::Late). Call it after each [`tick`](Self::tick)
    /// and whatever else those systems must follow.
    fn late_tick(&mut self) -> Result<(), CoreError> {
        drive(self, "tick", tick::run_late)
    }

    /// Destroys the components that were started, in reverse order, and ends in `Destroyed`.
    /// It carries on past failures and reports them all. Calling it again does nothing.
    fn destroy(&mut self) -> Result<(), CoreError> {
        drive(self, "destroy", destroy::run)
    }

    /// Runs a command.
    fn run<T: Command<Self>>(&mut self, command: T) -> Result<T::Output> {
        command.run(self)
    }

    /// Answers a query.
    fn query<Q: Query<Self>>(&self, query: Q) -> Result<Q::Output> {
        query.ask(self)
    }

    /// Lends a component beside the rest of the context, as
    /// [`LendsOwners`](greenroom_base::LendsOwners) describes.
    fn lend_component<R>(
        &mut self,
        owner: Owner,
        with: impl FnOnce(&mut dyn Any, &mut Self) -> Result<R>,
    ) -> Option<Result<R>> {
        let slot =
            architecture(self).container.position(owner.name).filter(|_| owner.instance == 0)?;
        lend(self, slot, |component, context| with(component, context))
    }
}

impl<C: Context> Lifecycle for C {}

fn architecture<C: Context>(context: &mut C) -> &mut Architecture<C> {
    context.as_mut()
}

fn drive<C: Context, R>(
    context: &mut C,
    action: &'static str,
    run: impl FnOnce(&mut C) -> Result<R, CoreError>,
) -> Result<R, CoreError> {
    if std::mem::replace(&mut architecture(context).is_driving, true) {
        return Err(CoreError::Reentered(action));
    }
    let result = run(context);
    architecture(context).is_driving = false;
    result
}

/// Takes a component out for one call, and puts it back whatever happens.
fn lend<C: Context, R>(
    context: &mut C,
    slot: usize,
    call: impl FnOnce(&mut dyn Component<C>, &mut C) -> Result<R>,
) -> Option<Result<R>> {
    let mut component = architecture(context).container.slots[slot].component.take()?;
    let was_driving = std::mem::replace(&mut architecture(context).is_driving, true);
    let result = Panic::catch(|| call(component.as_mut(), context));
    architecture(context).is_driving = was_driving;
    architecture(context).container.slots[slot].component = Some(component);
    Some(result)
}

/// Runs one of a component's callbacks, then whatever that set off.
fn call<C: Context, R>(
    context: &mut C,
    slot: usize,
    callback: impl FnOnce(&mut dyn Component<C>, &mut C) -> Result<R>,
) -> Result<R> {
    let lent = CoreError::Lent(architecture(context).container.slots[slot].name);
    let output = lend(context, slot, callback).unwrap_or_else(|| Err(lent.into()))?;
    context.settle()?;
    Ok(output)
}

/// Ends whatever a component held.
fn release<C: Context>(context: &mut C, name: Name) {
    let owner = Owner::named(name);
    architecture(context).release(owner);
    context.release(owner);
}
