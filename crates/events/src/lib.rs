//! A typed event bus, bindable properties, and the runtime event stream.
//!
//! The bus lives inside your own context and lends that context to each handler, so handlers need
//! no `Rc` and no lock. [`send`](EventBus::send) only queues; [`dispatch`](EventBus::dispatch)
//! delivers.
//!
//! ```
//! use greenroom_events::{EventBus, Terms};
//!
//! #[derive(Default)]
//! struct Arena { bus: EventBus<Arena>, health: i32, log: Vec<String> }
//!
//! impl AsMut<EventBus<Arena>> for Arena {
//!     fn as_mut(&mut self) -> &mut EventBus<Arena> { &mut self.bus }
//! }
//!
//! struct Hit { damage: i32 }
//!
//! let mut arena = Arena { health: 10, ..Arena::default() };
//! arena.bus.on(|arena, hit: &Hit| Ok(arena.health -= hit.damage));
//! EventBus::bind(&mut arena, Terms::default(), |arena| Ok(&arena.health), |arena, change| {
//!     Ok(arena.log.push(format!("{} -> {}", change.old, change.new)))
//! })?;
//!
//! arena.bus.send(Hit { damage: 3 });
//! EventBus::dispatch(&mut arena)?;
//! arena.bus.send(Hit { damage: 0 });
//! EventBus::dispatch(&mut arena)?;
//!
//! assert_eq!(arena.log, ["10 -> 7"]);
//! # Ok::<(), miette::Report>(())
//! ```
//!
//! # Order
//!
//! - Events are delivered in the order sent, whatever their types. One that a handler sends waits
//!   behind those already queued.
//! - Handlers run from the highest priority down, and in the order subscribed within a priority.
//! - A handler that is subscribed during a delivery misses that event, and gets every later one.
//! - A handler that is unsubscribed is never called again, not even for the event under way.
//! - When the queue is empty, properties are compared, by priority and then in the order bound.
//!   Whatever their handlers send or change is delivered in the same dispatch.

mod bus;
mod cascade;
mod dispatch;
mod error;
mod handlers;
mod property;
mod stream;
mod terms;

pub use bus::EventBus;
pub use cascade::{MAX_CASCADE_DEPTH, MAX_CASCADE_EVENTS};
pub use error::EventError;
pub use greenroom_base::{
    LendsOwners, Name, Owner, Phase, Report, Result, RuntimeEvent, SharedError,
};
pub use property::Change;
pub use stream::{EventStream, Stamped};
pub use terms::{Flow, Subscription, Terms};
