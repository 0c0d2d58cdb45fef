use std::time::Duration;

use greenroom_abstractions::{Inbox, Outbox, Playable, Request, Result, View};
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
    /// The game, in which no time has passed since the snapshot.
    pub game: Box<dyn Playable>,
    /// The migration steps that were applied, such as `player: 1->2`.
    pub migrations: Vec<String>,
    /// What it asked for while it started, which the host has yet to act on for good.
    pub outbox: Outbox,
}

impl Resumed {
    /// Makes a game and restores a snapshot into it. None of it has started.
    pub fn restore(create: &Create, snapshot: &Snapshot) -> Result<Self, ReloadError> {
        let mut game = create().map_err(ReloadError::refused("make the game"))?;
        let migrations =
            game.resume(snapshot).map_err(ReloadError::refused("restore the state"))?;
        Ok(Self { game, migrations, outbox: Outbox::default() })
    }

    /// Starts the game, and blocks until it runs.
    pub fn start(&mut self, supply: &mut dyn Supply) -> Result<(), ReloadError> {
        let Self { game, outbox, .. } = self;
        let (mut inbox, mut supplied, began) = (Inbox::default(), 0, Instant::now());
        while !game.status().is_running {
            if began.elapsed() > START_UP_LIMIT {
                return Err(ReloadError::TooSlow);
            }
            inbox.clear();
            supply
                .supply(&outbox.requests[supplied..], &mut inbox)
                .map_err(ReloadError::refused("load the assets"))?;
            supplied = outbox.requests.len();
            game.tick(&inbox, outbox).map_err(ReloadError::refused("start the game"))?;
        }
        Ok(())
    }
}

/// Makes a game, restores a snapshot into it, and starts it. It blocks until the game runs.
pub fn resume(
    create: &Create,
    snapshot: &Snapshot,
    supply: &mut dyn Supply,
) -> Result<Resumed, ReloadError> {
    let mut resumed = Resumed::restore(create, snapshot)?;
    resumed.start(supply).map(|()| resumed)
}

/// Resumes a game, has each of its scenes tick and draw once, and throws it away with all that it
/// asked for.
pub fn rehearse(
    create: &Create,
    snapshot: &Snapshot,
    supply: &mut dyn Supply,
    view: View,
) -> Result<(), ReloadError> {
    let mut game = resume(create, snapshot, supply)?.game;
    game.try_out(view).map_err(ReloadError::refused("run a trial tick"))
}
