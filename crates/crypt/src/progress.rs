//! The rooms in their order, and how far the player has come.

use greenroom::{Bindings, SaveOutcome, SaveReport, Volumes, menus::SaveOptions, prelude::*};
use serde::{Deserialize, Serialize};

use crate::level::LevelFile;

/// Each room's map and title, in the order of play.
pub const ROOMS: [(LevelFile, &str); 16] = [
    (Handle::new("rooms/first-steps.tmx"), "First Steps"),
    (Handle::new("rooms/quarter-turn.tmx"), "Quarter Turn"),
    (Handle::new("rooms/backing-out.tmx"), "Backing Out"),
    (Handle::new("rooms/elbow-room.tmx"), "Elbow Room"),
    (Handle::new("rooms/the-drop.tmx"), "The Drop"),
    (Handle::new("rooms/old-iron.tmx"), "Old Iron"),
    (Handle::new("rooms/two-sentries.tmx"), "Two Sentries"),
    (Handle::new("rooms/splinters.tmx"), "Splinters"),
    (Handle::new("rooms/long-reach.tmx"), "Long Reach"),
    (Handle::new("rooms/one-two-three.tmx"), "One, Two, Three"),
    (Handle::new("rooms/keeping-time.tmx"), "Keeping Time"),
    (Handle::new("rooms/thin-floor.tmx"), "Thin Floor"),
    (Handle::new("rooms/burnt-bridges.tmx"), "Burnt Bridges"),
    (Handle::new("rooms/the-guardroom.tmx"), "The Guardroom"),
    (Handle::new("rooms/the-ossuary.tmx"), "The Ossuary"),
    (Handle::new("rooms/daybreak.tmx"), "Daybreak"),
];

/// How many rooms a player who is stuck may leave for later.
const SKIPS: usize = 2;
/// It holds the options too, and their menu loads it.
pub(crate) const SLOT: &str = "player";

/// The rooms that have been won. They are kept by name, so reordering them spoils no save.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    records: IndexMap<Name, Record>,
}

/// The player's shortest win in a room.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) moves: u32,
    /// Whether it cannot be done in fewer.
    pub(crate) is_perfect: bool,
}

impl Model for Progress {}

impl Progress {
    pub(crate) fn record(&self, room: LevelFile) -> Option<Record> {
        self.records.get(&room.name()).copied()
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = Record> {
        ROOMS.iter().filter_map(|&(room, _)| self.record(room))
    }

    /// The rooms that have not been won yet, in order.
    pub(crate) fn remaining(&self) -> impl Iterator<Item = LevelFile> {
        ROOMS.iter().map(|&(room, _)| room).filter(|&room| self.record(room).is_none())
    }

    pub(crate) fn is_open(&self, room: LevelFile) -> bool {
        self.record(room).is_some() || self.remaining().take(SKIPS + 1).any(|other| other == room)
    }

    /// Where to go after winning a room: on, or else back to one that was skipped.
    pub(crate) fn after(&self, room: LevelFile) -> Option<LevelFile> {
        let mut later = ROOMS.iter().map(|&(room, _)| room).skip_while(|&it| it != room).skip(1);
        later.find(|&it| self.is_open(it)).or_else(|| self.remaining().next())
    }
}

/// A room's number and title.
pub(crate) fn title(room: LevelFile) -> String {
    let listed = (1..).zip(ROOMS).find(|&(_, (other, _))| other == room);
    listed.map_or(room.name().to_string(), |(number, (_, title))| format!("{number}. {title}"))
}

/// Notes a win, unless the player has done better before.
pub(crate) struct Win(pub(crate) LevelFile, pub(crate) Record);

impl Command for Win {
    type Output = ();

    fn run(self, ctx: &mut Context) -> Result {
        let Self(room, new) = self;
        let record = ctx.model_mut::<Progress>()?.records.entry(room.name()).or_insert(new);
        // An edit of the room can make a perfect win longer than an old one.
        if new.moves <= record.moves || new.is_perfect {
            *record = new;
        }
        ctx.run(SaveOptions)
    }
}

/// When the game was played in two windows, one's save has been set aside. This adds its wins to the
/// other's. It holds what the player has while that save is being loaded.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Merge(Option<(Progress, Bindings, Volumes)>);

impl System for Merge {
    fn setup(&self, setup: &mut Setup<Self>) -> Result {
        setup.on(|merge, ctx, report: &SaveReport| match &report.outcome {
            SaveOutcome::Offered(other) if merge.0.is_none() => merge.begin(ctx, other),
            _ if report.slot != SLOT => merge.finish(ctx),
            _ => Ok(()),
        });
        Ok(())
    }
}

impl Merge {
    fn begin(&mut self, ctx: &mut Context, other: &str) -> Result {
        let (progress, bindings) = (ctx.model::<Progress>()?, ctx.model::<Bindings>()?);
        self.0 = Some((progress.clone(), bindings.clone(), ctx.model::<Volumes>()?.clone()));
        ctx.load(other);
        Ok(())
    }

    fn finish(&mut self, ctx: &mut Context) -> Result {
        let Some((wins, own_bindings, own_volumes)) = self.0.take() else { return Ok(()) };
        let (progress, bindings, volumes) =
            ctx.borrow::<(&mut Progress, &mut Bindings, &mut Volumes)>()?;
        for (room, record) in wins.records {
            let best = progress.records.entry(room).or_insert(record);
            *best = std::cmp::min_by_key(record, *best, |it| it.moves);
        }
        (*bindings, *volumes) = (own_bindings, own_volumes);
        ctx.run(SaveOptions)
    }
}
