//! What is wrong with a set of modules, and where.

mod kind;
mod place;
mod problem;
mod problems;

pub use kind::ProblemKind;
pub(crate) use place::{Place, Source, Word};
pub use problem::Problem;
pub use problems::Problems;

/// Names for a message: `` `a`, `b` ``, with the tail of a long list left out.
pub(crate) fn quote<'a>(names: impl IntoIterator<Item = &'a str>, separator: &str) -> String {
    let mut names = names.into_iter();
    let mut quoted: Vec<_> = names.by_ref().take(12).map(|name| format!("`{name}`")).collect();
    quoted.extend(names.next().map(|_| "...".to_owned()));
    quoted.join(separator)
}
