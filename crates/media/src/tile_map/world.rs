use std::{cmp::Ordering, collections::BTreeMap, sync::Arc};

use glam::Vec2;

use crate::{MapObject, Name, Rect, TileMap};

/// Maps that lie beside one another: an LDtk project, or a Tiled `.world`.
///
/// ```
/// # use greenroom_media::{Side, TileWorld};
/// # fn example(world: &TileWorld) -> Option<()> {
/// let hall = world.level("Hall")?;
/// let start = hall.area.min + hall.map.object("Player")?.center();
///
/// for (side, level) in world.neighbours(hall) {
///     println!("{} is to the {side:?}", level.name);
/// }
/// # None }
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileWorld {
    /// Every level, in the order of the file. Those of one [world](WorldLevel::world) are together.
    pub levels: Vec<WorldLevel>,
    /// The values of each of an LDtk project's enums.
    pub enums: BTreeMap<String, Vec<String>>,
    /// The tags that an LDtk project gives to each class of object.
    pub tags: BTreeMap<String, Vec<String>>,
}

/// A map, and its place in a [`TileWorld`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldLevel {
    /// Its identifier in LDtk, or the name of a Tiled map's file without folder or extension.
    pub name: String,
    /// What no other level has: its `iid` in LDtk, or a Tiled map's path from the world's folder.
    pub id: String,
    /// Which world it is in, if an LDtk project has several. Otherwise it is empty.
    pub world: String,
    /// The file, from the asset root, that its map's file properties start from.
    pub path: Name,
    /// Where it lies, in the world's pixels. The map's pixel (0, 0) is at the top left corner.
    pub area: Rect,
    /// Which storey it is on. A higher one is above.
    pub depth: i32,
    /// Its tiles and objects, in pixels of its own.
    pub map: Arc<TileMap>,
    /// The [id](MapObject::id) of each of its LDtk entities, by `iid`.
    pub object_ids: BTreeMap<String, u32>,
}

/// Where a level's neighbour is. North is up the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along the top edge.
    North,
    /// At the top right corner only.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner only.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner only.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner only.
    NorthWest,
    /// Overlapping it, at the same depth.
    Overlapping,
    /// Overlapping it, one storey higher.
    Above,
    /// Overlapping it, one storey lower.
    Below,
}

impl TileWorld {
    /// A world of these levels.
    pub fn new(levels: Vec<WorldLevel>) -> Self {
        Self { levels, ..Self::default() }
    }

    /// The first level with this name or id. `Caves/Entrance` names one in the world `Caves`.
    pub fn level(&self, name: &str) -> Option<&WorldLevel> {
        let parts = name.split_once('/');
        self.levels.iter().find(|level| {
            level.name == name || level.id == name || parts == Some((&level.world, &level.name))
        })
    }

    /// The levels that touch or overlap this one, in order. Each call looks at every level.
    pub fn neighbours<'a>(
        &'a self,
        level: &'a WorldLevel,
    ) -> impl Iterator<Item = (Side, &'a WorldLevel)> {
        let others = self.levels.iter().filter(|it| it.world == level.world && it.id != level.id);
        others.filter_map(|other| Some((level.side_of(other)?, other)))
    }

    /// The level that one comes to by walking from `from` to a point in the world's pixels: that
    /// level itself if the point is in it, or else the first there of its world and its depth.
    pub fn level_at<'a>(&'a self, from: &'a WorldLevel, point: Vec2) -> Option<&'a WorldLevel> {
        let beside =
            self.levels.iter().filter(|it| it.depth == from.depth && it.world == from.world);
        [from].into_iter().chain(beside).find(|level| level.area.contains(point))
    }

    /// The object that a [property](crate::Properties::object) points to, with its level. LDtk's
    /// references may lead to any level. Tiled's stay in their map, whose ids other maps use too.
    pub fn object_with_id(&self, id: u32) -> Option<(&WorldLevel, &MapObject)> {
        self.levels.iter().find_map(|level| Some((level, level.map.object_with_id(id)?)))
    }

    /// About how much memory it takes, without images, or maps that are assets of their own.
    pub fn bytes(&self) -> usize {
        let own = self.levels.iter().filter(|level| Arc::strong_count(&level.map) == 1);
        size_of_val(&*self.levels) + own.map(|level| level.map.bytes()).sum::<usize>()
    }
}

impl WorldLevel {
    /// A level whose name is also its id and its path.
    pub fn new(name: &str, area: Rect, map: Arc<TileMap>) -> Self {
        Self {
            name: name.to_owned(),
            id: name.to_owned(),
            world: String::new(),
            path: Name::intern(name),
            area,
            depth: 0,
            map,
            object_ids: BTreeMap::new(),
        }
    }

    fn side_of(&self, other: &Self) -> Option<Side> {
        use Ordering::{Equal, Greater, Less};
        let (own, theirs) = (self.area, other.area);
        if own.min.cmpgt(theirs.max).any() || theirs.min.cmpgt(own.max).any() {
            return None;
        }
        let [x, y] =
            [0, 1].map(|i| (theirs.min[i] >= own.max[i]).cmp(&(theirs.max[i] <= own.min[i])));
        Some(match (x, y, other.depth.saturating_sub(self.depth)) {
            (Equal, Less, 0) => Side::North,
            (Greater, Less, 0) => Side::NorthEast,
            (Greater, Equal, 0) => Side::East,
            (Greater, Greater, 0) => Side::SouthEast,
            (Equal, Greater, 0) => Side::South,
            (Less, Greater, 0) => Side::SouthWest,
            (Less, Equal, 0) => Side::West,
            (Less, Less, 0) => Side::NorthWest,
            (Equal, Equal, 0) => Side::Overlapping,
            (Equal, Equal, 1) => Side::Above,
            (Equal, Equal, -1) => Side::Below,
            _ => return None,
        })
    }
}
