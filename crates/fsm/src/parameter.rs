use serde::{Deserialize, Serialize};

pub(crate) const MAX_PARAMETERS: usize = 64;

/// The value of one of a machine's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Parameter {
    /// A number, which conditions compare.
    Number(f32),
    /// A boolean.
    Flag(bool),
    /// Whether a trigger is waiting. The transition that uses it consumes it.
    Trigger(bool),
}

impl Parameter {
    #[inline]
    pub(crate) fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Number(_) => "number",
            Self::Flag(_) => "flag",
            Self::Trigger(_) => "trigger",
        }
    }
}

impl From<f32> for Parameter {
    #[inline]
    fn from(number: f32) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Parameter {
    #[inline]
    fn from(number: i32) -> Self {
        Self::Number(number as f32)
    }
}

impl From<bool> for Parameter {
    #[inline]
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}
