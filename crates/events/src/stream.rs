use std::collections::VecDeque;

use greenroom_base::RuntimeEvent;
use serde::{Deserialize, Serialize};

/// A runtime event and the tick in which it happened. In JSON, `tick` sits beside `type`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamped {
    /// What happened.
    #[serde(flatten)]
    pub event: RuntimeEvent,
    /// The tick in which it happened.
    pub tick: u64,
}

type Listener = Box<dyn FnMut(&Stamped)>;

/// What the runtime did, for tools to watch: every event as it happens, and the latest few again.
///
/// ```
/// use greenroom_events::{EventStream, RuntimeEvent};
///
/// let mut stream = EventStream::new(2);
/// stream.on_any(|stamped| println!("{stamped:?}"));
/// for id in 1..=3 {
///     stream.publish(10 * id, RuntimeEvent::TransitionCommitted { id });
/// }
/// assert!(stream.history().map(|stamped| stamped.tick).eq([20, 30]));
/// ```
pub struct EventStream {
    history: VecDeque<Stamped>,
    capacity: usize,
    listeners: Vec<Listener>,
}

impl EventStream {
    /// A stream that remembers this many events.
    pub fn new(capacity: usize) -> Self {
        Self { history: VecDeque::new(), capacity, listeners: Vec::new() }
    }

    /// Calls `listener` with every later event.
    pub fn on_any(&mut self, listener: impl FnMut(&Stamped) + 'static) {
        self.listeners.push(Box::new(listener));
    }

    /// Tells the listeners, and remembers the event.
    pub fn publish(&mut self, tick: u64, event: RuntimeEvent) {
        let stamped = Stamped { event, tick };
        self.listeners.iter_mut().for_each(|listener| listener(&stamped));
        self.history.push_back(stamped);
        if self.history.len() > self.capacity {
            self.history.pop_front();
        }
    }

    /// The events that are remembered, from the oldest.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = &Stamped> {
        self.history.iter()
    }
}
