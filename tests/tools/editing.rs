//! Changing a running game from outside: its values, its held actions, and a build that does not fit.

mod accept;
mod game;
mod hold;
mod panel;
mod values;

use std::path::Path;

use greenroom::prelude::*;
use greenroom_abstractions::RenderError;
use greenroom_host::{Flags, Host, RendererChoice};
use greenroom_tests::skip;
use serde_json::Value;
use tempfile::TempDir;

use crate::rig::Rig;

/// `None` if the test has to be skipped.
fn start(game: fn() -> Game) -> Option<Rig> {
    start_with(game, |_, _| {})
}

fn start_with(game: fn() -> Game, configure: impl FnOnce(&mut Flags, &Path)) -> Option<Rig> {
    let (folder, mut flags) = (TempDir::new().unwrap(), Flags::default());
    (flags.headless, flags.renderer) = (true, RendererChoice::Gl1);
    (flags.size, flags.saves) = (Some(uvec2(900, 700)), Some(folder.path().join("saves")));
    flags.assets = Some(folder.path().into());
    configure(&mut flags, folder.path());
    match Host::new(game).start(flags) {
        Err(error) if matches!(error.downcast_ref(), Some(RenderError::NoDevice { .. })) => {
            skip(error);
            None
        }
        started => Some(Rig { session: started.unwrap(), folder }),
    }
}

#[track_caller]
fn get(rig: &mut Rig, path: &str) -> Value {
    rig.run(&[&format!("state.get({path})")])
}

#[track_caller]
fn set(rig: &mut Rig, path: &str, json: &str) -> Value {
    rig.run(&[&format!("state.set({path}, {json})")])
}
