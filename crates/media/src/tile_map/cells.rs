use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use glam::{IVec2, ivec2};

/// Which tile is placed somewhere, and which way round, packed as Tiled packs it.
/// [`TileMap::tile`](crate::TileMap::tile) looks it up. Zero is an empty cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// The highest number that a tile can have.
    pub const MAX_NUMBER: u32 = (1 << 28) - 1;

    /// The tile's number among all the tilesets of its map, from 1.
    pub fn number(self) -> u32 {
        self.0 & Self::MAX_NUMBER
    }

    /// The cell with another tile, the same way round.
    pub fn with_number(self, number: u32) -> Self {
        Self(self.0 & !Self::MAX_NUMBER | number & Self::MAX_NUMBER)
    }

    /// The cell mirrored left for right, top for bottom, or both.
    pub fn flipped(self, x: bool, y: bool) -> Self {
        Self(self.0 ^ u32::from(x) << 31 ^ u32::from(y) << 30)
    }

    /// Whether the tile is mirrored left for right.
    pub fn flip_x(self) -> bool {
        self.0 & 1 << 31 != 0
    }

    /// Whether the tile is mirrored top for bottom.
    pub fn flip_y(self) -> bool {
        self.0 & 1 << 30 != 0
    }

    /// Whether the tile's x and y are swapped before it is mirrored.
    /// On a hexagonal map it is turned by 60° instead.
    pub fn flip_diagonal(self) -> bool {
        self.0 & 1 << 29 != 0
    }

    /// Whether the tile is turned by a further 120°, on a hexagonal map.
    pub fn turn_120(self) -> bool {
        self.0 & 1 << 28 != 0
    }
}

const SIDE: i32 = Cells::BLOCK_SIDE as i32;

/// A square of cells, row by row.
pub(super) type Block = [Cell; (SIDE * SIDE) as usize];

/// The cells of a tile layer. Empty regions take no memory, and clones share what they have in
/// common.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells {
    /// By row, then column. None is empty.
    blocks: Arc<BTreeMap<(i32, i32), Arc<Block>>>,
}

impl Cells {
    /// Cells are stored in squares with this many to a side.
    pub const BLOCK_SIDE: u32 = 16;
    /// How far from (0, 0) a cell may be, along each axis.
    pub const REACH: i32 = 1 << 20;

    /// The cell at a column and row, unless it is empty.
    pub fn get(&self, at: impl Into<IVec2>) -> Option<Cell> {
        let (block, index) = locate(at.into());
        Some(self.blocks.get(&block)?[index]).filter(|cell| cell.number() != 0)
    }

    /// Sets the cell at a column and row.
    ///
    /// # Panics
    ///
    /// If it is beyond [`REACH`](Self::REACH).
    pub fn set(&mut self, at: impl Into<IVec2>, cell: Cell) {
        self.set_row(at, &[cell]);
    }

    /// Sets the cells that run to the right from `start`.
    ///
    /// # Panics
    ///
    /// If they go beyond [`REACH`](Self::REACH).
    pub fn set_row(&mut self, start: impl Into<IVec2>, mut row: &[Cell]) {
        let mut at = start.into();
        let end = i64::from(at.x) + row.len() as i64;
        assert!(at.min_element() >= -Self::REACH && end.max(at.y.into()) <= Self::REACH.into());
        let blocks = Arc::make_mut(&mut self.blocks);
        let is_empty = |cells: &[Cell]| cells.iter().all(|cell| cell.number() == 0);
        while !row.is_empty() {
            let (key, index) = locate(at);
            let (part, rest) = row.split_at(row.len().min((SIDE - at.x.rem_euclid(SIDE)) as usize));
            if !is_empty(part) || blocks.contains_key(&key) {
                let block = blocks.entry(key).or_insert_with(|| Arc::new([Cell(0); _]));
                Arc::make_mut(block)[index..][..part.len()].copy_from_slice(part);
                if is_empty(part) && is_empty(&**block) {
                    blocks.remove(&key);
                }
            }
            (at.x, row) = (at.x + part.len() as i32, rest);
        }
    }

    /// Every cell that is not empty, with its column and row, a block at a time.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Cell)> {
        self.blocks.iter().flat_map(|(&(y, x), block)| {
            let filled = (0..).zip(**block).filter(|(_, cell)| cell.number() != 0);
            filled.map(move |(i, cell)| (ivec2(x * SIDE + i % SIDE, y * SIDE + i / SIDE), cell))
        })
    }

    /// The different cells that occur.
    pub fn distinct(&self) -> BTreeSet<Cell> {
        // Maps repeat a few tiles, so remembering recent ones spares nearly every insertion.
        let mut recent = [0; 509];
        let mut found = BTreeSet::new();
        for &cell in self.blocks.values().flat_map(|block| block.iter()) {
            if std::mem::replace(&mut recent[cell.0 as usize % 509], cell.0) != cell.0
                && cell.number() != 0
            {
                found.insert(cell);
            }
        }
        found
    }

    /// The blocks that hold a tile, row by row. A block's first cell is its column and row times
    /// [`BLOCK_SIDE`](Self::BLOCK_SIDE).
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = IVec2> {
        self.blocks.keys().map(|&(y, x)| ivec2(x, y))
    }

    /// The [blocks](Self::blocks) in which the two differ, row by row. What they share as clones is
    /// not read.
    pub fn changed_blocks(&self, other: &Self) -> Vec<IVec2> {
        if Arc::ptr_eq(&self.blocks, &other.blocks) {
            return Vec::new();
        }
        let mut changed = Vec::new();
        let mut theirs = other.blocks.iter().peekable();
        for (key, block) in self.blocks.iter() {
            while let Some((only_theirs, _)) = theirs.next_if(|(theirs, _)| *theirs < key) {
                changed.push(only_theirs);
            }
            let twin = theirs.next_if(|(theirs, _)| *theirs == key);
            if !twin.is_some_and(|(_, twin)| Arc::ptr_eq(block, twin) || block == twin) {
                changed.push(key);
            }
        }
        let changed = changed.into_iter().chain(theirs.map(|(key, _)| key));
        changed.map(|&(y, x)| ivec2(x, y)).collect()
    }

    /// Whether a cell can be stored there.
    pub(super) fn reaches(at: IVec2) -> bool {
        at.min_element() >= -Self::REACH && at.max_element() < Self::REACH
    }

    /// Each block's first cell, and all its cells.
    pub(super) fn block_contents(&self) -> impl Iterator<Item = (IVec2, &Block)> {
        self.blocks.iter().map(|(&(y, x), block)| (ivec2(x, y) * SIDE, &**block))
    }

    /// Whether the block of this cell holds a tile.
    pub(super) fn has_block_at(&self, at: IVec2) -> bool {
        self.blocks.contains_key(&locate(at).0)
    }

    /// The first and last cell of each block.
    pub(super) fn block_corners(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        self.blocks().map(|block| (block * SIDE, block * SIDE + (SIDE - 1)))
    }

    pub(super) fn bytes(&self) -> usize {
        self.blocks.len() * size_of::<Block>()
    }
}

fn locate(IVec2 { x, y }: IVec2) -> ((i32, i32), usize) {
    let index = y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE);
    ((y.div_euclid(SIDE), x.div_euclid(SIDE)), index as usize)
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells({} blocks)", self.blocks.len())
    }
}
