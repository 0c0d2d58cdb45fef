use std::task::Poll;

use greenroom_base::describe;
use greenroom_core::{
    App, AsyncCommand, Command, Component, Config, Lifecycle, Owner, Query, Result, System,
};

use crate::{
    Journal, ready,
    world::{Ending, World},
    write,
};

/// Runs a function at each poll, until it has had this many.
struct Errand<C>(u32, fn(&mut C) -> Result);

impl<C: 'static> AsyncCommand<C> for Errand<C> {
    fn name(&self) -> greenroom_core::Name {
        "errand".into()
    }

    fn poll(&mut self, context: &mut C) -> Result<Poll<()>> {
        self.1(context)?;
        self.0 -= 1;
        Ok(if self.0 == 0 { Poll::Ready(()) } else { Poll::Pending })
    }
}

struct Metronome;
impl Component for Metronome {}
impl System for Metronome {
    fn update(&mut self, app: &mut App) -> Result {
        write(app, "|")
    }
}

fn app() -> Result<App> {
    ready(Config::default(), |app| Ok(app.add_system(Metronome)?))
}

/// The journal after some ticks, each of which ends in a bar.
fn play(app: &mut App, ticks: u32) -> Result<String> {
    (0..ticks).try_for_each(|_| app.tick())?;
    Ok(app.get::<Journal>()?.0.concat())
}

#[test]
fn a_command_changes_what_a_query_reads() -> Result {
    struct Write;
    impl Command for Write {
        type Output = ();
        fn run(self, app: &mut App) -> Result {
            write(app, "a")
        }
    }
    struct Lines;
    impl Query for Lines {
        type Output = usize;
        fn ask(&self, app: &App) -> Result<usize> {
            Ok(app.get::<Journal>()?.0.len())
        }
    }
    let mut app = app()?;
    assert_eq!(app.query(Lines)?, 0);
    app.run(Write)?;
    assert_eq!(app.query(Lines)?, 1);
    Ok(())
}

#[test]
fn commands_are_polled_once_a_tick_in_order_before_the_systems() -> Result {
    let mut app = app()?;
    app.start(Owner::named("b"), Errand(3, |app| write(app, "b")));
    app.start(Owner::named("a"), Errand(1, |app| write(app, "a")));
    assert_eq!(play(&mut app, 4)?, "ba|b|b||");
    assert_eq!(app.commands().count(), 0);
    Ok(())
}

#[test]
fn a_command_that_starts_another_cannot_stall_the_tick() -> Result {
    fn again(app: &mut App) -> Result {
        app.start(Owner::named("a"), Errand(1, again));
        write(app, "a")
    }
    let mut app = app()?;
    app.start(Owner::named("a"), Errand(1, again));
    assert_eq!(play(&mut app, 3)?, "a|a|a|");
    Ok(())
}

#[test]
fn a_command_may_release_its_own_owner() -> Result {
    fn resign(app: &mut App) -> Result {
        app.release(Owner::named("a"));
        write(app, "x")
    }
    let mut app = app()?;
    app.start(Owner::named("a"), Errand(9, resign));
    app.start(Owner::named("a"), Errand(9, |app| write(app, "a")));
    app.start(Owner::named("b"), Errand(9, |app| write(app, "b")));
    assert_eq!(play(&mut app, 2)?, "xb|b|");
    assert!(app.commands().map(|(owner, _)| owner).eq([Owner::named("b")]));
    Ok(())
}

#[test]
fn a_command_that_fails_is_named_and_ends_alone() -> Result {
    let mut app = app()?;
    app.start(Owner::named("a"), Errand(9, |_| Ending::Panic.happen()));
    app.start(Owner::named("a"), Errand(9, |app| write(app, "a")));
    assert_eq!(describe(&app.tick().unwrap_err()), "`errand` failed to run: panicked: it blew up");
    assert_eq!(play(&mut app, 2)?, "a|a|");
    Ok(())
}

#[test]
fn the_commands_of_a_suspended_owner_wait() -> Result {
    let mut world = World::new(Config::default());
    assert!(world.initialize()?.is_ready());
    world.architecture.start(Owner::named("a"), Errand(1, |_| Ok(())));
    for (suspended, left) in [(Some(Owner::named("a")), 1), (None, 0)] {
        world.suspended = suspended;
        world.tick()?;
        assert_eq!(world.architecture.commands().count(), left);
    }
    Ok(())
}
