//! A picture that a game changes.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, uvec2};
use greenroom_media::{Color, Filter, Image, ImageError, SpriteInstance};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_bytes::{ByteBuf, Bytes};

use crate::{Canvas, Sprite, canvas::Sheet};

/// The side of a block, in pixels.
const BLOCK: u32 = 128;

/// A picture that changes: a map that is uncovered, ground that is dug, paint on a wall.
///
/// It is state, so it is saved and rewound. It is kept in blocks of 128×128 pixels. A change sends
/// only its own blocks to the device, and a block that was never changed takes no room.
///
/// ```
/// # use greenroom_canvas::Pixmap;
/// # use greenroom_media::Color;
/// let mut fog = Pixmap::new([1024, 1024], Color::BLACK)?;
/// fog.fill([100, 100], [32, 32], Color::TRANSPARENT);
/// assert_eq!(fog.get([110, 110]), Some(Color::TRANSPARENT));
/// # Ok::<(), greenroom_media::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pixmap {
    size: UVec2,
    /// Row by row. One of a single pixel is all of that colour.
    blocks: Vec<Arc<Image>>,
}

impl Pixmap {
    /// A picture of one colour.
    pub fn new(size: impl Into<UVec2>, color: Color) -> Result<Self, ImageError> {
        let size = size.into();
        Image::checked_area(size)?;
        let blank = Arc::new(Image::solid(color));
        Ok(Self { size, blocks: vec![blank; grid(size).element_product() as usize] })
    }

    /// A copy of an image, to change.
    pub fn from_image(image: &Image) -> Result<Self, ImageError> {
        let mut pixmap = Self::new(image.size(), Color::TRANSPARENT)?;
        pixmap.paint([0, 0], image.size(), |at, blank| {
            let index = at.y as usize * image.size().x as usize + at.x as usize;
            image.pixels().get(index).copied().map_or(blank, Color::from_bytes)
        });
        Ok(pixmap)
    }

    /// Width and height, in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// A pixel's colour, if it is inside.
    pub fn get(&self, at: impl Into<IVec2>) -> Option<Color> {
        let at = UVec2::try_from(at.into()).ok().filter(|at| at.cmplt(self.size).all())?;
        let block = &self.blocks[(at.y / BLOCK * grid(self.size).x + at.x / BLOCK) as usize];
        Some(Color::from_bytes(block.pixels()[index_in(block, at % BLOCK)]))
    }

    /// Sets a pixel, if it is inside.
    pub fn set(&mut self, at: impl Into<IVec2>, color: Color) {
        self.fill(at, UVec2::ONE, color);
    }

    /// Sets the pixels of an area.
    pub fn fill(&mut self, corner: impl Into<IVec2>, size: impl Into<UVec2>, color: Color) {
        self.paint(corner, size, |_, _| color);
    }

    /// Sets each pixel of an area from its place in the picture and its old colour. What lies outside
    /// the picture is skipped.
    pub fn paint(
        &mut self,
        corner: impl Into<IVec2>,
        size: impl Into<UVec2>,
        mut color: impl FnMut(IVec2, Color) -> Color,
    ) {
        let corner = corner.into();
        let [start, end] = [corner, corner.saturating_add_unsigned(size.into())]
            .map(|at| at.max(IVec2::ZERO).as_uvec2().min(self.size));
        for cell in places(start / BLOCK, grid(end)) {
            let (origin, extent) = (cell * BLOCK, extent(self.size, cell));
            let block = &mut self.blocks[(cell.y * grid(self.size).x + cell.x) as usize];
            for at in places(start.max(origin), end.min(origin + BLOCK)) {
                let old = block.pixels()[index_in(block, at - origin)];
                let new = color(at.as_ivec2(), Color::from_bytes(old)).to_bytes();
                if new == old {
                    continue;
                }
                if block.size() != extent {
                    let whole = Image::from_fn(extent, |_| Color::from_bytes(old));
                    *block = whole.expect("a block has a size").into();
                }
                let index = index_in(block, at - origin);
                Arc::make_mut(block).pixels_mut()[index] = new;
            }
        }
    }
}

/// How many blocks cover a size.
fn grid(size: UVec2) -> UVec2 {
    size.map(|side| side.div_ceil(BLOCK))
}

fn extent(size: UVec2, cell: UVec2) -> UVec2 {
    (size - cell * BLOCK).min(UVec2::splat(BLOCK))
}

fn places(start: UVec2, end: UVec2) -> impl Iterator<Item = UVec2> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| uvec2(x, y)))
}

fn index_in(block: &Image, at: UVec2) -> usize {
    if block.size() == UVec2::ONE { 0 } else { (at.y * block.size().x + at.x) as usize }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pixmap")]
struct Saved<B> {
    size: UVec2,
    blocks: B,
}

struct Blocks<'a>(&'a [Arc<Image>]);

impl Serialize for Blocks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|block| Bytes::new(block.pixels().as_flattened())))
    }
}

impl Serialize for Pixmap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { size: self.size, blocks: Blocks(&self.blocks) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pixmap {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { size, blocks } = Saved::<Vec<ByteBuf>>::deserialize(deserializer)?;
        Image::checked_area(size).map_err(D::Error::custom)?;
        if blocks.len() != grid(size).element_product() as usize {
            return Err(D::Error::invalid_length(blocks.len(), &"blocks that cover the pixmap"));
        }
        let mut pixmap = Self { size, blocks: Vec::new() };
        for (bytes, cell) in blocks.into_iter().zip(places(UVec2::ZERO, grid(size))) {
            let extent = if bytes.len() == 4 { UVec2::ONE } else { extent(size, cell) };
            let block = Image::new(extent, bytes.into_vec()).map_err(D::Error::custom)?;
            // Blank neighbours share an image, and so a draw call.
            let twin = pixmap.blocks.last().filter(|last| extent == UVec2::ONE && ***last == block);
            pixmap.blocks.push(twin.cloned().unwrap_or_else(|| block.into()));
        }
        Ok(pixmap)
    }
}

impl Canvas<'_> {
    /// Draws a pixmap as a sprite.
    ///
    /// With the linear filter, a shader or a [source](Sprite::source), its blocks are first joined in
    /// a render target, which needs the host's `effects` feature.
    pub fn pixmap(&mut self, pixmap: &Pixmap, sprite: impl Into<Sprite>) {
        let sprite = sprite.into();
        if self.filter == Filter::Nearest && self.brush.shading.is_none() && sprite.source.is_none()
        {
            return self.blocks(pixmap, sprite);
        }
        let image = self.scratch_target("a pixmap", pixmap.size);
        let outer = self.begin_pass(Sheet::new(pixmap.size, 1.0));
        self.blocks(pixmap, Sprite::at(Vec2::ZERO));
        if self.end_pass(outer, &image) {
            self.sprite(&image, sprite);
        }
    }

    fn blocks(&mut self, pixmap: &Pixmap, sprite: Sprite) {
        let (whole, size) = (sprite.instance(pixmap.size), pixmap.size.as_vec2());
        let (right, below) = (whole.across / size.x, whole.down / size.y);
        for (block, cell) in pixmap.blocks.iter().zip(places(UVec2::ZERO, grid(pixmap.size))) {
            let (corner, extent) = ((cell * BLOCK).as_vec2(), extent(pixmap.size, cell).as_vec2());
            self.open_run(block);
            self.list.sprites.push(SpriteInstance {
                origin: whole.origin + right * corner.x + below * corner.y,
                across: right * extent.x,
                down: below * extent.y,
                source: [0, 0, block.size().x as u16, block.size().y as u16],
                tint: whole.tint,
            });
        }
    }
}
