use std::sync::Arc;

use crate::{Cell, Image, MapObject, MapTextStyle, Rect, SpriteInstance, Tile};

/// Tiles of one layer that can be drawn together, measured from the layer's offset.
#[derive(Clone, Debug)]
pub enum TileBatch {
    /// Tiles of one image that never change, which a renderer uploads once.
    Still(Arc<Image>, Arc<[SpriteInstance]>),
    /// Tiles whose source depends on the time. See [`Tile::image_at`].
    Animated(Vec<(Cell, SpriteInstance)>),
}

/// One step in drawing a layer. See [`TileMap::parts`](crate::TileMap::parts).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum LayerPart<'a> {
    /// Tiles, or tile objects.
    Tiles(&'a TileBatch),
    /// A text object, and how its words are set.
    Text(&'a MapObject, MapTextStyle),
}

/// Neighbouring tiles, which are skipped together when they are out of view.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    pub(super) area: Rect,
    pub(super) batches: Vec<TileBatch>,
    /// The index of a text object that is drawn after them.
    pub(super) text: Option<usize>,
}

/// A batch that is still being filled.
struct OpenBatch<'a> {
    /// `None` for animated tiles.
    image: Option<&'a Arc<Image>>,
    tiles: Vec<(Cell, SpriteInstance)>,
    areas: Vec<Rect>,
}

impl Chunk {
    /// Batches tiles that come from back to front. Each joins an earlier batch of its kind unless
    /// that would put it behind a tile that it overlaps, which is not checked if they are `apart`.
    pub(super) fn new<'a>(
        tiles: impl Iterator<Item = (Tile<'a>, SpriteInstance)>,
        apart: bool,
    ) -> Self {
        let (mut open, mut whole) = (Vec::<OpenBatch>::new(), Rect::EMPTY);
        for (tile, sprite) in tiles {
            let image = (!tile.is_animated()).then_some(tile.image.image);
            let area = area_of(&sprite);
            let in_the_way =
                |batch: &OpenBatch| batch.areas.iter().rev().any(|it| it.overlaps(area));
            let index = open
                .iter()
                .rposition(|batch| batch.image.map(Arc::as_ptr) == image.map(Arc::as_ptr))
                .filter(|index| apart || !open[index + 1..].iter().any(in_the_way))
                .unwrap_or_else(|| {
                    open.push(OpenBatch { image, tiles: Vec::new(), areas: Vec::new() });
                    open.len() - 1
                });
            open[index].tiles.push((tile.cell, sprite));
            open[index].areas.push(area);
            whole = whole.union(area);
        }
        let finish = |OpenBatch { image, tiles, .. }| match image {
            Some(image) => TileBatch::Still(image.clone(), tiles.iter().map(|it| it.1).collect()),
            None => TileBatch::Animated(tiles),
        };
        Self { area: whole, batches: open.into_iter().map(finish).collect(), text: None }
    }
}

pub(super) fn area_of(&SpriteInstance { origin, across, down, .. }: &SpriteInstance) -> Rect {
    Rect::around([origin, origin + across, origin + down, origin + across + down])
}
