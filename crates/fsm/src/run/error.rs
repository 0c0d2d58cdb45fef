use greenroom_media::Name;
use miette::Diagnostic;
use thiserror::Error;

use super::changes::MAX_HOPS;

/// Why an update was refused. The instance is as it was, and no action has run.
#[derive(Clone, Debug, PartialEq, Eq, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum UpdateError {
    /// The instance was stored in a state that has since been removed or renamed.
    #[error("the state machine `{machine}` no longer has the state `{state}`")]
    #[diagnostic(
        code(greenroom::fsm::lost_state),
        help("migrate the stored name, or start again from `Instance::default()`; {hint}")
    )]
    LostState { machine: Name, state: Name, hint: String },
    /// The machine has no parameter of that name.
    #[error("the state machine `{machine}` has no parameter `{parameter}`")]
    #[diagnostic(code(greenroom::fsm::unknown_parameter), help("{hint}"))]
    UnknownParameter { machine: Name, parameter: Name, hint: String },
    /// The parameter is of another kind.
    #[error("`{parameter}` of the state machine `{machine}` is a {kind}, not a {used_as}")]
    #[diagnostic(
        code(greenroom::fsm::wrong_type),
        help("`set` takes a number or a boolean, and a trigger is given with `fire`")
    )]
    WrongType { machine: Name, parameter: Name, kind: &'static str, used_as: &'static str },
    /// Transitions lead round in a circle with no time passing.
    #[error("the state machine `{machine}` loops without end: {}", arrows(states))]
    #[diagnostic(
        code(greenroom::fsm::instant_loop),
        help("these transitions are all open at once: make one wait, or exclude another")
    )]
    InstantLoop { machine: Name, states: Vec<Name> },
    /// One update took more transitions than the limit.
    #[error(
        "the state machine `{machine}` took over {MAX_HOPS} transitions at once: {}",
        arrows(states)
    )]
    #[diagnostic(code(greenroom::fsm::too_many_transitions), help("make one of them wait"))]
    TooManyTransitions { machine: Name, states: Vec<Name> },
}

fn arrows(states: &[Name]) -> String {
    states.iter().map(|state| state.as_str()).collect::<Vec<_>>().join(" -> ")
}
