use greenroom_base::{Owner, SharedError};
use miette::Diagnostic;
use thiserror::Error;

use crate::{MAX_CASCADE_DEPTH, MAX_CASCADE_EVENTS};

/// Why a dispatch stopped early.
#[derive(Debug, Error, Diagnostic)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages describe the fields")]
pub enum EventError {
    /// A handler returned an error or panicked. That event went no further; later ones stay queued.
    #[error("{} failed on the event `{event}`", owner.map_or("a handler".into(), |owner| format!("`{owner}`")))]
    #[diagnostic(code(greenroom::events::handler))]
    Handler {
        event: &'static str,
        owner: Option<Owner>,
        #[source]
        #[diagnostic_source]
        cause: SharedError,
    },
    /// Handlers kept causing events. The queue was emptied.
    #[error("events keep causing each other: {}", events.join(" -> "))]
    #[diagnostic(
        code(greenroom::events::cascade),
        help(
            "a cascade is cut at a depth of {MAX_CASCADE_DEPTH}, or after {MAX_CASCADE_EVENTS} events: \
             give one of these handlers a reason to stop"
        )
    )]
    Cascade { events: Vec<&'static str> },
    /// A handler's owner could not be lent to it.
    #[error("the context has no `{owner}` of type `{expected}` to lend")]
    #[diagnostic(code(greenroom::events::owner), help("release an owner on the bus when it ends"))]
    Owner { owner: Owner, expected: &'static str },
}
