//! The bus, its properties and the event stream, through the public API.

mod bus;
mod cascades;
mod properties;
mod reentrancy;
mod stream;

use greenroom_events::{EventBus, EventError};

#[derive(Default)]
struct Arena {
    bus: EventBus<Arena>,
    health: i32,
    speed: f32,
    log: Vec<String>,
}

impl AsMut<EventBus<Self>> for Arena {
    fn as_mut(&mut self) -> &mut EventBus<Self> {
        &mut self.bus
    }
}

impl Arena {
    fn note(&mut self, line: impl ToString) -> greenroom_events::Result {
        self.log.push(line.to_string());
        Ok(())
    }

    fn send<E: 'static>(&mut self, event: E) -> greenroom_events::Result {
        self.bus.send(event);
        Ok(())
    }

    fn dispatch(&mut self) -> Result<(), EventError> {
        EventBus::dispatch(self)
    }
}
