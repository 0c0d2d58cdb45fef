//! Runs the jobs of one stage at the same time. Each gets a real `&mut` to the state it writes, so
//! the compiler vouches that no write is lost.

use std::any::{Any, TypeId};

use greenroom_abstractions::erased::{Body, Read, States};

use super::job::{Job, Status};
use crate::registry::Slots;

const NO_CLASH: &str = "the jobs of a stage do not clash, and their states are there";

pub(super) fn run_together<F>(jobs: &mut [Job<F>], frame: &mut F, slots: &mut Slots) {
    let mut due: Vec<_> = jobs.iter_mut().filter(|job| job.record.status == Status::Due).collect();
    // The job that borrows the frame comes last, as it keeps this thread from handing out the rest.
    due.sort_by_key(|job| matches!(job.body, Body::MainThread(_)));

    let mut unclaimed: Vec<_> = slots.iter_mut().map(Option::as_deref_mut).collect();
    let claim = |job: &&mut Job<F>| match job.body {
        Body::Shared { .. } => None,
        _ => unclaimed[job.slot].take(),
    };
    let written: Vec<_> = due.iter().map(claim).collect();
    let read = |slot: usize| unclaimed[slot].as_deref().expect(NO_CLASH);
    let share = |reads: &[(usize, Read)]| {
        let states = reads.iter().map(|&(slot, state)| state.share?(read(slot)));
        Lent(states.collect::<Option<Vec<_>>>().expect(NO_CLASH))
    };

    let mut frame = Some(frame);
    rayon_core::in_place_scope(|scope| {
        for (Job { body, record, reads, slot, .. }, own) in due.into_iter().zip(written) {
            match &*body {
                Body::AnyThread { run, send } => {
                    let (own, others) = (send(own.expect(NO_CLASH)), share(reads));
                    scope.spawn(move |_| record.call(|| run(own, &others)));
                }
                Body::Shared { run, share: share_own } => {
                    let (own, others) = (share_own(read(*slot)).expect(NO_CLASH), share(reads));
                    scope.spawn(move |_| record.call(|| run(own, &others)));
                }
                Body::MainThread(run) => {
                    let (frame, own) = frame.take().zip(own).expect(NO_CLASH);
                    let others = Lent(reads.iter().map(|&(slot, _)| read(slot)).collect());
                    record.call(|| run(frame, own, &others));
                }
            }
        }
    });
}

/// The states that one job reads.
struct Lent<'a, T: ?Sized>(Vec<&'a T>);

impl States for Lent<'_, dyn Any> {
    fn find(&self, id: TypeId) -> Option<&dyn Any> {
        of_type(id, self.0.iter().copied())
    }
}

impl States for Lent<'_, dyn Any + Sync> {
    fn find(&self, id: TypeId) -> Option<&dyn Any> {
        of_type(id, self.0.iter().map(|&state| state as &dyn Any))
    }
}

fn of_type<'a>(id: TypeId, mut states: impl Iterator<Item = &'a dyn Any>) -> Option<&'a dyn Any> {
    states.find(|&state| state.type_id() == id)
}
