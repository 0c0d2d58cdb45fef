//! The architecture, through the public API. None of the types here knows serde.

mod allocations;
mod commands;
mod container;
mod life;
mod logging;
mod phases;
mod plugins;
mod random;
mod timers;
mod world;

use greenroom_core::{App, Component, Config, Lifecycle};
use miette::Diagnostic;

/// A model in which callbacks write what they did.
#[derive(Default)]
struct Journal(Vec<&'static str>);
impl Component for Journal {}

/// A ready app with a [`Journal`], and whatever `register` adds.
fn ready(
    config: Config,
    register: impl FnOnce(&mut App) -> miette::Result<()>,
) -> miette::Result<App> {
    let mut app = App::new(config);
    app.add_model(Journal::default())?;
    register(&mut app)?;
    assert!(app.initialize()?.is_ready());
    Ok(app)
}

fn write(app: &mut App, line: &'static str) -> miette::Result<()> {
    app.get_mut::<Journal>()?.0.push(line);
    Ok(())
}

fn help(error: &impl Diagnostic) -> String {
    error.help().map(|help| help.to_string()).unwrap_or_default()
}
