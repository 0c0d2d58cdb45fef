//! Several players, and what they do with their devices.

mod changes;
mod couch;
mod feedback;
mod gamepads;
mod keyboard;
