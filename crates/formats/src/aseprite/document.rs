use std::collections::{BTreeMap, BTreeSet};

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunks::{
        cel::{CelChunk, parse_cel_chunk},
        layer::{LayerChunk, LayerType, parse_layer_chunk},
        old_palette::parse_old_palette_chunk,
        slice::{SliceChunk, parse_slice_chunk},
        tags::{Tag, parse_tags_chunk},
        tileset::parse_tileset_chunk,
    },
    header::Header,
};

use super::{
    chunks::{self, take},
    pixels::{Decoder, Tileset},
};
use crate::problem::{Budget, Problem};

const GROUP_DEPTH: Budget = Budget::new(64, "groups inside one another");

// The library's names for these flags have the wrong values.
const LAYER_IS_VISIBLE: u16 = 1;
const LAYER_IS_BACKGROUND: u16 = 8;
const LAYER_IS_REFERENCE: u16 = 64;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_MERGED_FIRST: u32 = 2;
const USER_DATA_HAS_TEXT_OR_PROPERTIES: u8 = 1 | 4;

/// A sprite, as far as it has been read.
pub(super) struct Document<'a> {
    pub(super) header: Header,
    pub(super) decoder: Decoder,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
    /// For each frame, by layer.
    pub(super) cels: Vec<BTreeMap<u16, CelChunk<'a>>>,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) slices: Vec<SliceChunk<'a>>,
    pub(super) warnings: BTreeSet<&'static str>,
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
    has_new_palette: bool,
}

pub(super) struct Layer {
    /// Whether it and all its groups are visible.
    pub(super) shown: bool,
    pub(super) background: bool,
    pub(super) mode: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
    /// The groups around it that are merged before they are blended, from the outermost.
    pub(super) groups: Vec<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn new(header: Header) -> Result<Self, Problem> {
        if header.frames == 0 {
            return Err(Problem::damaged("the sprite has no frames"));
        }
        let mut warnings = BTreeSet::new();
        let (width, height) = (header.pixel_width, header.pixel_height);
        if width != height && width.min(height) > 0 {
            warnings.insert("pixels that are not square are not supported, and are drawn square");
        }
        Ok(Self {
            header,
            decoder: Decoder::new(&header)?,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            cels: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            warnings,
            open_groups: Vec::new(),
            has_new_palette: false,
        })
    }

    /// Reads the next frame, and returns how many seconds it lasts.
    pub(super) fn read_frame(&mut self, input: &mut &'a [u8]) -> Result<f32, Problem> {
        let (millis, count, mut rest) = chunks::take_frame(input)?;
        let mut cels = BTreeMap::new();
        for _ in 0..count {
            match chunks::take_block(&mut rest)? {
                (chunks::CEL, mut body) => {
                    let cel = take(&mut body, "a cel", parse_cel_chunk)?;
                    cels.insert(cel.layer_index, cel);
                }
                (kind, body) => self.read_chunk(kind, body)?,
            }
        }
        self.cels.push(cels);
        #[expect(deprecated, reason = "the oldest files have no other duration")]
        let millis = if millis == 0 { self.header.speed } else { millis };
        Ok(f32::from(millis) / 1000.0)
    }

    fn read_chunk(&mut self, kind: u16, mut body: &'a [u8]) -> Result<(), Problem> {
        let body = &mut body;
        match kind {
            chunks::LAYER => self.add_layer(&take(body, "a layer", parse_layer_chunk)?)?,
            chunks::TAGS => self.tags.extend(take(body, "a tag", parse_tags_chunk)?.tags),
            chunks::SLICE => self.slices.push(take(body, "a slice", parse_slice_chunk)?),
            chunks::TILESET => {
                let chunk = take(body, "a tileset", parse_tileset_chunk)?;
                self.tilesets.insert(chunk.id, self.decoder.tileset(&chunk)?);
            }
            chunks::PALETTE => {
                self.has_new_palette = true;
                chunks::apply_palette(&mut self.decoder.palette, body)?;
            }
            chunks::OLD_PALETTE | chunks::OLDEST_PALETTE if !self.has_new_palette => {
                let chunk = take(body, "the palette", parse_old_palette_chunk)?;
                let six_bits = kind == chunks::OLDEST_PALETTE;
                chunks::apply_old_palette(&mut self.decoder.palette, &chunk, six_bits);
            }
            chunks::USER_DATA
                if body.first().is_some_and(|it| it & USER_DATA_HAS_TEXT_OR_PROPERTIES != 0) =>
            {
                self.warnings.insert("user data is not supported, and is left out");
            }
            _ => {}
        }
        Ok(())
    }

    fn add_layer(&mut self, chunk: &LayerChunk) -> Result<(), Problem> {
        if let BlendMode::Unknown(mode) = chunk.blend_mode {
            let what = format!("blend mode {mode}, on layer `{}`,", chunk.name);
            return Err(Problem::unsupported(what, "merge the layer down in Aseprite"));
        }
        self.open_groups.truncate(chunk.child_level.into());
        let has = |flag| chunk.flags.bits() & flag != 0;
        let merged = self.header.flags & GROUPS_ARE_MERGED_FIRST != 0;
        self.layers.push(Layer {
            shown: has(LAYER_IS_VISIBLE)
                && !has(LAYER_IS_REFERENCE)
                && self.open_groups.last().is_none_or(|&group| self.layers[group].shown),
            background: has(LAYER_IS_BACKGROUND),
            mode: chunk.blend_mode,
            opacity: if self.header.flags & LAYERS_HAVE_OPACITY != 0 { chunk.opacity } else { 255 },
            tileset: chunk.tileset_index,
            groups: if merged { self.open_groups.clone() } else { Vec::new() },
        });
        if chunk.layer_type == LayerType::Group {
            self.open_groups.push(self.layers.len() - 1);
        }
        GROUP_DEPTH.check(self.open_groups.len() as u64)
    }
}
