//! Small games that play themselves.

mod faults;
mod run;
mod search;
