use std::fmt;

/// A place in a snapshot, for a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The section.
    pub key: String,
    /// The way from there, as Rust would write it: `enemies[3].hp`. It is empty for the whole section.
    pub path: String,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => write!(f, "`{}`", self.key),
            path => write!(f, "`{}` at `{path}`", self.key),
        }
    }
}
