//! Aseprite's own files.
//!
//! `aseprite-loader` parses the chunks. Frames are put together here, because its renderer leaves out
//! tilemaps, groups and cel opacity, and panics on damaged cels.

mod blend;
mod chunks;
mod document;
mod flatten;
mod pack;
mod picture;
mod pixels;

use aseprite_loader::binary::{
    chunks::{slice, tags::AnimationDirection as Direction},
    header::parse_header,
};
use glam::{UVec2, ivec2, uvec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Atlas, Image, Rect, SliceKey};

use self::{document::Document, pack::Packer};
use crate::{
    problem::{Budget, Problem},
    tags::{CLIP_STEPS, Tag},
};

const FRAME_PIXELS: Budget = Budget::new(1 << 28, "pixels in all the frames of one sprite");

/// Loads an [`Atlas`] from an `.aseprite` or `.ase` file. Each frame is its visible layers merged,
/// and is named by its index. Each tag is a clip.
///
/// It reads RGB, greyscale and indexed colour, palettes that change, groups, linked cels, opacity,
/// z-index, all 19 blend modes, tilemaps with flips, and slices. Hidden and reference layers are
/// not drawn, and no colour profile is applied. Frames are trimmed and packed on pages of 2048
/// pixels a side, and equal ones are stored once.
///
/// A tag loops or ping-pongs, in its direction. One with a repeat count has its passes written out
/// and plays once; there and back is two passes. Of two tags with one name the first is kept, with
/// a warning.
#[derive(Clone, Copy, Debug, Default)]
pub struct AsepriteLoader;

impl Loader for AsepriteLoader {
    type Asset = Atlas;

    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase"]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Atlas, LoadError> {
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| Problem::damaged("this is not an Aseprite file"))?;
        let size = UVec2::new(header.width.into(), header.height.into());
        FRAME_PIXELS.check(Image::checked_area(size)? as u64 * u64::from(header.frames))?;

        let (mut document, mut packer) = (Document::new(header)?, Packer::new(size));
        for index in 0..header.frames {
            let in_frame = |problem| match problem {
                Problem::Damaged(what) => Problem::Damaged(format!("frame {}: {what}", index + 1)),
                other => other,
            };
            let seconds = document.read_frame(&mut rest).map_err(in_frame)?;
            packer.add(document.flatten().map_err(in_frame)?, seconds);
        }

        let mut atlas = packer.finish()?;
        let mut steps = CLIP_STEPS;
        for tag in &document.tags {
            let direction = tag.animation_direction;
            let tag = Tag {
                name: tag.name,
                frames: (*tag.frames.start()).into()..=(*tag.frames.end()).into(),
                reverse: matches!(direction, Direction::Reverse | Direction::PingPongReverse),
                ping_pong: matches!(direction, Direction::PingPong | Direction::PingPongReverse),
                passes: tag.animation_repeat,
            };
            tag.add_to(&mut atlas, &mut steps, context)?;
        }
        for slice in &document.slices {
            let keys = atlas.slices.entry(slice.name.to_owned()).or_default();
            keys.extend(slice.slice_keys.iter().map(slice_key));
        }
        document.warnings.into_iter().for_each(|warning| context.warn(warning.to_owned()));
        Ok(atlas)
    }
}

fn slice_key(key: &slice::SliceKey) -> SliceKey {
    let rect =
        |x, y, width, height| Rect::new(ivec2(x, y).as_vec2(), uvec2(width, height).as_vec2());
    SliceKey {
        from_frame: key.frame_number,
        area: rect(key.x, key.y, key.width, key.height),
        center: key.nine_patch.as_ref().map(|it| rect(it.x, it.y, it.width, it.height)),
        pivot: key.pivot.as_ref().map(|pivot| ivec2(pivot.x, pivot.y).as_vec2()),
    }
}
