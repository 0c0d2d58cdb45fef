use std::{collections::BTreeMap, f32::consts::FRAC_PI_3};

use glam::{Affine2, Mat2, Vec2, vec2};

use crate::{
    Cell, Grid, MapObject, Orientation, Properties, SpriteInstance, TileData, TileImage, Tileset,
};

/// A tile as it is placed on a map.
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    /// The tileset that it belongs to.
    pub tileset: &'a Tileset,
    /// The tile's id there, as Tiled shows it.
    pub id: u32,
    /// The cell that placed it, which says which way round it is.
    pub cell: Cell,
    /// The tile's picture, when it is not animated.
    pub image: TileImage<'a>,
}

impl<'a> Tile<'a> {
    /// Looks a cell up in tilesets that are in the order of their first numbers.
    pub fn find(tilesets: &'a [Tileset], cell: Cell) -> Option<Self> {
        let after = tilesets.partition_point(|tileset| tileset.first_number <= cell.number());
        let tileset = tilesets[..after].last()?;
        let id = cell.number().checked_sub(tileset.first_number)?;
        Some(Self { tileset, id, cell, image: tileset.image(id)? })
    }

    /// The tile's custom class.
    pub fn class(self) -> &'a str {
        self.data().map_or("", |data| &data.class)
    }

    /// The tile's custom properties.
    pub fn properties(self) -> &'a Properties {
        static NONE: Properties = Properties(BTreeMap::new());
        self.data().map_or(&NONE, |data| &data.properties)
    }

    /// The tile's collision shapes, measured from its top left corner before any flip.
    pub fn shapes(self) -> &'a [MapObject] {
        self.data().map_or(&[], |data| &data.shapes)
    }

    /// What it shows this long after its animation began.
    pub fn image_at(self, seconds: f64) -> TileImage<'a> {
        let frames = self.data().map_or(&[][..], |data| &data.animation.frames);
        // Whole milliseconds, as Tiled counts, so that frames change on time however long it runs.
        let millis = |seconds: f64| (seconds * 1000.0).round() as i64;
        let lengths = frames.iter().map(|frame| millis(frame.seconds.into()));
        let period = lengths.clone().fold(1, i64::saturating_add) - 1;
        let mut left = millis(seconds).checked_rem_euclid(period).unwrap_or(-1);
        let current = frames.iter().zip(lengths).find(|&(_, length)| {
            left = left.saturating_sub(length);
            left < 0
        });
        current.and_then(|(frame, _)| self.tileset.image(frame.index)).unwrap_or(self.image)
    }

    /// From its image's pixels, which its shapes are in, to those of a cell with its corner at 0.
    pub fn to_cell(self, grid: &Grid) -> Affine2 {
        let (SpriteInstance { origin, across, down, .. }, size) =
            (self.on_cell(grid), self.image.size());
        Affine2::from_cols(across / size.x, down / size.y, origin)
    }

    pub(super) fn is_animated(self) -> bool {
        self.data().is_some_and(|data| !data.animation.frames.is_empty())
    }

    /// The tile on a cell whose top left corner is at (0, 0). It stands on the cell's bottom left.
    pub(super) fn on_cell(self, grid: &Grid) -> SpriteInstance {
        let size = if self.tileset.fit_cell { grid.cell_size.as_vec2() } else { self.image.size() };
        let corner = vec2(0.0, grid.lattice().cell.y - size.y);
        self.sprite(grid, size, Affine2::from_translation(corner))
    }

    /// The tile stretched over a box from (0, 0) to `size`, which `place` then moves.
    pub(super) fn sprite(self, grid: &Grid, size: Vec2, place: Affine2) -> SpriteInstance {
        let Self { tileset, cell, image, .. } = self;
        let mut scale = size / image.size();
        if tileset.keep_aspect {
            scale = Vec2::splat(scale.min_element());
        }
        let mut center = size / 2.0 + tileset.offset * scale;

        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let mut turn = Mat2::from_diagonal(vec2(sign(cell.flip_x()), sign(cell.flip_y())));
        if let Orientation::Hexagonal { .. } = grid.orientation {
            let sixths = u8::from(cell.flip_diagonal()) + 2 * u8::from(cell.turn_120());
            turn = match sixths {
                3 => -turn,
                _ => Mat2::from_angle(f32::from(sixths) * FRAC_PI_3) * turn,
            };
        } else if cell.flip_diagonal() {
            turn *= Mat2::from_cols(Vec2::Y, Vec2::X);
            // With its sides swapped, it still stands on the bottom left corner.
            center += (size.y - size.x) / 2.0;
        }

        let drawn = if tileset.keep_aspect { image.size() * scale } else { size };
        let (across, down) = (turn.x_axis * drawn.x, turn.y_axis * drawn.y);
        SpriteInstance {
            origin: place.transform_point2(center - (across + down) / 2.0),
            across: place.transform_vector2(across),
            down: place.transform_vector2(down),
            source: image.source,
            tint: [255; 4],
        }
    }

    fn data(self) -> Option<&'a TileData> {
        self.tileset.tiles.get(&self.id)
    }
}
