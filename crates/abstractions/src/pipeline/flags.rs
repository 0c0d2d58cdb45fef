use std::str::FromStr;

use thiserror::Error;

use super::erased::BadFlag;

/// The `flags` of a job's `allJobData` entry. A job with no entry has none.
///
/// ```
/// use greenroom_abstractions::Flags;
///
/// let flags = Flags::from_iter(["DEPTH_BUFFER", "COLOR_BUFFER"]);
/// let bits = flags.each(|flag| flag.one_of(&[("COLOR_BUFFER", 1), ("DEPTH_BUFFER", 2)]))?;
/// assert_eq!(bits, [2, 1]);
/// # Ok::<(), greenroom_abstractions::FlagError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags(Vec<String>);

impl Flags {
    /// The flags, in the order written.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Flag<'_>> {
        self.0.iter().enumerate().map(|(index, text)| Flag { index, text })
    }

    /// The parser of a job that takes no flags.
    pub fn none(&self) -> Result<(), FlagError> {
        self.at_most(0).map(drop)
    }

    /// Refuses the flags past the first `limit`.
    pub fn at_most(&self, limit: usize) -> Result<&Self, FlagError> {
        match (self.iter().nth(limit), limit) {
            (None, _) => Ok(self),
            (Some(extra), 0) => Err(extra.refuse("no flags")),
            (Some(extra), 1) => Err(extra.refuse("at most one flag")),
            (Some(extra), _) => Err(extra.refuse(format!("at most {limit} flags"))),
        }
    }

    /// The flag of a job that takes one or none.
    pub fn optional(&self) -> Result<Option<Flag<'_>>, FlagError> {
        Ok(self.at_most(1)?.iter().next())
    }

    /// The flag of a job that takes exactly one, which is `expected`, such as `a colour`.
    pub fn only(&self, expected: &str) -> Result<Flag<'_>, FlagError> {
        self.optional()?.ok_or_else(|| FlagError::new(None, expected.into(), Vec::new()))
    }

    /// Parses every flag, and reports all the bad ones.
    pub fn each<T>(
        &self,
        mut parse: impl FnMut(Flag<'_>) -> Result<T, FlagError>,
    ) -> Result<Vec<T>, FlagError> {
        let (mut values, mut bad) = (Vec::new(), Vec::new());
        for flag in self.iter() {
            match parse(flag) {
                Ok(value) => values.push(value),
                Err(error) => bad.extend(error.0),
            }
        }
        if bad.is_empty() { Ok(values) } else { Err(FlagError(bad)) }
    }
}

impl<T: Into<String>> FromIterator<T> for Flags {
    fn from_iter<I: IntoIterator<Item = T>>(flags: I) -> Self {
        Self(flags.into_iter().map(Into::into).collect())
    }
}

/// One of a job's [`Flags`]. Its errors point at it in the file.
#[derive(Clone, Copy, Debug)]
pub struct Flag<'a> {
    index: usize,
    /// The flag as written.
    pub text: &'a str,
}

impl Flag<'_> {
    /// Parses the flag, which should be `expected`, such as `a number`.
    pub fn parse<T: FromStr>(self, expected: &str) -> Result<T, FlagError> {
        self.text.parse().map_err(|_| self.refuse(expected))
    }

    /// Looks the flag up. A misspelling is reported with the nearest choice.
    pub fn one_of<T: Clone>(self, choices: &[(&str, T)]) -> Result<T, FlagError> {
        let found = choices.iter().find(|(name, _)| *name == self.text);
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let allowed: Vec<_> = choices.iter().map(|&(name, _)| name.to_owned()).collect();
            FlagError::new(Some(self.index), format!("one of {}", allowed.join(", ")), allowed)
        })
    }

    /// The error that says the job `expected` something else here.
    pub fn refuse(self, expected: impl Into<String>) -> FlagError {
        FlagError::new(Some(self.index), expected.into(), Vec::new())
    }
}

/// Flags that a job cannot take. The runner turns this into a report with their spans.
#[derive(Clone, Debug, Error)]
#[error("expected {}", .0[0].expected)]
pub struct FlagError(Vec<BadFlag>);

impl FlagError {
    fn new(index: Option<usize>, expected: String, allowed: Vec<String>) -> Self {
        Self(vec![BadFlag { index, expected, allowed }])
    }

    /// Each flag that is wrong, for a runner.
    pub fn flags(&self) -> &[BadFlag] {
        &self.0
    }
}
