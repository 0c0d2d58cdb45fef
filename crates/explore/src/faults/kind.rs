use serde::{Deserialize, Serialize};

/// What sort of thing is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A tick panics.
    Panic,
    /// A tick returns an error.
    Error,
    /// Drawing panics or returns an error.
    Draw,
    /// Ending the game does.
    Leave,
    /// A scene switch is rolled back, and not by a guard.
    Switch,
    /// An invariant does not hold.
    Invariant,
    /// A number of the state is NaN.
    Nan,
    /// A field grows without bound while the player does nothing.
    Growth,
    /// The state cannot be captured.
    Uncapturable,
    /// The state does not load again.
    Unloadable,
    /// The game goes on differently after a restore, and the same way after each.
    Divergence,
    /// The same state and input do not always give the same state.
    Unrepeatable,
    /// A call into the game never ends.
    Hang,
    /// The game takes its process with it.
    Crash,
}

impl Kind {
    /// One word, for a file's name and a recording's header.
    pub fn name(self) -> &'static str {
        match self {
            Self::Panic => "panic",
            Self::Error => "error",
            Self::Draw => "draw",
            Self::Leave => "leave",
            Self::Switch => "switch",
            Self::Invariant => "invariant",
            Self::Nan => "nan",
            Self::Growth => "growth",
            Self::Uncapturable => "uncapturable",
            Self::Unloadable => "unloadable",
            Self::Divergence => "divergence",
            Self::Unrepeatable => "unrepeatable",
            Self::Hang => "hang",
            Self::Crash => "crash",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    /// Whether it takes a restore, or a second run, to show it.
    pub(super) fn needs_comparison(self) -> bool {
        matches!(self, Self::Unloadable | Self::Divergence | Self::Unrepeatable)
    }
}
