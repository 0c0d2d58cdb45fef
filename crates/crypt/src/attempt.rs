//! The room in play: its model, the commands that change it, and the query that reads it.

use greenroom::{Assets, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{
    level::LevelFile,
    progress::{ROOMS, Record, Win},
    rules::{Blocked, Board, Event, Fate, Move, Room, Rules},
};

/// The rules are not state, so a reload brings in those of the new code.
impl Utility for Rules {}

/// The board after each turn that has not been undone.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt {
    room: LevelFile,
    history: Vec<Board>,
}

impl Model for Attempt {}

impl Default for Attempt {
    fn default() -> Self {
        Self::at(ROOMS[0].0)
    }
}

impl Attempt {
    pub(crate) fn at(room: LevelFile) -> Self {
        Self { room, history: Vec::new() }
    }

    /// How much of the history stands. All of it does, unless an edit of the room has put something
    /// where the hero is. Then the hero is back at the last place that still has room.
    fn standing(&self, room: &Room) -> usize {
        self.history.iter().rposition(|board| board.fits(room)).map_or(0, |last| last + 1)
    }
}

/// The history that stands, to add to or to take from.
fn history(ctx: &mut Context) -> Result<&mut Vec<Board>> {
    let (attempt, assets) = ctx.borrow::<(&mut Attempt, &Assets)>()?;
    attempt.history.truncate(attempt.standing(&assets.get(attempt.room)?.room));
    Ok(&mut attempt.history)
}

pub(crate) struct CurrentBoard;

impl Query for CurrentBoard {
    type Output = Board;

    fn ask(&self, ctx: &Context) -> Result<Board> {
        let attempt = ctx.model::<Attempt>()?;
        let room = &ctx.asset(attempt.room)?.room;
        let latest = attempt.history[..attempt.standing(room)].last();
        Ok(latest.cloned().unwrap_or_else(|| Board::new(room)))
    }
}

/// Plays a turn, and sends an [`Event`] for each thing that happens in it.
pub(crate) struct Play(pub(crate) Move);

impl Command for Play {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        let file = ctx.model::<Attempt>()?.room;
        let (level, mut board) = (ctx.asset(file)?, ctx.query(CurrentBoard)?);
        if board.fate.is_some() {
            return Ok(());
        }
        match ctx.utility::<Rules>()?.play(&level.room, &mut board, self.0) {
            Err(Blocked(by)) => ctx.send(Event::Bumped(by)),
            Ok(events) => {
                if board.fate == Some(Fate::Escaped) {
                    let is_perfect = level.best.is_some_and(|best| board.turns <= best);
                    ctx.run(Win(file, Record { moves: board.turns, is_perfect }))?;
                }
                history(ctx)?.push(board);
                events.into_iter().for_each(|event| ctx.send(event));
            }
        }
        Ok(())
    }
}

pub(crate) struct Undo;

impl Command for Undo {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        if history(ctx)?.pop().is_some() {
            ctx.send(Event::TookBack);
        }
        Ok(())
    }
}

/// Goes back to the start. That can be undone too.
pub(crate) struct Restart;

impl Command for Restart {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        let start = Board::new(&ctx.asset(ctx.model::<Attempt>()?.room)?.room);
        if ctx.query(CurrentBoard)? != start {
            history(ctx)?.push(start);
            ctx.send(Event::TookBack);
        }
        Ok(())
    }
}
