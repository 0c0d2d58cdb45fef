use greenroom_base::{Name, Phase, RuntimeEvent};

use super::{architecture, call, phases, release};
use crate::{Context, CoreError, Failure, Timers, container::Container};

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
        let destroyed = call(context, slot, |component, context| component.destroy(context));
        failures.extend(destroyed.err().map(Failure::of(name, "shut down")));
        release(context, name);
    }
    // What never finished starting is not destroyed, but it may have asked for things.
    if let Some(name) = architecture(context).starting.take() {
        release(context, name);
    }

    if from != Phase::Destroyed {
        failures.extend(phases::announce(context, Phase::Destroyed));
        context.announce(RuntimeEvent::ArchitectureDestroyed);
        failures.extend(
            context.settle().err().map(Failure::of(Name::new("architecture"), "shut down")),
        );
    }
    let this = architecture(context);
    (this.container, this.timers) = (Container::default(), Timers::default());
    this.commands.clear();
    if failures.is_empty() { Ok(()) } else { Err(CoreError::Destroy(failures)) }
}
