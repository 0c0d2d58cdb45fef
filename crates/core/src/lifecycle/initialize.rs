use std::task::Poll;

use greenroom_abstractions::{Panic, Phase, RuntimeEvent, describe};
use greenroom_media::Name;
use log::Level;

use super::{architecture, call, lend, phases, release};
use crate::{
    Context, CoreError, Failure,
    container::{Kind, Progress},
};

pub(super) fn run<C: Context>(context: &mut C) -> Result<Poll<()>, CoreError> {
    match architecture(context).phase() {
        Phase::Ready => start_late(context),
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
        while let Some(slot) = up_to.and_then(|kind| next_to_start(context, kind)) {
            if start(context, slot)?.is_pending() {
                return Ok(Poll::Pending);
            }
        }
        phases::enter(context, phase.moves()[0])?;
    }
    context.announce(RuntimeEvent::ArchitectureReady);
    context.settle().map_err(Failure::of(Name::new("architecture"), "become ready"))?;
    Ok(Poll::Ready(()))
}

/// Starts what was registered after `Ready`. One that fails leaves no trace in the running game.
pub(super) fn start_late<C: Context>(context: &mut C) -> Result<Poll<()>, CoreError> {
    while let Some(slot) = next_to_start(context, Kind::System) {
        match start(context, slot) {
            Ok(Poll::Ready(())) => {}
            Ok(Poll::Pending) => return Ok(Poll::Pending),
            Err(failure) => {
                if architecture(context).container.slots[slot].progress != Progress::Started {
                    release(context, slot);
                    architecture(context).container.remove(slot);
                }
                return Err(failure.into());
            }
        }
    }
    Ok(Poll::Ready(()))
}

/// The component that is halfway through starting, or else the first by kind and registration.
fn next_to_start<C: Context>(context: &mut C, up_to: Kind) -> Option<usize> {
    let slots = architecture(context).container.slots.iter().enumerate();
    let waiting = slots.filter(|(_, slot)| match slot.progress {
        Progress::Registered => slot.kind <= up_to,
        progress => progress == Progress::Starting,
    });
    waiting
        .min_by_key(|(_, slot)| (slot.progress != Progress::Starting, slot.kind))
        .map(|(index, _)| index)
}

fn start<C: Context>(context: &mut C, index: usize) -> Result<Poll<()>, Failure> {
    let slot = &mut architecture(context).container.slots[index];
    let (name, failed) = (slot.name, Failure::of(slot.name, "initialise"));
    if std::mem::replace(&mut slot.progress, Progress::Starting) == Progress::Registered {
        call(context, index, |component, context| component.init(context)).map_err(&failed)?;
    }
    let poll = lend(context, index, |component, context| component.poll_init(context));
    let poll = poll.unwrap_or(Ok(Poll::Pending)).map_err(&failed)?;
    // Noted before its events are delivered, so that it is destroyed even if a handler fails.
    if poll.is_ready() {
        let this = architecture(context);
        this.container.slots[index].progress = Progress::Started;
        this.started.push(name);
        this.log(Level::Debug, format_args!("initialised `{name}`"));
    }
    context.settle().map_err(failed)?;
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
