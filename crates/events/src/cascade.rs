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

struct Delivery {
    event: &'static str,
    cause: Cause,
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
    pub(crate) fn deliver(&mut self, event: &'static str, cause: Cause) -> Result<(), EventError> {
        let depth = cause.map_or(1, |cause| self.deliveries[cause as usize].depth + 1);
        self.deliveries.push(Delivery { event, cause, depth });
        if cause.is_some()
            && (depth > MAX_CASCADE_DEPTH || self.sent_by_handlers > MAX_CASCADE_EVENTS)
        {
            return Err(EventError::Cascade { events: self.latest_loop() });
        }
        Ok(())
    }

    /// The latest delivery's ancestors, from the last one of its own type.
    fn latest_loop(&self) -> Vec<&'static str> {
        let parent =
            |delivery: &&Delivery| delivery.cause.map(|cause| &self.deliveries[cause as usize]);
        let mut events: Vec<_> = std::iter::successors(self.deliveries.last(), parent)
            .map(|delivery| delivery.event)
            .collect();
        // The latest event may be a side effect of the loop, and not a part of it.
        let repeat = (1..events.len()).find_map(|end| {
            events[..end].iter().position(|&event| event == events[end]).map(|start| start..=end)
        });
        if let Some(repeat) = repeat {
            events = events[repeat].to_vec();
        }
        events.reverse();
        events
    }
}
