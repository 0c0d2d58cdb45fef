//! The host in a browser. The page, in `web/` beside `src/`, owns the loop and the events, and drives a
//! `Player`.

mod canvas;
pub(crate) mod crash;
mod downloads;
mod input;
mod page;
mod player;
#[cfg(feature = "devtools")]
mod replay;
pub(crate) mod report;
pub(crate) mod storage;
#[cfg(feature = "devtools")]
mod tools;
mod typing;
mod window;

use std::{
    cell::Cell,
    path::{Path, PathBuf},
    process::ExitCode,
};

use greenroom_abstractions::Source;
use greenroom_pipeline::Pipelines;

use crate::{Flags, Frame, Host, HostError};

/// Asking this first keeps the code for recordings and logs out of a player's download.
pub(crate) const HAS_FILES: bool = false;

thread_local! {
    /// `main` has to return before the page can go on, so it leaves its host here.
    static HOST: Cell<Option<Host>> = const { Cell::new(None) };
}

pub(crate) fn run(host: Host) -> ExitCode {
    page::start_logging();
    HOST.set(Some(host));
    ExitCode::SUCCESS
}

/// The page knows where the assets are.
pub(crate) fn asset_root(_: &Flags) -> Result<PathBuf, HostError> {
    Ok(PathBuf::new())
}

pub(crate) fn asset_source(_: &Path) -> impl Source {
    downloads::HttpSource
}

pub(crate) fn pipelines() -> Pipelines<Frame> {
    Pipelines::with_files(downloads::Texts::shared())
}

/// The browser has Unicode's tables, so the game need not bring them.
pub(crate) fn lower_case(text: &str) -> String {
    js_sys::JsString::from(text).to_lower_case().into()
}

pub(crate) fn upper_case(text: &str) -> String {
    js_sys::JsString::from(text).to_upper_case().into()
}

/// The text in Unicode's form C.
pub(crate) fn normalised(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}
