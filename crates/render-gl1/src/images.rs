use std::{borrow::Cow, sync::Arc};

use glam::{UVec2, Vec4};
use greenroom_abstractions::DeviceInfo;
use greenroom_media::{Filter, Image, Resident, Sampler, Wrap, shading};

use crate::{
    Result,
    gl::{Format, Gl, Texture},
};

/// How an image is used. In ES 2.0 a sampler is part of its texture, so each use has its own copy.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Usage {
    Sprite(Filter),
    Map { sampler: Sampler, srgb: bool },
}

/// The images on the device.
pub(crate) struct Images {
    pub(crate) copies: Resident<Image, Vec<(Usage, Texture)>>,
    device: DeviceInfo,
}

impl Images {
    pub(crate) fn new(device: DeviceInfo) -> Self {
        Self { copies: Resident::default(), device }
    }

    /// Binds an image to a texture unit. If it has to be uploaded first, that takes over unit 0.
    pub(crate) fn bind(
        &mut self,
        gl: &Gl,
        unit: usize,
        image: &Arc<Image>,
        usage: Usage,
    ) -> Result {
        let fits = |image: &Image| self.device.check_size("an image", image.size());
        let copies = self.copies.get_or_upload(image, |image| fits(image).map(|()| Vec::new()))?;
        let (_, texture) = match copies.iter().position(|(known, _)| *known == usage) {
            Some(index) => &copies[index],
            None => copies.push_mut((usage, upload(gl, image, usage)?)),
        };
        texture.bind(unit);
        Ok(())
    }
}

fn upload(gl: &Gl, image: &Image, usage: Usage) -> Result<Texture> {
    let (size, format, sampler, pixels) = match usage {
        Usage::Sprite(filter) => {
            (image.size(), Format::Bytes, shading::clamped(filter), image.premultiplied().into())
        }
        Usage::Map { sampler, srgb } => {
            let format = if srgb && gl.can.srgb { Format::Srgb } else { Format::Bytes };
            let plain = sampler.mipmap.is_none() && sampler.wrap == [Wrap::Clamp; 2];
            let size = if plain || gl.can.any_size {
                image.size()
            } else {
                image.size().map(|side| side.next_power_of_two().min(gl.can.max_side))
            };
            (size, format, sampler, stretched(image, size, sampler))
        }
    };
    Texture::new(gl, size, format, sampler, Some(&pixels))
}

/// The image at another size, as the sampler would show it.
fn stretched(image: &Image, size: UVec2, sampler: Sampler) -> Cow<'_, [[u8; 4]]> {
    if size == image.size() {
        return image.pixels().into();
    }
    let [columns, rows] = [0, 1]
        .map(|axis| taps(image.size()[axis], size[axis], sampler.magnify, sampler.wrap[axis]));
    let pixel = |x: usize, y: usize| {
        Vec4::from(image.pixels()[y * image.size().x as usize + x].map(f32::from))
    };
    let mut pixels = Vec::with_capacity(columns.len() * rows.len());
    for &(above, below, down) in &rows {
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
