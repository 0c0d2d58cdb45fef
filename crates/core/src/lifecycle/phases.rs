use greenroom_base::{Name, Panic, Phase, RuntimeEvent};
use log::Level;

use super::{architecture, call};
use crate::{Context, CoreError, Failure};

/// Enters a phase, if that is allowed. Every hook and component is told, even if one panics.
pub(super) fn enter<C: Context>(context: &mut C, to: Phase) -> Result<(), CoreError> {
    let from = architecture(context).phase();
    if architecture(context).config.strict_phase_validation && !from.moves().contains(&to) {
        return Err(CoreError::InvalidMove { from, to });
    }
    announce(context, to).into_iter().next().map_or(Ok(()), |failure| Err(failure.into()))
}

/// Sets the phase and tells everyone who was registered at that moment.
pub(super) fn announce<C: Context>(context: &mut C, phase: Phase) -> Vec<Failure> {
    const ACTION: &str = "hear of a new phase";
    let this = architecture(context);
    this.history.push(phase);
    this.log(Level::Debug, format_args!("entered the phase {phase}"));
    let (mut hooks, components) = (std::mem::take(&mut this.hooks), this.container.slots.len());
    context.announce(RuntimeEvent::PhaseEntered { phase });

    let mut failures = Vec::new();
    for hook in &mut hooks {
        let outcome = Panic::catch(|| {
            hook(phase, context);
            Ok(())
        });
        failures.extend(outcome.err().map(Failure::of(Name::new("hook"), ACTION)));
    }
    hooks.append(&mut architecture(context).hooks);
    architecture(context).hooks = hooks;
    // Deliver the events now, so that a handler's failure is not blamed on the first component.
    failures.extend(context.settle().err().map(Failure::of(Name::new("architecture"), ACTION)));

    for slot in 0..components {
        let name = architecture(context).container.slots[slot].name;
        let outcome = call(context, slot, |component, context| {
            component.on_phase(phase, context);
            Ok(())
        });
        failures.extend(outcome.err().map(Failure::of(name, ACTION)));
    }
    failures
}
