//! The frames of a GIF, an APNG or a WebP, laid out as an atlas.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use greenroom_media::{Atlas, AtlasFrame, Image, Playback};

use super::{DecodeError, damaged};
use crate::image_format::format_of;

const CLIP: &str = "default";
const MAX_FRAMES: u64 = 1 << 16;
const MAX_PIXELS: u64 = 1 << 28;
/// Tools write a huge number of plays to mean no end. A clip that would be longer than this loops.
const MAX_STEPS: u64 = 1 << 16;
/// The side of a page, unless one frame is larger. Every device takes this much.
const PAGE_SIDE: u32 = 2048;

/// The whole picture as RGBA, and for how many seconds it is shown.
pub(super) type Frame = (Vec<u8>, f32);

/// An animation whose pixels are still to be decoded.
pub(super) struct Frames<'a> {
    pub(super) count: u32,
    /// How many times it plays, or 0 for no end.
    pub(super) plays: u32,
    pub(super) next: Box<dyn FnMut() -> Result<Frame, DecodeError> + 'a>,
}

impl<'a> Frames<'a> {
    /// `None` if this build does not read the frames of the file's format.
    pub(super) fn read(bytes: &'a [u8]) -> Option<Result<Self, DecodeError>> {
        match format_of(bytes)? {
            #[cfg(feature = "apng")]
            "PNG" => Some(super::apng::frames(bytes)),
            #[cfg(feature = "gif")]
            "GIF" => Some(super::gif::frames(bytes)),
            #[cfg(feature = "webp")]
            "WebP" => Some(super::webp::frames(bytes)),
            _ => None,
        }
    }

    /// `finish` makes each frame's pixels into an image of this size.
    pub(super) fn into_atlas(
        mut self,
        size: UVec2,
        finish: impl Fn(Vec<u8>) -> Result<Image, DecodeError>,
    ) -> Result<Atlas, DecodeError> {
        let count = u64::from(self.count);
        check_limits(count, count * u64::from(size.element_product()))?;
        let room = (PAGE_SIDE / size).max(UVec2::ONE);

        let mut atlas = Atlas::default();
        for first in (0..self.count).step_by(room.element_product() as usize) {
            let count = room.element_product().min(self.count - first);
            let page_size = uvec2(count.min(room.x), count.div_ceil(room.x)) * size;
            let mut page = vec![[0; 4]; page_size.element_product() as usize];
            let mut frames = Vec::new();
            for nth in 0..count {
                let (pixels, seconds) = (self.next)().map_err(in_frame(first + nth))?;
                let corner = uvec2(nth % room.x, nth / room.x) * size;
                let lines = page.chunks_mut(page_size.x as usize).skip(corner.y as usize);
                for (line, row) in lines.zip(finish(pixels)?.pixels().chunks(size.x as usize)) {
                    line[corner.x as usize..][..row.len()].copy_from_slice(row);
                }
                let mut frame = AtlasFrame::new((first + nth).to_string(), corner, size);
                frame.page = atlas.pages().len();
                // Browsers show a frame of 10 ms or less for 100, and files are made to suit them.
                frame.seconds = if seconds < 0.0105 { 0.1 } else { seconds };
                frames.push(frame);
            }
            atlas.add_page(Arc::new(Image::new(page_size, page.into_flattened())?));
            for frame in frames {
                atlas.add_frame(frame).map_err(damaged)?;
            }
        }

        let mut clip = atlas.clip_of(0..self.count);
        if (1..=MAX_STEPS).contains(&(count * u64::from(self.plays))) {
            clip.frames = clip.frames.repeat(self.plays as usize);
            clip.playback = Playback::Once;
        }
        atlas.clips.insert(CLIP.into(), clip);
        Ok(atlas)
    }
}

pub(super) fn check_limits(frames: u64, pixels: u64) -> Result<(), DecodeError> {
    if frames > MAX_FRAMES {
        return Err(DecodeError::Limit(MAX_FRAMES, "frames"));
    }
    if pixels > MAX_PIXELS {
        return Err(DecodeError::Limit(MAX_PIXELS, "pixels"));
    }
    Ok(())
}

/// Adds the frame to an error, counted from 1 as an editor does.
pub(super) fn in_frame(index: u32) -> impl Fn(DecodeError) -> DecodeError {
    move |error| match error {
        DecodeError::Damaged(what) => damaged(format_args!("frame {}: {what}", index + 1)),
        other => other,
    }
}
