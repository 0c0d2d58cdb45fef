use std::collections::BTreeMap;

use greenroom::math::IVec2;

use super::Hero;

/// A room as the hero finds it. What has happened since is on the [`Board`](super::Board).
#[derive(Clone, Debug)]
pub struct Room {
    /// Each tile, by its column and row.
    pub tiles: BTreeMap<[i32; 2], Ground>,
    /// Where the hero begins.
    pub start: Hero,
    /// Who has to fall before the door opens.
    pub skeletons: Vec<Skeleton>,
}

impl Room {
    /// What is at a tile. Past the edge is a pit, so that the sword can go through the door first.
    pub fn ground(&self, at: IVec2) -> Ground {
        self.tiles.get(&at.to_array()).copied().unwrap_or(Ground::Pit)
    }

    /// Every tile.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        self.tiles.keys().map(|&at| at.into())
    }
}

/// What a tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Has room for the hero and for the sword.
    Floor,
    /// Has room for neither.
    Wall,
    /// Has room for the sword alone.
    Pit,
    /// A floor that becomes a pit when the hero steps off it.
    Cracked,
    /// A floor that kills in some turns.
    Spikes(Spikes),
    /// A wall while any skeleton stands, and then the way out.
    Door,
}

/// Spikes count turns from 1, strike on their last count, and begin again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spikes {
    /// Their count before the first turn.
    pub first: u32,
    /// The count on which they strike.
    pub last: u32,
}

impl Spikes {
    /// Their count after so many turns.
    pub fn count(self, turns: u32) -> u32 {
        (self.first - 1 + turns) % self.last + 1
    }

    /// Whether they are up after so many turns.
    pub fn strike(self, turns: u32) -> bool {
        self.count(turns) == self.last
    }
}

/// An enemy. It never leaves its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skeleton {
    /// Its tile.
    pub at: IVec2,
    /// What it is made of.
    pub make: Make,
}

/// What a skeleton is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    /// Kills a hero who ends a turn next to it.
    Wooden,
    /// Is only in the way.
    Iron,
}
