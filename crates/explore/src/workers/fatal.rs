//! The faults that end a worker: a hang, a stack overflow or an abort. Each try of one takes a process.

use greenroom_abstractions::Result;

use super::{
    ExploreError,
    clock::Stage,
    minder::Minder,
    process::{Death, Silence},
    protocol::Order,
    watchdog::KnownHangs,
};
use crate::{Attempt, Fault, Finding, Input, Kind, minimise};

/// How many workers may die of something that is not the game's doing.
const MAX_STRAY_DEATHS: u32 = 5;
/// How many may be spent on shrinking one trail.
const MAX_DEATHS: u32 = 40;

/// A fault with the latest input that it came of.
struct Case {
    fault: Fault,
    hangs: KnownHangs,
    deaths: u32,
}

impl Minder<'_> {
    /// Reports what a worker has died of, unless that is known.
    pub(super) fn investigate(&mut self, death: Death) -> Result {
        let mut notes = self.board.notes();
        notes.hangs.slowest = notes.hangs.slowest.max(death.slowest);
        if !notes.claimed.insert(death.fault.key.clone()) {
            return Ok(());
        }
        notes.hangs.places.extend((death.fault.kind == Kind::Hang).then(|| death.place.clone()));
        let hangs = notes.hangs.clone();
        drop(notes);

        let (inputs, restored_at) = (death.fault.trail.inputs(), death.restored_at);
        let mut case = Case { fault: death.fault, hangs, deaths: 0 };
        match self.try_out(&mut case, &inputs, None)? {
            Attempt::Fails(_) => {
                let shrunk = self.shrink(case)?;
                return self.report(shrunk.into(), None);
            }
            Attempt::Passes => match self.try_out(&mut case, &inputs, Some(restored_at))? {
                Attempt::Fails(_) => {
                    case.fault.cause += ", once it has been restored from its own state";
                    return self.report(case.fault.into(), Some(restored_at));
                }
                // It may have been killed, as for want of memory.
                Attempt::Passes if case.fault.kind == Kind::Crash => {
                    return self.pass_over(case.fault);
                }
                _ => {}
            },
            Attempt::Stop => {}
        }
        let mut finding = Finding::from(case.fault);
        finding.is_confirmed = false;
        self.report(finding, None)
    }

    fn shrink(&mut self, mut case: Case) -> Result<Fault> {
        let (original, mut failure) = (case.fault.clone(), Ok(()));
        let shrunk = minimise(original.trail.inputs(), &mut |inputs| {
            if case.deaths >= MAX_DEATHS {
                return Attempt::Stop;
            }
            self.try_out(&mut case, inputs, None).unwrap_or_else(|error| {
                failure = Err(error);
                Attempt::Stop
            })
        });
        failure?;
        // The tries were not waited for long, so the last may have been only slow.
        let has_time = self.board.clock.left(Stage::Searching) / 2 > self.board.patience;
        if original.kind == Kind::Hang && has_time && case.fault.trail != original.trail {
            case.hangs = KnownHangs::default();
            if let Attempt::Passes = self.try_out(&mut case, &shrunk, None)? {
                return Ok(original);
            }
        }
        Ok(case.fault)
    }

    /// Whether a worker dies of this input in the same way. If so, the case has that input now.
    fn try_out(
        &mut self,
        case: &mut Case,
        inputs: &[Input],
        restore_at: Option<usize>,
    ) -> Result<Attempt> {
        let trail = inputs.iter().cloned().collect();
        let order = Order::Try { trail, restore_at, hangs: case.hangs.clone() };
        Ok(match self.ask(&order, Stage::Shrinking)? {
            Err(Silence::Died(again)) if again.fault.key == case.fault.key => {
                (case.fault, case.deaths) = (again.fault, case.deaths + 1);
                Attempt::Fails(case.fault.trail.len())
            }
            Err(Silence::TimeUp) => Attempt::Stop,
            _ => Attempt::Passes,
        })
    }

    fn pass_over(&self, fault: Fault) -> Result {
        let mut notes = self.board.notes();
        notes.claimed.remove(&fault.key);
        notes.stray_deaths += 1;
        if notes.stray_deaths >= MAX_STRAY_DEATHS {
            return Err(ExploreError::WorkersDie(fault.cause).into());
        }
        log::warn!("a worker has died, and the same input does not kill another: {}", fault.cause);
        Ok(())
    }
}
