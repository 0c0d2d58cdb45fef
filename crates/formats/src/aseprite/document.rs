use std::collections::{BTreeMap, BTreeSet};

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunks::{
        cel::{CelChunk, CelContent, parse_cel_chunk},
        external_files::parse_external_files_chunk,
        layer::{LayerChunk, LayerType, parse_layer_chunk},
        old_palette::parse_old_palette_chunk,
        slice::{SliceChunk, parse_slice_chunk},
        tags::{Tag, parse_tags_chunk},
        tileset::{TilesetExternalFile, parse_tileset_chunk},
    },
    header::Header,
};

use super::{
    choice::Choice,
    chunks::{self, take},
    external::LINKS,
    pixels::{Decoder, Tileset},
    user_data::{Attached, Owner},
};
use crate::problem::{Budget, Problem};

const GROUP_DEPTH: Budget = Budget::new(64, "groups inside one another");

// The library's names for these flags have the wrong values.
const LAYER_IS_VISIBLE: u16 = 1;
const LAYER_IS_BACKGROUND: u16 = 8;
const LAYER_IS_REFERENCE: u16 = 64;

const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_MERGED_FIRST: u32 = 2;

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
    pub(super) attached: Attached<'a>,
    /// The names of other files and of extensions, by id.
    pub(super) externals: BTreeMap<u32, &'a str>,
    /// The tilesets that are still to be read from other files, by id.
    pub(super) links: Vec<(u32, TilesetExternalFile)>,
    link_budget: Budget,
    choice: Choice,
    /// The groups that the next layer may be in, from the outermost.
    open_groups: Vec<usize>,
    has_new_palette: bool,
}

pub(super) struct Layer {
    pub(super) name: String,
    /// The group that it is in.
    pub(super) parent: Option<usize>,
    /// Whether it is drawn.
    pub(super) shown: bool,
    pub(super) background: bool,
    pub(super) mode: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
    /// The groups around it that are merged before they are blended, from the outermost.
    pub(super) groups: Vec<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn new(header: Header, choice: Choice) -> Result<Self, Problem> {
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
            attached: Attached::new(),
            externals: BTreeMap::new(),
            links: Vec::new(),
            link_budget: LINKS,
            choice,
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
                    let layer = cel.layer_index;
                    self.attached.next = Owner::Cel { layer, frame: self.cels.len() };
                    if let CelContent::LinkedCel { frame_position } = cel.content {
                        self.attached.share(Owner::Cel { layer, frame: frame_position.into() });
                    }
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
        self.attached.next = match kind {
            chunks::LAYER => Owner::Layer(self.layers.len()),
            chunks::TAGS => Owner::Tag(self.tags.len()),
            chunks::SLICE => Owner::Slice(self.slices.len()),
            chunks::TILESET => Owner::Tiles,
            chunks::PALETTE if self.cels.is_empty() => Owner::Sprite,
            _ => self.attached.next,
        };
        match kind {
            chunks::LAYER => self.add_layer(&take(body, "a layer", parse_layer_chunk)?)?,
            chunks::TAGS => self.tags.extend(take(body, "a tag", parse_tags_chunk)?.tags),
            chunks::SLICE => self.slices.push(take(body, "a slice", parse_slice_chunk)?),
            chunks::TILESET => {
                let chunk = take(body, "a tileset", parse_tileset_chunk)?;
                if let (Some(link), None) = (chunk.external_file, &chunk.tiles) {
                    self.link_budget.spend(1)?;
                    self.links.push((chunk.id, link));
                } else {
                    self.tilesets.insert(chunk.id, self.decoder.tileset(&chunk)?);
                }
            }
            // Few sprites need this list, so its damage is reported by what does.
            chunks::EXTERNAL_FILES => {
                let files = parse_external_files_chunk(body).into_iter().flat_map(|it| it.1.files);
                self.externals.extend(files.map(|file| (file.entry_id, file.file_name)));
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
            chunks::USER_DATA => self.attached.add(body),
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
        let layer = Layer {
            name: chunk.name.to_owned(),
            parent: self.open_groups.last().copied(),
            shown: false,
            background: has(LAYER_IS_BACKGROUND),
            mode: chunk.blend_mode,
            opacity: if self.header.flags & LAYERS_HAVE_OPACITY != 0 { chunk.opacity } else { 255 },
            tileset: chunk.tileset_index,
            groups: if merged { self.open_groups.clone() } else { Vec::new() },
        };
        let shown = !has(LAYER_IS_REFERENCE)
            && self.choice.shows(&layer, has(LAYER_IS_VISIBLE), &self.layers);
        self.layers.push(Layer { shown, ..layer });
        if chunk.layer_type == LayerType::Group {
            self.open_groups.push(self.layers.len() - 1);
        }
        GROUP_DEPTH.check(self.open_groups.len() as u64)
    }
}
