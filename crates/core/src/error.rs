use greenroom_base::{Name, Phase, SharedError};
use miette::{Diagnostic, Report};
use thiserror::Error;

/// What an [`Architecture`](crate::Architecture) refused, or what failed in it.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum CoreError {
    /// The table of phases has no such move.
    #[error("invalid phase move: {from} -> {to}")]
    #[diagnostic(code(greenroom::core::phase), help("after {from} may come: {}", list(from.moves())))]
    InvalidMove { from: Phase, to: Phase },
    /// This cannot be done in the current phase.
    #[error("cannot {action} in the phase {phase}")]
    #[diagnostic(
        code(greenroom::core::wrong_phase),
        help(
            "an architecture ticks only when it is Ready, and one that has ended cannot start again"
        )
    )]
    WrongPhase { action: &'static str, phase: Phase },
    /// A callback tried to drive the architecture that is calling it.
    #[error("cannot {0} from inside a callback")]
    #[diagnostic(
        code(greenroom::core::reentered),
        help("note the wish, and act on it from the main loop")
    )]
    Reentered(&'static str),
    /// The phase allows no more registrations.
    #[error("`{name}` cannot be registered in the phase {phase}")]
    #[diagnostic(
        code(greenroom::core::frozen),
        help(
            "register it before initialising; with `allow_late_registration`, a hook or a component may also join while Ready"
        )
    )]
    Frozen { name: Name, phase: Phase },
    /// Something of this type or name is there already.
    #[error("`{0}` is registered twice")]
    #[diagnostic(
        code(greenroom::core::duplicate),
        help("there is one instance of each type, and names are unique")
    )]
    Duplicate(Name),
    /// The container has no such entry.
    #[error("`{wanted}` is not registered")]
    #[diagnostic(code(greenroom::core::missing), help("registered: {}", list(registered)))]
    Missing { wanted: &'static str, registered: Vec<Name> },
    /// A component was looked up during one of its own callbacks.
    #[error("`{0}` is running, so it cannot be looked up")]
    #[diagnostic(code(greenroom::core::lent), help("in its own callbacks it is `self`"))]
    Lent(Name),
    /// One borrow names the same thing twice.
    #[error("`{0}` is borrowed twice at once")]
    #[diagnostic(code(greenroom::core::borrowed_twice), help("ask for it once"))]
    BorrowedTwice(Name),
    /// A plugin requires one that was never added.
    #[error("the plugin `{plugin}` requires `{required}`")]
    #[diagnostic(
        code(greenroom::core::plugin_missing),
        help("add `{required}` too, before or after it")
    )]
    MissingPlugin { plugin: Name, required: Name },
    /// Plugins require each other in a circle.
    #[error("plugins require each other: {}", .0.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(" -> "))]
    #[diagnostic(
        code(greenroom::core::plugin_cycle),
        help("move what they share into a plugin of its own")
    )]
    PluginCycle(Vec<Name>),
    /// A duration or a time scale is negative, infinite or not a number.
    #[error("{what} cannot be {value}")]
    #[diagnostic(code(greenroom::core::time), help("use a finite number that is not negative"))]
    InvalidTime { what: &'static str, value: f32 },
    /// A callback failed.
    #[error(transparent)]
    #[diagnostic(transparent)]
    Failed(#[from] Failure),
    /// Destruction went on to the end, past these failures.
    #[error("destruction had failures in: {}", list(&.0.iter().map(|failure| failure.name).collect::<Vec<_>>()))]
    #[diagnostic(code(greenroom::core::destroy))]
    Destroy(#[related] Vec<Failure>),
}

/// The error or panic of a component, hook, plugin or command.
#[derive(Debug, Error, Diagnostic)]
#[error("`{name}` failed to {action}")]
#[diagnostic(code(greenroom::core::failed))]
#[non_exhaustive]
pub struct Failure {
    /// Who failed.
    pub name: Name,
    /// What it was asked to do.
    pub action: &'static str,
    /// Why.
    #[source]
    #[diagnostic_source]
    pub cause: SharedError,
}

impl Failure {
    /// For `map_err`.
    pub(crate) fn of<E: Into<Report>>(name: Name, action: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self { name, action, cause: SharedError::new(cause) }
    }
}

pub(crate) fn check_time(what: &'static str, value: f32) -> Result<f32, CoreError> {
    if value.is_finite() && value >= 0.0 {
        Ok(value)
    } else {
        Err(CoreError::InvalidTime { what, value })
    }
}

fn list(items: &[impl ToString]) -> String {
    match items {
        [] => "nothing".to_owned(),
        _ => items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
    }
}
