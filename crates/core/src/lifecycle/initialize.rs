use std::task::Poll;

use greenroom_base::{Name, Panic, Phase, Result, RuntimeEvent, describe};
use log::Level;

use super::{architecture, call, lend, phases, release};
use crate::{Context, CoreError, Failure, container::Kind};

pub(super) fn run<C: Context>(context: &mut C) -> Result<Poll<()>, CoreError> {
    match architecture(context).phase() {
        Phase::Ready => Ok(start_waiting(context, Kind::System)?),
        phase @ (Phase::FailedInitialization | Phase::Destroying | Phase::Destroyed) => {
            Err(CoreError::WrongPhase { action: "initialise", phase })
        }
        _ => advance(context).inspect_err(|error| fail(context, error)),
    }
}

/// Goes through the phases from the current one, as far as it can without waiting.
fn advance<C: Context>(context: &mut C) -> Result<Poll<()>, CoreError> {
    while let Some((id, install)) = architecture(context).plugins.pop()? {
        Panic::catch(|| install(architecture(context)))
            .map_err(Failure::of(id.name(), "install"))?;
    }
    while architecture(context).phase() != Phase::Ready {
        let phase = architecture(context).phase();
        let up_to = match phase {
            Phase::BeforeUtilityInit => Some(Kind::Utility),
            Phase::BeforeModelInit => Some(Kind::Model),
            // A hook may have registered something after its kind's turn.
            Phase::BeforeSystemInit | Phase::AfterSystemInit => Some(Kind::System),
            _ => None,
        };
        if let Some(kind) = up_to
            && start_waiting(context, kind)?.is_pending()
        {
            return Ok(Poll::Pending);
        }
        phases::enter(context, phase.moves()[0])?;
    }
    context.announce(RuntimeEvent::ArchitectureReady);
    context.settle().map_err(Failure::of(Name::new("architecture"), "become ready"))?;
    Ok(Poll::Ready(()))
}

/// Starts the components up to a kind, beginning with the one that is halfway.
pub(super) fn start_waiting<C: Context>(context: &mut C, up_to: Kind) -> Result<Poll<()>, Failure> {
    loop {
        let this = architecture(context);
        let halfway = this.starting.take();
        let next = halfway.or_else(|| this.container.pop_waiting(up_to));
        let Some(slot) = next.and_then(|name| this.container.position(name)) else {
            return Ok(Poll::Ready(()));
        };
        let name = this.container.slots[slot].name;
        match start(context, slot, halfway.is_none()) {
            Ok(Poll::Ready(())) => {}
            Ok(Poll::Pending) => {
                architecture(context).starting = Some(name);
                return Ok(Poll::Pending);
            }
            Err(cause) => {
                // Remove the half-made component, so that no lookup finds it and its name is free.
                if !architecture(context).container.slots[slot].is_started {
                    release(context, name);
                    architecture(context).container.remove(slot);
                }
                return Err(Failure::of(name, "initialise")(cause));
            }
        }
    }
}

fn start<C: Context>(context: &mut C, slot: usize, is_new: bool) -> Result<Poll<()>> {
    if is_new {
        call(context, slot, |component, context| component.init(context))?;
    }
    let poll = lend(context, slot, |component, context| component.poll_init(context));
    let poll = poll.unwrap_or(Ok(Poll::Pending))?;
    // Mark it started before its events go out, so that it is destroyed even if a handler fails.
    if poll.is_ready() {
        let this = architecture(context);
        let name = this.container.slots[slot].name;
        this.container.slots[slot].is_started = true;
        this.started.push(name);
        this.log(Level::Debug, format_args!("initialised `{name}`"));
    }
    context.settle()?;
    Ok(poll)
}

fn fail<C: Context>(context: &mut C, error: &CoreError) {
    let (component, cause) = match error {
        CoreError::Failed(failure) => (failure.name, describe(&failure.cause)),
        other => (Name::new("plugins"), describe(other)),
    };
    let mut later = phases::announce(context, Phase::FailedInitialization);
    context.announce(RuntimeEvent::ArchitectureFailed { component, cause });
    later.extend(context.settle().err().map(Failure::of(component, "report its failure")));
    // The caller gets the first error, which is the one to fix.
    for failure in later {
        architecture(context).log(Level::Error, describe(&failure));
    }
}
