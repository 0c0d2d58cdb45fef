use std::{collections::HashSet, iter::successors};

use crate::EventError;

/// The longest chain of events in one dispatch, each sent by a handler of the one before.
pub const MAX_CASCADE_DEPTH: u32 = 64;

/// The most events that handlers may send in one dispatch. A loop in which each event sends two
/// would fill the memory long before it reached [`MAX_CASCADE_DEPTH`].
pub const MAX_CASCADE_EVENTS: u32 = 1_000_000;

/// Which delivery of this dispatch sent an event.
pub(crate) type Cause = Option<u32>;

/// The family tree of one dispatch, from which an endless cascade is explained.
#[derive(Default)]
pub(crate) struct Cascade {
    deliveries: Vec<Delivery>,
    sent_by_handlers: u32,
}

/// How a delivery is tied to its cause.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    /// One of the cause's handlers sent it.
    Sent,
    /// A property was found changed after the cause, so any earlier handler may have changed it.
    Noticed,
}

struct Delivery {
    event: &'static str,
    cause: Cause,
    link: Link,
    depth: u32,
}

impl Cascade {
    pub(crate) fn clear(&mut self) {
        self.deliveries.clear();
        self.sent_by_handlers = 0;
    }

    /// Notes that an event is sent, and gives its cause.
    pub(crate) fn send(&mut self) -> Cause {
        let cause = self.latest();
        self.sent_by_handlers += u32::from(cause.is_some());
        cause
    }

    pub(crate) fn latest(&self) -> Cause {
        self.deliveries.len().checked_sub(1).map(|index| index as u32)
    }

    /// Notes that a delivery begins, or refuses it.
    pub(crate) fn deliver(
        &mut self,
        event: &'static str,
        cause: Cause,
        link: Link,
    ) -> Result<(), EventError> {
        let depth = cause.map_or(1, |cause| self.deliveries[cause as usize].depth + 1);
        self.deliveries.push(Delivery { event, cause, link, depth });
        if cause.is_some()
            && (depth > MAX_CASCADE_DEPTH || self.sent_by_handlers > MAX_CASCADE_EVENTS)
        {
            return Err(EventError::Cascade { events: self.latest_loop() });
        }
        Ok(())
    }

    /// The last turn of the loop among the latest delivery's ancestors, or all of them if no event
    /// is there twice.
    fn latest_loop(&self) -> Vec<&'static str> {
        let event = |index: usize| self.deliveries[index].event;
        let parent = |&index: &u32| self.deliveries[index as usize].cause;
        let line: Vec<_> = successors(self.latest(), parent).map(|index| index as usize).collect();
        // The latest event may be a side effect of the loop, and not a part of it.
        let turn = (1..line.len()).find_map(|end| {
            let start = line[..end].iter().position(|&index| event(index) == event(line[end]))?;
            Some(&line[start..=end])
        });
        match turn {
            // Who changed a property is not known, so everything in that turn is named.
            Some(turn @ &[last, .., first])
                if turn.iter().any(|&index| self.deliveries[index].link == Link::Noticed) =>
            {
                let mut seen = HashSet::new();
                let distinct = (first..last).map(event).filter(|&event| seen.insert(event));
                distinct.chain([event(last)]).collect()
            }
            _ => turn.unwrap_or(&line).iter().rev().copied().map(event).collect(),
        }
    }
}
