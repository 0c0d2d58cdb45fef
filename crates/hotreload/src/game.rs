use std::time::Duration;

use greenroom_abstractions::{Inbox, Outbox, Playable, Request, Result, View};
use greenroom_media::DrawList;
use greenroom_state::Snapshot;
use web_time::Instant;

use crate::ReloadError;

/// How long a game may take to start from a snapshot before it is refused.
pub const START_UP_LIMIT: Duration = Duration::from_secs(10);

/// Makes a new game.
pub type Create = dyn Fn() -> Result<Box<dyn Playable>>;

/// Looks after a game that is starting, without touching the one that is running.
pub trait Supply {
    /// Takes the game's latest requests, and fills the inbox of its next tick.
    fn supply(&mut self, requests: &[Request], inbox: &mut Inbox) -> Result;
}

/// A new game that holds a snapshot's state.
#[non_exhaustive]
pub struct Resumed {
    /// The game, which is running and has not ticked since the snapshot.
    pub game: Box<dyn Playable>,
    /// The migration steps that were applied, such as `player: 1->2`.
    pub migrations: Vec<String>,
    /// What it asked for while it started, which the host has yet to act on for good.
    pub outbox: Outbox,
}

/// Makes a game, restores a snapshot into it, and starts it. It blocks until the game runs.
pub fn resume(
    create: &Create,
    snapshot: &Snapshot,
    supply: &mut dyn Supply,
) -> Result<Resumed, ReloadError> {
    let mut game = create().map_err(ReloadError::refused("make the game"))?;
    let migrations = game.resume(snapshot).map_err(ReloadError::refused("restore the state"))?;

    let (mut inbox, mut outbox, mut supplied) = (Inbox::default(), Outbox::default(), 0);
    let began = Instant::now();
    while !game.status().is_running {
        if began.elapsed() > START_UP_LIMIT {
            return Err(ReloadError::TooSlow);
        }
        inbox.clear();
        supply
            .supply(&outbox.requests[supplied..], &mut inbox)
            .map_err(ReloadError::refused("load the assets"))?;
        supplied = outbox.requests.len();
        game.tick(&inbox, &mut outbox).map_err(ReloadError::refused("start the game"))?;
    }
    Ok(Resumed { game, migrations, outbox })
}

/// Resumes a game, has it tick and draw once, and throws it away with all that it asked for.
pub fn rehearse(
    create: &Create,
    snapshot: &Snapshot,
    supply: &mut dyn Supply,
    view: View,
) -> Result<(), ReloadError> {
    let Resumed { mut game, mut outbox, .. } = resume(create, snapshot, supply)?;
    let tried = game
        .tick(&Inbox::default(), &mut outbox)
        .and_then(|()| game.draw(view, &mut DrawList::default()));
    // Only its utilities need this, and how it ends says nothing about the code.
    _ = game.shut_down(&mut outbox);
    tried.map_err(ReloadError::refused("run a trial tick"))
}
