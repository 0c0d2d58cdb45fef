use std::io::Read;

use aseprite_loader::binary::{
    chunks::{cel::CelContent, tileset::TilesetChunk},
    header::Header,
};
use flate2::bufread::ZlibDecoder;
use glam::{IVec2, ivec2};

use super::{
    chunks::Palette,
    picture::{Area, Picture},
};
use crate::problem::{Budget, Problem};

const PIXELS_AT_ONCE: Budget = Budget::new(1 << 26, "pixels in one frame, cel or tileset");
const PIXELS_IN_ALL: Budget = Budget::new(1 << 30, "pixels in all the layers of all the frames");

/// Turns stored pixels, in any colour mode, into pictures.
pub(super) struct Decoder {
    pub(super) palette: Palette,
    bytes_per_pixel: usize,
    transparent_index: u8,
    budget: Budget,
}

pub(super) struct Tileset {
    pub(super) tile_size: IVec2,
    /// As they are stored, with one tile below another. A later frame may change the palette.
    pixels: Vec<u8>,
}

impl Decoder {
    pub(super) fn new(header: &Header) -> Result<Self, Problem> {
        let bytes_per_pixel = header.color_depth.pixel_size().ok_or_else(|| {
            let what = format!("a depth of {} bits", header.color_depth.bpp());
            Problem::unsupported(what, "use RGB, greyscale or indexed colour")
        })?;
        let transparent_index = header.transparent_index;
        Ok(Self { palette: [[0; 4]; _], bytes_per_pixel, transparent_index, budget: PIXELS_IN_ALL })
    }

    pub(super) fn blank(&mut self, area: Area) -> Result<Picture, Problem> {
        let count = self.reserve(area.size().x as u64 * area.size().y as u64)?;
        Ok(Picture { area, pixels: vec![[0; 4]; count] })
    }

    pub(super) fn tileset(&mut self, chunk: &TilesetChunk) -> Result<Tileset, Problem> {
        let tiles = chunk.tiles.as_ref().ok_or_else(|| {
            let instead = "link to the file that has its pixels, or keep it in the sprite";
            Problem::unsupported("a tileset with no pixels of its own", instead)
        })?;
        let per_tile = u64::from(chunk.width) * u64::from(chunk.height);
        let count = self.reserve(per_tile * u64::from(chunk.number_of_tiles))?;
        let pixels = exactly(count * self.bytes_per_pixel, ZlibDecoder::new(tiles.data))?;
        Ok(Tileset { tile_size: ivec2(chunk.width.into(), chunk.height.into()), pixels })
    }

    /// The part, `area`, of a cel whose top left corner is at `corner`.
    pub(super) fn cel(
        &mut self,
        content: &CelContent,
        corner: IVec2,
        area: Area,
        tileset: Option<&Tileset>,
        background: bool,
    ) -> Result<Picture, Problem> {
        let mut picture = self.blank(area)?;
        let depth = self.bytes_per_pixel;
        match (content, tileset) {
            (CelContent::Image(image), _) => {
                let length =
                    self.reserve(u64::from(image.width) * u64::from(image.height))? * depth;
                let stored = match image.compressed {
                    true => exactly(length, ZlibDecoder::new(image.data))?,
                    false => exactly(length, image.data)?,
                };
                let size = ivec2(image.width.into(), image.height.into());
                let rows = Area { min: corner, max: corner + size }.rows(area);
                let stored =
                    rows.flat_map(|row| stored[row.start * depth..row.end * depth].chunks(depth));
                for (pixel, stored) in picture.pixels.iter_mut().zip(stored) {
                    *pixel = self.color(stored, background);
                }
            }
            (content, Some(tileset)) => {
                let (source, width) = (self.tiles(content, tileset.tile_size)?, area.size().x);
                for (index, pixel) in (0..).zip(&mut picture.pixels) {
                    let at = area.min - corner + ivec2(index % width, index / width);
                    let stored =
                        source(at).and_then(|index| tileset.pixels.chunks(depth).nth(index));
                    *pixel = stored.map_or([0; 4], |stored| self.color(stored, background));
                }
            }
            _ => {}
        }
        Ok(picture)
    }

    /// For each place in a tilemap cel, the index among the tileset's pixels of the one that shows.
    fn tiles(
        &mut self,
        content: &CelContent,
        size: IVec2,
    ) -> Result<impl Fn(IVec2) -> Option<usize> + use<>, Problem> {
        let &CelContent::CompressedTilemap {
            width,
            height,
            bits_per_tile: 32,
            bitmask_tile_id: id,
            // The library reads these two in the wrong order.
            bitmask_x_flip: flip_y,
            bitmask_y_flip: flip_x,
            bitmask_diagonal_flip: flip_diagonal,
            data,
        } = content
        else {
            return Err(Problem::damaged("a tilemap does not have 32 bits for each tile"));
        };
        let count = self.reserve(u64::from(width) * u64::from(height))?;
        let cells = exactly(count * 4, ZlibDecoder::new(data))?;
        Ok(move |at: IVec2| {
            let (cell, mut within) = (at / size, at % size);
            let index = (cell.y * i32::from(width) + cell.x) as usize;
            let cell = u32::from_le_bytes(*cells.as_chunks().0.get(index)?);
            let mirrored = glam::bvec2(cell & flip_x != 0, cell & flip_y != 0);
            within = IVec2::select(mirrored, size - 1 - within, within);
            if cell & flip_diagonal != 0 {
                within = Some(ivec2(within.y, within.x)).filter(|it| it.cmplt(size).all())?;
            }
            let row = u64::from(cell & id) * size.y as u64 + within.y as u64;
            usize::try_from(row.checked_mul(size.x as u64)? + within.x as u64).ok()
        })
    }

    fn color(&self, stored: &[u8], background: bool) -> [u8; 4] {
        match *stored {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if background || index != self.transparent_index => {
                self.palette[usize::from(index)]
            }
            _ => [0; 4],
        }
    }

    fn reserve(&mut self, pixels: u64) -> Result<usize, Problem> {
        PIXELS_AT_ONCE.check(pixels)?;
        self.budget.spend(pixels).map(|()| pixels as usize)
    }
}

/// Reads this many bytes. Memory grows with what is really there, not with what was promised.
fn exactly(length: usize, source: impl Read) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    // Asking for one more makes a zlib stream reach its checksum.
    match source.take(length as u64 + 1).read_to_end(&mut bytes) {
        Ok(found) if found >= length => {
            bytes.truncate(length);
            Ok(bytes)
        }
        _ => Err(Problem::damaged("some of its pixels are missing or damaged")),
    }
}
