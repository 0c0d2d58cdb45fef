use greenroom::math::IVec2;
use serde::{Deserialize, Serialize};

use super::{Ground, Hero, Room, Skeleton};

/// What has happened in a [`Room`]. It copies nothing from the room, so it outlives an edit of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    /// Where the hero is.
    pub hero: Hero,
    /// How many turns have been taken.
    pub turns: u32,
    /// The tiles of the skeletons that have been killed.
    pub slain: Vec<IVec2>,
    /// The cracked tiles that have given way.
    pub fallen: Vec<IVec2>,
    /// How it ended, once it has.
    pub fate: Option<Fate>,
}

/// How a visit to a room ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fate {
    /// Through the door.
    Escaped,
    /// On spikes.
    Impaled,
    /// At the hands of the skeleton on this tile.
    StruckFrom(IVec2),
}

impl Board {
    /// Before the first turn.
    pub fn new(room: &Room) -> Self {
        Self { hero: room.start, turns: 0, slain: Vec::new(), fallen: Vec::new(), fate: None }
    }

    /// What is at a tile by now.
    pub fn ground(&self, room: &Room, at: IVec2) -> Ground {
        match room.ground(at) {
            Ground::Cracked if self.fallen.contains(&at) => Ground::Pit,
            ground => ground,
        }
    }

    /// The skeletons that still stand.
    pub fn skeletons(&self, room: &Room) -> impl Iterator<Item = Skeleton> {
        room.skeletons.iter().copied().filter(|skeleton| !self.slain.contains(&skeleton.at))
    }

    /// Whether a skeleton stands on a tile.
    pub fn has_skeleton(&self, room: &Room, at: IVec2) -> bool {
        self.skeletons(room).any(|skeleton| skeleton.at == at)
    }

    /// Whether the hero may leave.
    pub fn is_door_open(&self, room: &Room) -> bool {
        self.skeletons(room).next().is_none()
    }

    /// Whether the sword could be on a tile.
    pub fn is_clear(&self, room: &Room, at: IVec2) -> bool {
        match self.ground(room, at) {
            Ground::Wall => false,
            Ground::Door => self.is_door_open(room),
            _ => !self.has_skeleton(room, at),
        }
    }

    /// Whether the hero could be on a tile.
    pub fn has_footing(&self, room: &Room, at: IVec2) -> bool {
        self.is_clear(room, at) && self.ground(room, at) != Ground::Pit
    }

    /// Whether the hero and the sword have room where they are. An edit can take that away.
    pub fn fits(&self, room: &Room) -> bool {
        self.has_footing(room, self.hero.at) && self.is_clear(room, self.hero.sword())
    }
}
