use greenroom_abstractions::{Phase, RuntimeEvent};
use greenroom_media::Name;

use super::{architecture, call, phases, release};
use crate::{
    Context, CoreError, Failure,
    container::{Container, Progress},
};

pub(super) fn run<C: Context>(context: &mut C) -> Result<(), CoreError> {
    let from = architecture(context).phase();
    let way_in: &[Phase] = match from {
        Phase::Destroying | Phase::Destroyed => &[],
        Phase::Ready | Phase::FailedInitialization => &[Phase::Destroying],
        _ => &[Phase::FailedInitialization, Phase::Destroying],
    };
    let mut failures: Vec<_> =
        way_in.iter().flat_map(|&phase| phases::announce(context, phase)).collect();

    while let Some(name) = architecture(context).started.pop() {
        let Some(slot) = architecture(context).container.position(name) else { continue };
        architecture(context).container.slots[slot].progress = Progress::Destroyed;
        let destroyed = call(context, slot, |component, context| component.destroy(context));
        failures.extend(destroyed.err().map(Failure::of(name, "shut down")));
        release(context, slot);
    }
    // What never finished starting is not destroyed, but it may have asked for things.
    for slot in 0..architecture(context).container.slots.len() {
        if architecture(context).container.slots[slot].progress == Progress::Starting {
            release(context, slot);
        }
    }

    if from != Phase::Destroyed {
        failures.extend(phases::announce(context, Phase::Destroyed));
        context.announce(RuntimeEvent::ArchitectureDestroyed);
        failures.extend(
            context.settle().err().map(Failure::of(Name::new("architecture"), "shut down")),
        );
    }
    architecture(context).container = Container::default();
    architecture(context).commands.clear();
    if failures.is_empty() { Ok(()) } else { Err(CoreError::Destroy(failures)) }
}
