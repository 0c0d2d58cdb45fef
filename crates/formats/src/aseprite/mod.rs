//! Aseprite's own files.
//!
//! `aseprite-loader` parses the chunks. Frames are put together here, because its renderer leaves out
//! tilemaps, groups and cel opacity, and panics on damaged cels.

mod blend;
mod choice;
mod chunks;
mod document;
mod external;
mod flatten;
mod pack;
mod picture;
mod pixels;
mod properties;
mod user_data;

use aseprite_loader::binary::{
    chunks::{slice, tags::AnimationDirection as Direction},
    header::parse_header,
};
use glam::{UVec2, ivec2, uvec2};
use greenroom_abstractions::{LoadContext, LoadError, Loader};
use greenroom_media::{Atlas, Image, Rect, SliceKey};

use self::{choice::Choice, document::Document, pack::Packer};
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
///
/// The text, colour and properties of the sprite and its layers, cels, tags and slices are in
/// [`Atlas::user_data`]. What is damaged, nests more than 64 deep or goes past 64 MiB is left out,
/// with a warning. Up to 256 tilesets may be in other Aseprite files of the same colour mode, and
/// take the sprite's palette.
///
/// # Chosen layers
///
/// An `.aseprite-layers` file loads as the sprite that it names, with only some of its layers:
///
/// ```json
/// { "sprite": "knight.aseprite", "only": ["body", "gear"], "except": ["gear/shield"] }
/// ```
///
/// Either list may be left out, and has up to 1,024 names or paths. A layer that `only` names is
/// drawn even if it is hidden, and a group brings its visible layers.
#[derive(Clone, Copy, Debug, Default)]
pub struct AsepriteLoader;

impl Loader for AsepriteLoader {
    type Asset = Atlas;

    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase", choice::EXTENSION]
    }

    fn load(&self, bytes: &[u8], context: &mut dyn LoadContext) -> Result<Atlas, LoadError> {
        let extension = context.path().rsplit('.').next().unwrap_or_default();
        if extension.eq_ignore_ascii_case(choice::EXTENSION) {
            return choice::load(bytes, context);
        }
        read(bytes, "", Choice::default(), context).map(|(atlas, _)| atlas)
    }
}

/// Reads a sprite. `source` is its path from the file that is being loaded, unless it is that file.
fn read<'a>(
    bytes: &'a [u8],
    source: &str,
    choice: Choice,
    context: &mut dyn LoadContext,
) -> Result<(Atlas, Document<'a>), LoadError> {
    let (mut rest, header) =
        parse_header(bytes).map_err(|_| Problem::damaged("this is not an Aseprite file"))?;
    let size = UVec2::new(header.width.into(), header.height.into());
    FRAME_PIXELS.check(Image::checked_area(size)? as u64 * u64::from(header.frames))?;

    let (mut document, mut packer) = (Document::new(header, choice)?, Packer::new(size));
    for index in 0..header.frames {
        let in_frame = |problem| match problem {
            Problem::Damaged(what) => Problem::Damaged(format!("frame {}: {what}", index + 1)),
            other => other,
        };
        let seconds = document.read_frame(&mut rest).map_err(in_frame)?;
        document.read_linked_tilesets(source, context)?;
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
    atlas.user_data = document.user_data(context);
    document.warnings.iter().for_each(|&warning| context.warn(warning.to_owned()));
    Ok((atlas, document))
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
