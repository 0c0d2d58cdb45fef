//! Plays every example.

mod faults;
mod pictures;
mod program;
mod sound;

use std::path::{Path, PathBuf};

use examples::Example;
use greenroom::prelude::*;
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, RendererChoice, Session};
use greenroom_tests::skip;

fn folder(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Starts an example off screen, or skips the test if this machine cannot run the renderer.
fn start(example: &Example, renderer: RendererChoice, saves: &Path) -> Option<Session> {
    let mut flags = Flags::default();
    (flags.headless, flags.renderer, flags.size) = (true, renderer, Some(uvec2(480, 270)));
    (flags.assets, flags.saves) = (Some(folder("assets")), Some(saves.into()));
    match (example.host)().start(flags) {
        Ok(session) => Some(session),
        Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
            skip(&error);
            None
        }
        Err(error) => panic!("{} does not start: {error:?}", example.name),
    }
}

#[track_caller]
fn play(session: &mut Session, script: &str) {
    for command in script.split_whitespace() {
        session.exec(command).unwrap_or_else(|error| panic!("{command} in `{script}`: {error:?}"));
    }
}
