//! Runs a planned pipeline.

mod error;
mod job;
mod schedule;
#[cfg(not(target_family = "wasm"))]
mod threads;

use std::task::Poll;

use greenroom_abstractions::SharedError;
use indexmap::IndexMap;

pub use error::JobError;

use self::job::{Job, Status};
use crate::{Outline, plan::Planned, registry::Slots};

pub(crate) struct Pipeline<F> {
    outline: Outline,
    /// By stage. The jobs of one stage can run at the same time.
    jobs: Vec<Job<F>>,
    /// For each job in the outline's order, where it is in `jobs`.
    listed: Vec<usize>,
    /// Whether the last run was left waiting for a job.
    held: bool,
}

impl<F> Pipeline<F> {
    pub(crate) fn new((outline, bound): Planned<F>) -> Self {
        let mut jobs: Vec<_> = bound.into_iter().map(Job::new).collect();
        schedule::assign(&outline.elements, &mut jobs);
        let (unordered, mut jobs) = (jobs, Vec::<(usize, Job<F>)>::new());
        for (index, job) in unordered.into_iter().enumerate() {
            jobs.insert(jobs.partition_point(|earlier| earlier.1.stage <= job.stage), (index, job));
        }
        let mut listed = vec![0; jobs.len()];
        jobs.iter().enumerate().for_each(|(position, &(index, _))| listed[index] = position);
        Self { outline, jobs: jobs.into_iter().map(|(_, job)| job).collect(), listed, held: false }
    }

    pub(crate) fn name(&self) -> &str {
        &self.outline.name
    }

    pub(crate) fn outline(&self) -> Outline {
        let times = self.listed.iter().map(|&position| self.jobs[position].record.time);
        self.outline.clone().with_times(times.map(|time| Some(time?.as_nanos() as f64 / 1e3)))
    }

    /// Takes over the times of the pipeline that this one replaces, and its run if that is held.
    pub(crate) fn inherit(&mut self, old: &Self) {
        let old_jobs: IndexMap<_, _> = old.jobs.iter().map(|job| (job.identity(), job)).collect();
        for job in &mut self.jobs {
            if let Some(&old) = old_jobs.get(&job.identity()) {
                (job.record.time, job.record.done) = (old.record.time, old.record.done);
            }
        }
        self.held = old.held;
    }

    pub(crate) fn run(
        &mut self,
        frame: &mut F,
        slots: &mut Slots,
        may_wait: bool,
    ) -> Result<Poll<()>, JobError> {
        // Cleared first, so that the run after an error or a panic starts from the top.
        let resumed = std::mem::take(&mut self.held);
        let (mut start, mut waiting) = (0, false);
        while let Some(first) = self.jobs.get(start) {
            let stage = self.jobs[start..].iter().take_while(|job| job.stage == first.stage);
            let stage = start..start + stage.count();
            start = stage.end;

            for position in stage.clone() {
                let blocked = waiting && self.is_blocked(&self.jobs[position]);
                self.jobs[position].begin(resumed, blocked);
            }
            run_stage(&mut self.jobs[stage.clone()], frame, slots);
            for job in &mut self.jobs[stage] {
                if let Some(cause) = job.take_failure(may_wait) {
                    let (module, job) = (job.module.clone(), job.name.clone());
                    let (pipeline, cause) = (self.outline.name.clone(), SharedError::new(cause));
                    return Err(JobError { module, pipeline, job, cause });
                }
                waiting |= job.record.status != Status::Passed;
            }
        }
        self.held = waiting;
        Ok(if waiting { Poll::Pending } else { Poll::Ready(()) })
    }

    fn is_blocked(&self, job: &Job<F>) -> bool {
        let mut before = self.listed[job.after.clone()].iter();
        before.any(|&position| self.jobs[position].record.status != Status::Passed)
    }
}

fn run_stage<F>(jobs: &mut [Job<F>], frame: &mut F, slots: &mut Slots) {
    #[cfg(not(target_family = "wasm"))]
    if jobs.len() > 1 {
        return threads::run_together(jobs, frame, slots);
    }
    for job in jobs.iter_mut().filter(|job| job.record.status == Status::Due) {
        job.run_alone(frame, slots);
    }
}
