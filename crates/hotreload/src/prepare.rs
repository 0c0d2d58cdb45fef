use std::time::Duration;

use greenroom_abstractions::{Inbox, Outbox, Playable, Request, Result, SharedError, View};
use greenroom_media::DrawList;
use greenroom_state::Snapshot;
use miette::Report;
use web_time::Instant;

use crate::ReloadError;

/// How long new code may take to start before it is refused. The old code waits meanwhile.
pub const START_UP_LIMIT: Duration = Duration::from_secs(10);

/// A new game that holds the old one's state, and has passed its trial.
#[non_exhaustive]
pub struct Replacement {
    /// The game, which is running and has not ticked since the snapshot.
    pub game: Box<dyn Playable>,
    /// The migration steps that were applied, such as `player: 1->2`.
    pub migrations: Vec<String>,
    /// What it asked for while it started, which the host has yet to act on for good.
    pub outbox: Outbox,
}

/// Captures `old`, and restores the state into games that `create` makes: first into one that ticks
/// and draws once and is thrown away, then into the one that is returned.
///
/// While a game starts, `supply` is given its latest requests and fills the inbox of its next tick.
/// It must leave `old` as it is.
pub fn prepare(
    old: &dyn Playable,
    create: &dyn Fn() -> Result<Box<dyn Playable>>,
    view: View,
    mut supply: impl FnMut(&[Request], &mut Inbox) -> Result,
) -> Result<Replacement, ReloadError> {
    let mut snapshot = Snapshot::default();
    old.capture(&mut snapshot).map_err(refused("capture the running game"))?;

    let mut trial = restore(create, &snapshot, &mut supply)?.game;
    let dropped = &mut Outbox::default();
    let tried = trial
        .tick(&Inbox::default(), dropped)
        .and_then(|()| trial.draw(view, &mut DrawList::default()));
    // Only its utilities need this, and how it ends says nothing about the reload.
    _ = trial.shut_down(dropped);
    tried.map_err(refused("run a trial tick"))?;

    restore(create, &snapshot, &mut supply)
}

fn restore(
    create: &dyn Fn() -> Result<Box<dyn Playable>>,
    snapshot: &Snapshot,
    supply: &mut impl FnMut(&[Request], &mut Inbox) -> Result,
) -> Result<Replacement, ReloadError> {
    let mut game = create().map_err(refused("make the new game"))?;
    let migrations = game.resume(snapshot).map_err(refused("restore the state"))?;

    let (mut inbox, mut outbox, mut supplied) = (Inbox::default(), Outbox::default(), 0);
    let began = Instant::now();
    while !game.status().is_running {
        if began.elapsed() > START_UP_LIMIT {
            return Err(ReloadError::TooSlow);
        }
        inbox.clear();
        supply(&outbox.requests[supplied..], &mut inbox)
            .map_err(refused("load the new code's assets"))?;
        supplied = outbox.requests.len();
        game.tick(&inbox, &mut outbox).map_err(refused("start the new game"))?;
    }
    Ok(Replacement { game, migrations, outbox })
}

fn refused(step: &'static str) -> impl Fn(Report) -> ReloadError {
    move |cause| ReloadError::Refused { step, cause: SharedError::new(cause) }
}
