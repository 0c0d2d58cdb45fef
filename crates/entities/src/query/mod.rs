mod fetch;
mod matches;

pub use fetch::{Fetch, ReadOnly};
pub use matches::{Matches, MatchesMut};
