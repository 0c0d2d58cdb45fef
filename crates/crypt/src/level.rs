//! Reads a Tiled map as a room.

use std::{collections::BTreeMap, fmt::Display, sync::Arc};

use greenroom::{
    media::{Layer, MapObject, Orientation},
    prelude::*,
};

use crate::rules::{Board, Direction, Ground, Hero, Make, Room, Skeleton, Spikes};

/// The side of a tile, in pixels.
pub(crate) const TILE: f32 = 16.0;
/// The most tiles along a side of a room.
const MAX_SIDE: u32 = 32;

/// The engine makes the [`Level`] when the map loads, and again whenever the map is edited.
pub type LevelFile = Handle<Derived<Level>>;

/// A room, with what the screen shows of it.
pub struct Level {
    /// What the rules see.
    pub room: Room,
    /// What is drawn.
    pub map: Arc<TileMap>,
    /// A line of advice.
    pub hint: String,
    /// The fewest moves that win it, if the map says.
    pub best: Option<u32>,
}

impl FromAsset for Level {
    type Source = TileMap;

    fn from_asset(name: Name, map: &Arc<TileMap>) -> Result<Self> {
        Ok(Self {
            room: Reader { name, map }.room()?,
            map: map.clone(),
            hint: map.properties.text("hint").unwrap_or_default().into(),
            best: map.properties.int("best").and_then(|best| best.try_into().ok()),
        })
    }
}

struct Reader<'a> {
    name: Name,
    map: &'a TileMap,
}

impl Reader<'_> {
    fn room(&self) -> Result<Room> {
        let (mut tiles, mut skeletons, mut start) = (self.tiles()?, Vec::new(), None);
        for object in self.map.objects() {
            let at = self.map.grid().cell_at(object.area().center());
            let has_skeleton = skeletons.iter().any(|other: &Skeleton| other.at == at);
            match (object.class.as_str(), tiles.get_mut(&at.to_array())) {
                ("hero", _) if start.is_none() => start = Some(self.hero(object, at)?),
                ("door", Some(ground)) => *ground = Ground::Door,
                ("spikes", Some(ground @ Ground::Floor)) => {
                    *ground = Ground::Spikes(self.spikes(object, at)?);
                }
                (class @ ("wooden" | "iron"), Some(Ground::Floor)) if !has_skeleton => {
                    let make = if class == "iron" { Make::Iron } else { Make::Wooden };
                    skeletons.push(Skeleton { at, make });
                }
                ("hero", _) => self.refuse_at(at, "a second hero", "delete one of them")?,
                (class @ ("door" | "spikes" | "wooden" | "iron"), _) => self.refuse_at(
                    at,
                    format!("a misplaced `{class}`"),
                    "a door needs a tile, and the others a plain floor of their own",
                )?,
                (class, _) => self.refuse_at(
                    at,
                    format!("an unknown object `{class}`"),
                    "set its class to hero, door, spikes, wooden or iron",
                )?,
            }
        }

        let Some(start) = start else { return self.refuse("no hero", FROM_THE_TILESET) };
        let room = Room { tiles, start, skeletons };
        if !room.cells().any(|at| room.ground(at) == Ground::Door) {
            self.refuse("no door", FROM_THE_TILESET)
        } else if !Board::new(&room).fits(&room) {
            self.refuse_at(start.at, "a hero with no room", "the sword needs the tile in front")
        } else {
            Ok(room)
        }
    }

    fn tiles(&self) -> Result<BTreeMap<[i32; 2], Ground>> {
        let grid = self.map.grid();
        let is_square = matches!(grid.orientation, Orientation::Orthogonal { .. })
            && grid.cell_size.as_vec2() == Vec2::splat(TILE);
        if !is_square || grid.endless || grid.size.max_element() > MAX_SIDE {
            let help = format!("use up to {MAX_SIDE}×{MAX_SIDE} square tiles of {TILE} pixels");
            return self.refuse("the wrong size or shape", &help);
        }
        let Some(cells) = self.map.layer("ground").and_then(Layer::cells) else {
            return self.refuse("no tile layer `ground`", "give that name to its floor and walls");
        };
        let read = |(at, cell): (IVec2, _)| {
            let ground = match self.map.tile(cell).map_or("", |tile| tile.class()) {
                "floor" => Ground::Floor,
                "wall" => Ground::Wall,
                "pit" => Ground::Pit,
                "cracked" => Ground::Cracked,
                class => self.refuse_at(
                    at,
                    format!("an unknown ground `{class}`"),
                    "paint floor, wall, pit and cracked tiles, and insert the others as objects",
                )?,
            };
            Ok((at.to_array(), ground))
        };
        cells.iter().map(read).collect()
    }

    fn hero(&self, object: &MapObject, at: IVec2) -> Result<Hero> {
        let facing = object.properties.text("facing");
        match Direction::ALL.into_iter().find(|direction| Some(direction.name()) == facing) {
            Some(facing) => Ok(Hero { at, facing }),
            None => self.refuse_at(at, "a hero with no `facing`", "use up, right, down or left"),
        }
    }

    fn spikes(&self, object: &MapObject, at: IVec2) -> Result<Spikes> {
        match ["first", "last"].map(|count| object.properties.int(count)) {
            [Some(first @ 1..), Some(last @ 2..=4)] if first <= last => {
                Ok(Spikes { first: first as u32, last: last as u32 })
            }
            _ => self.refuse_at(
                at,
                "spikes that cannot count",
                "set `last` to 2, 3 or 4, and `first` to a whole number from 1 to `last`",
            ),
        }
    }

    fn refuse_at<T>(&self, at: IVec2, what: impl Display, help: &str) -> Result<T> {
        self.refuse(format!("{what} at column {}, row {}", at.x, at.y), help)
    }

    fn refuse<T>(&self, what: impl Display, help: &str) -> Result<T> {
        bail!(code = "crypt::room", help = help, "`{}` has {what}", self.name)
    }
}

const FROM_THE_TILESET: &str = "insert one from the tileset, on an object layer";
