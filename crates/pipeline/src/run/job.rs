use std::{
    any::{Any, TypeId},
    ops::Range,
    task::Poll,
    time::Duration,
};

use greenroom_abstractions::{
    Result,
    erased::{Body, Read, States},
};
use miette::Report;
use web_time::Instant;

use super::error::CannotWait;
use crate::{plan::Bound, registry::Slots};

pub(super) const HAS_STATE: &str = "a module's state outlives every plan that names it";

pub(super) struct Job<F> {
    pub(super) name: String,
    pub(super) module: String,
    pub(super) slot: usize,
    pub(super) reads: Vec<(usize, Read)>,
    pub(super) body: Body<F>,
    pub(super) stage: usize,
    /// The jobs directly before this one, counted in the outline's order.
    pub(super) after: Range<usize>,
    pub(super) record: Record,
}

/// How a job has fared. It goes with the job to another thread.
#[derive(Default)]
pub(super) struct Record {
    pub(super) status: Status,
    /// Whether it has finished in this run of the pipeline, which may span frames.
    pub(super) done: bool,
    pub(super) time: Option<Duration>,
    error: Option<Report>,
}

/// Where a job stands in this call of `run`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Due,
    /// The job is pending, or comes after one that is.
    Waiting,
    Passed,
}

impl<F> Job<F> {
    pub(super) fn new(Bound { name, module, slot, reads, body, .. }: Bound<F>) -> Self {
        let body = body.expect("a plan with no errors has a body for every job");
        let record = Record::default();
        Self { name: name.text, module, slot, reads, body, stage: 0, after: 0..0, record }
    }

    /// A key that the job also has in the next plan, unless its module was replaced.
    pub(super) fn identity(&self) -> (&str, &str, usize) {
        (&self.module, &self.name, self.slot)
    }

    pub(super) fn begin(&mut self, resumed: bool, blocked: bool) {
        self.record.done &= resumed;
        self.record.error = None;
        self.record.status = match (blocked, self.record.done) {
            (true, _) => Status::Waiting,
            (false, true) => Status::Passed,
            (false, false) => Status::Due,
        };
    }

    pub(super) fn run_alone(&mut self, frame: &mut F, slots: &mut Slots) {
        let (before, rest) = slots.split_at_mut(self.slot);
        let (own, after) = rest.split_first_mut().expect(HAS_STATE);
        let own = own.as_deref_mut().expect(HAS_STATE);
        let others = Others { reads: &self.reads, before, after };
        self.record.call(|| match &self.body {
            Body::MainThread(run) => run(frame, own, &others),
            Body::AnyThread { run, .. } => run(own, &others),
            Body::Shared { run, .. } => run(own, &others),
        });
    }

    pub(super) fn take_failure(&mut self, may_wait: bool) -> Option<Report> {
        let cannot_wait = !may_wait && self.record.status == Status::Waiting;
        self.record.error.take().or_else(|| cannot_wait.then(|| CannotWait.into()))
    }
}

impl Record {
    pub(super) fn call(&mut self, job: impl FnOnce() -> Result<Poll<()>>) {
        let start = Instant::now();
        let result = job();
        self.time = Some(start.elapsed());
        self.done = matches!(result, Ok(Poll::Ready(())));
        self.status = if self.done { Status::Passed } else { Status::Waiting };
        self.error = result.err();
    }
}

/// The slots on either side of the one that a job writes.
struct Others<'a> {
    reads: &'a [(usize, Read)],
    before: &'a [Option<Box<dyn Any>>],
    after: &'a [Option<Box<dyn Any>>],
}

impl States for Others<'_> {
    fn find(&self, id: TypeId) -> Option<&dyn Any> {
        let &(slot, _) = self.reads.iter().find(|(_, read)| read.id == id)?;
        self.before.get(slot).or_else(|| self.after.get(slot - self.before.len() - 1))?.as_deref()
    }
}
