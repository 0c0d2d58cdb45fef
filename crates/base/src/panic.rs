use std::{
    any::Any,
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Once,
};

use miette::{Diagnostic, Report};
use thiserror::Error;

use crate::Result;

/// A panic that was caught and made an error.
#[derive(Debug, Error, Diagnostic)]
#[error("panicked{}: {message}", place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default())]
#[diagnostic(code(greenroom::panic))]
#[non_exhaustive]
pub struct Panic {
    /// What it said.
    pub message: String,
    /// The panic's file, line and column.
    pub place: Option<String>,
}

thread_local! {
    static LAST_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

impl Panic {
    /// Runs user code, and turns a panic in it into an error. On the web a panic cannot be caught.
    #[inline]
    pub fn catch<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| Err(Self::report(payload)))
    }

    fn report(payload: Box<dyn Any + Send>) -> Report {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref().copied()).unwrap_or("no message").to_owned();
        Self { message, place: LAST_PLACE.take() }.into()
    }

    /// From now on a caught panic knows its [`place`](Self::place), which only a panic hook is told.
    /// The hook that was installed before keeps running.
    pub fn record_places() {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            let previous = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |info| {
                _ = LAST_PLACE
                    .try_with(|place| place.set(info.location().map(ToString::to_string)));
                previous(info);
            }));
        });
    }
}
