use std::fmt;

use serde::{Deserialize, Serialize};

/// Where an architecture is in its life.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    /// Components are being registered.
    #[default]
    None,
    /// Utilities are being initialised.
    BeforeUtilityInit,
    /// Every utility is initialised.
    AfterUtilityInit,
    /// Models are being initialised.
    BeforeModelInit,
    /// Every model is initialised.
    AfterModelInit,
    /// Systems are being initialised.
    BeforeSystemInit,
    /// Every system is initialised.
    AfterSystemInit,
    /// The game runs.
    Ready,
    /// Start-up failed or was abandoned.
    FailedInitialization,
    /// Components are being destroyed.
    Destroying,
    /// Nothing is left.
    Destroyed,
}

impl Phase {
    /// The phases of a life in which nothing fails.
    pub const ORDER: [Self; 10] = [
        Self::None,
        Self::BeforeUtilityInit,
        Self::AfterUtilityInit,
        Self::BeforeModelInit,
        Self::AfterModelInit,
        Self::BeforeSystemInit,
        Self::AfterSystemInit,
        Self::Ready,
        Self::Destroying,
        Self::Destroyed,
    ];

    /// The table of allowed moves: the phases that may follow this one.
    pub const fn moves(self) -> &'static [Self] {
        use Phase::*;
        match self {
            None => &[BeforeUtilityInit, FailedInitialization],
            BeforeUtilityInit => &[AfterUtilityInit, FailedInitialization],
            AfterUtilityInit => &[BeforeModelInit, FailedInitialization],
            BeforeModelInit => &[AfterModelInit, FailedInitialization],
            AfterModelInit => &[BeforeSystemInit, FailedInitialization],
            BeforeSystemInit => &[AfterSystemInit, FailedInitialization],
            AfterSystemInit => &[Ready, FailedInitialization],
            Ready => &[Destroying, FailedInitialization],
            FailedInitialization => &[Destroying, FailedInitialization],
            Destroying => &[Destroyed, FailedInitialization],
            Destroyed => &[FailedInitialization],
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
