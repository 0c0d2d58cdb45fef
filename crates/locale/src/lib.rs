//! Translations from [Fluent](https://projectfluent.org) files, and the choice of a language.
//!
//! A game uses this through `greenroom::Translations`.
//!
//! ```
//! use greenroom_locale::{Catalog, Value};
//!
//! let file = "coins = { $count ->\n  [one] A coin\n *[other] { $count } coins\n}";
//! let english = Catalog::parse("locales/en.ftl", file)?;
//! assert_eq!(english.format("coins", [("count", Value::Number(3.0))]).unwrap(), "3 coins");
//! # Ok::<(), greenroom_locale::CatalogError>(())
//! ```

mod catalog;
mod error;
mod number;
mod survey;
mod tag;
#[cfg(test)]
mod tests;

pub use catalog::{Catalog, Value};
pub use error::CatalogError;
pub use tag::Tag;
