//! The copy of an image that a material or a shader samples, which goes up a strip at a time.

use std::{borrow::Cow, ops::Range};

use glam::{UVec2, Vec4};
use greenroom_media::{Filter, Image, Sampler, Wrap};

use super::Content;
use crate::{
    Result,
    gl::{Filling, Format, Gl, Texture},
};

pub(super) struct Map {
    pub(super) usage: (Sampler, Content),
    pub(super) texture: Texture,
    filling: Filling,
}

impl Map {
    /// With no row uploaded yet.
    pub(super) fn new(gl: &Gl, image: &Image, usage: (Sampler, Content)) -> Result<Self> {
        let (sampler, content) = usage;
        let format =
            if content == Content::Light && gl.can.srgb { Format::Srgb } else { Format::Bytes };
        let size = map_size(gl, image, sampler);
        let texture = Texture::new(gl, size, format, sampler)?;
        Ok(Self { usage, texture, filling: Filling::new(gl, size, format, sampler) })
    }

    pub(super) fn is_whole(&self) -> bool {
        self.filling.is_over()
    }

    /// Uploads one more strip.
    pub(super) fn grow(&mut self, gl: &Gl, image: &Image) -> Result {
        let (sampler, content) = self.usage;
        let size = map_size(gl, image, sampler);
        self.filling.step(gl, &self.texture, |rows| match content {
            // Sprites never repeat, and must keep their pixels sharp.
            Content::Premultiplied => padded(image, size, rows).into(),
            Content::Data | Content::Light => stretched(image, size, rows, sampler),
        })
    }
}

/// The size of an image's texture. Bare ES 2.0 needs powers of two to repeat or to have mipmaps.
pub(crate) fn map_size(gl: &Gl, image: &Image, sampler: Sampler) -> UVec2 {
    let is_plain = sampler.mipmap.is_none() && sampler.wrap == [Wrap::Clamp; 2];
    if is_plain || gl.can.any_size || image.target_id().is_some() {
        return image.size();
    }
    image.size().map(|side| side.next_power_of_two().min(gl.can.max_side))
}

/// Rows of an image's premultiplied pixels, with its last column and row repeated up to a size.
fn padded(image: &Image, size: UVec2, rows: Range<u32>) -> Vec<[u8; 4]> {
    let last = image.size() - 1;
    let top = rows.start.min(last.y);
    // This has at least as many rows as a strip of the texture, which is no narrower.
    let own = image.premultiplied_strip(top);
    let places = rows.flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y).min(last)));
    places.map(|at| own[((at.y - top) * image.size().x + at.x) as usize]).collect()
}

/// Rows of an image at another size, as the sampler would show it.
fn stretched(image: &Image, size: UVec2, rows: Range<u32>, sampler: Sampler) -> Cow<'_, [[u8; 4]]> {
    let (own, own_size) = (image.pixels(), image.size());
    let rows = rows.start as usize..rows.end as usize;
    if size == own_size {
        return own[rows.start * size.x as usize..rows.end * size.x as usize].into();
    }
    let [columns, all_rows] =
        [0, 1].map(|axis| taps(own_size[axis], size[axis], sampler.magnify, sampler.wrap[axis]));
    let pixel = |x: usize, y: usize| Vec4::from(own[y * own_size.x as usize + x].map(f32::from));
    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for &(above, below, down) in &all_rows[rows] {
        pixels.extend(columns.iter().map(|&(left, right, across)| {
            let row = |y| pixel(left, y).lerp(pixel(right, y), across);
            (row(above).lerp(row(below), down) + 0.5).to_array().map(|channel| channel as u8)
        }));
    }
    pixels.into()
}

/// For each of `to` new pixels along an axis: the two old ones round it, and the second's weight.
fn taps(from: u32, to: u32, filter: Filter, wrap: Wrap) -> Vec<(usize, usize, f32)> {
    let inside = |index: f32| match wrap {
        Wrap::Repeat => index.rem_euclid(from as f32) as usize,
        Wrap::Mirror | Wrap::Clamp => index.clamp(0.0, from as f32 - 1.0) as usize,
    };
    let tap = |index| {
        let at = (index as f32 + 0.5) * from as f32 / to as f32 - 0.5;
        let at = if filter == Filter::Nearest { at.round() } else { at };
        (inside(at.floor()), inside(at.floor() + 1.0), at - at.floor())
    };
    (0..to).map(tap).collect()
}
