use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use glam::{IVec2, ivec2};

use super::{
    blend::multiply,
    document::{Document, Layer},
    picture::{Area, Picture},
    pixels::{Decoder, Tileset},
};
use crate::problem::Problem;

/// A cel that shows in the frame at hand.
struct Shown<'a> {
    cel: &'a CelChunk<'a>,
    content: &'a CelContent<'a>,
    layer: &'a Layer,
    tileset: Option<&'a Tileset>,
    area: Area,
}

impl Document<'_> {
    /// Merges the visible layers of the frame that was read last.
    pub(super) fn flatten(&mut self) -> Result<Picture, Problem> {
        let canvas = ivec2(self.header.width.into(), self.header.height.into());
        let mut shown = Vec::new();
        for cel in self.cels.last().into_iter().flat_map(|cels| cels.values()) {
            let layer = self.layers.get(usize::from(cel.layer_index));
            let layer = layer.ok_or_else(|| Problem::damaged("a cel is on no layer"))?;
            if !layer.shown {
                continue;
            }
            let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id));
            // What a linked cel shows is stored with an earlier frame.
            let stored = match cel.content {
                CelContent::LinkedCel { frame_position: frame } => {
                    self.cels.get(usize::from(frame)).and_then(|cels| cels.get(&cel.layer_index))
                }
                _ => Some(cel),
            };
            let stored = stored.ok_or_else(|| Problem::damaged("a cel is linked to nothing"))?;
            let content = &stored.content;
            let (corner, size) = (ivec2(cel.x.into(), cel.y.into()), size(content, tileset)?);
            let area =
                Area { min: corner.max(IVec2::ZERO), max: corner.saturating_add(size).min(canvas) };
            if !area.is_empty() {
                shown.push(Shown { cel, content, layer, tileset, area });
            }
        }
        merge(&shown, 0, &self.layers, &mut self.decoder)
    }
}

fn size(content: &CelContent, tileset: Option<&Tileset>) -> Result<IVec2, Problem> {
    match (content, tileset) {
        (CelContent::Image(image), _) => Ok(ivec2(image.width.into(), image.height.into())),
        (&CelContent::CompressedTilemap { width, height, .. }, Some(tileset)) => {
            Ok(ivec2(width.into(), height.into()).saturating_mul(tileset.tile_size))
        }
        (CelContent::Unknown { cel_type, .. }, _) => Err(Problem::unsupported(
            format!("a cel of type {cel_type}"),
            "export the sprite as a JSON sheet",
        )),
        _ => Err(Problem::damaged("a cel has lost its pixels or its tileset")),
    }
}

/// Merges cels that are in the order of their layers, and share their first `depth` groups.
fn merge(
    cels: &[Shown],
    depth: usize,
    layers: &[Layer],
    decoder: &mut Decoder,
) -> Result<Picture, Problem> {
    let area = cels.iter().map(|it| it.area).reduce(Area::union).unwrap_or_default();
    let mut merged = decoder.blank(area)?;

    let group = |shown: &Shown| shown.layer.groups.get(depth).copied();
    let mut parts: Vec<_> =
        cels.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).collect();
    // A z-index moves a cel by that many layers, and past the one that it lands on.
    parts.sort_by_key(|part| {
        let z = if group(&part[0]).is_some() { 0 } else { i32::from(part[0].cel.z_index) };
        (i32::from(part[0].cel.layer_index) + z, z)
    });
    for part in parts {
        if let Some(group) = group(&part[0]).map(|index| &layers[index]) {
            merged.draw(&merge(part, depth + 1, layers, decoder)?, group.mode, group.opacity);
        } else {
            let Shown { cel, content, layer, tileset, area } = part[0];
            let corner = ivec2(cel.x.into(), cel.y.into());
            let picture = decoder.cel(content, corner, area, tileset, layer.background)?;
            merged.draw(&picture, layer.mode, multiply(cel.opacity, layer.opacity));
        }
    }
    Ok(merged)
}
