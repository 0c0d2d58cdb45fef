//! Sorts a pipeline's jobs into stages, once, so that a run has nothing to decide.
//!
//! A job's stage is the first that comes after the jobs before it in a `concat`, and after every
//! job listed earlier that it clashes with. Two jobs clash when both borrow the frame, or when one
//! writes a state that the other uses. So a `merge` gives the result that its listed order would.

use std::ops::Range;

use greenroom_abstractions::erased::Body;
use indexmap::IndexMap;

use super::job::Job;
use crate::{Element, Link};

/// Sets the `stage` and `after` of `jobs`, which are in the order of `elements`.
pub(super) fn assign<F>(elements: &[Element], jobs: &mut [Job<F>]) {
    let mut scheduler = Scheduler { jobs, next: 0, frame_free: 0, states: IndexMap::new() };
    scheduler.group(Link::Concat, elements, Start { stage: 0, after: 0..0 });
}

/// The earliest that an element can start.
#[derive(Clone)]
struct Start {
    stage: usize,
    after: Range<usize>,
}

/// The first stages in which a state can be used.
#[derive(Default)]
struct Free {
    to_read: usize,
    to_write: usize,
}

struct Scheduler<'a, F> {
    jobs: &'a mut [Job<F>],
    next: usize,
    frame_free: usize,
    states: IndexMap<usize, Free>,
}

impl<F> Scheduler<'_, F> {
    /// Returns the first stage after the group.
    fn group(&mut self, link: Link, elements: &[Element], mut start: Start) -> usize {
        let mut end = start.stage;
        for element in elements {
            let first = self.next;
            end = end.max(match element {
                Element::Job { .. } => self.job(start.clone()),
                Element::Group { link, elements, .. } => self.group(*link, elements, start.clone()),
            });
            if link == Link::Concat && self.next > first {
                start = Start { stage: end, after: first..self.next };
            }
        }
        end
    }

    fn job(&mut self, start: Start) -> usize {
        let job = &mut self.jobs[self.next];
        self.next += 1;
        let borrows_frame = matches!(job.body, Body::MainThread(_));
        let own = (job.slot, !matches!(job.body, Body::Shared { .. }));
        let uses = job.reads.iter().map(|&(slot, _)| (slot, false)).chain([own]);

        let mut stage = start.stage.max(if borrows_frame { self.frame_free } else { 0 });
        for (slot, writes) in uses.clone() {
            let free = self.states.entry(slot).or_default();
            stage = stage.max(if writes { free.to_write } else { free.to_read });
        }
        let end = stage + 1;
        for (slot, writes) in uses {
            let free = self.states.entry(slot).or_default();
            free.to_write = free.to_write.max(end);
            if writes {
                free.to_read = end;
            }
        }
        if borrows_frame {
            self.frame_free = end;
        }
        (job.stage, job.after) = (stage, start.after);
        end
    }
}
