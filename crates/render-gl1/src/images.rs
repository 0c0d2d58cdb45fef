use std::{borrow::Cow, sync::Arc};

use glam::{UVec2, Vec4};
use greenroom_abstractions::DeviceInfo;
use greenroom_media::{Filter, Image, Resident, Sampler, Wrap, shading};

use crate::{
    Result,
    gl::{Format, Gl, Texture},
};

/// The images on the device.
pub(crate) struct Images {
    pub(crate) copies: Resident<Image, Copies>,
    device: DeviceInfo,
}

#[derive(Default)]
pub(crate) struct Copies {
    sheet: Option<Sheet>,
    /// In ES 2.0 a sampler is part of its texture, so each has its own copy. The flag is for sRGB.
    maps: Vec<((Sampler, bool), Texture)>,
}

/// The copy that sprites are cut from.
struct Sheet {
    texture: Texture,
    filter: Filter,
    /// How many have been uploaded.
    rows: u32,
}

impl Images {
    pub(crate) fn new(device: DeviceInfo) -> Self {
        Self { copies: Resident::default(), device }
    }

    /// Uploads one more strip for sprites, and says whether the image is all there.
    pub(crate) fn upload(&mut self, gl: &Gl, image: &Arc<Image>) -> Result<bool> {
        self.sheet(gl, image)?.grow(gl, image)
    }

    /// Binds an image to unit 0, for 2D.
    pub(crate) fn bind_sheet(&mut self, gl: &Gl, image: &Arc<Image>, filter: Filter) -> Result {
        let sheet = self.sheet(gl, image)?;
        while !sheet.grow(gl, image)? {}
        if std::mem::replace(&mut sheet.filter, filter) != filter {
            sheet.texture.set_sampler(shading::clamped(filter));
        }
        sheet.texture.bind(0);
        Ok(())
    }

    /// Binds a material's map to a unit. If it has to be uploaded first, that takes over unit 0.
    pub(crate) fn bind_map(
        &mut self,
        gl: &Gl,
        unit: usize,
        image: &Arc<Image>,
        usage: (Sampler, bool),
    ) -> Result {
        let maps = &mut self.copies_of(image)?.maps;
        let (_, texture) = match maps.iter().position(|(known, _)| *known == usage) {
            Some(index) => &maps[index],
            None => maps.push_mut((usage, upload_map(gl, image, usage)?)),
        };
        texture.bind(unit);
        Ok(())
    }

    fn copies_of(&mut self, image: &Arc<Image>) -> Result<&mut Copies> {
        let fits = |image: &Image| self.device.check_size("an image", image.size());
        self.copies.get_or_upload(image, |image| fits(image).map(|()| Copies::default()))
    }

    fn sheet(&mut self, gl: &Gl, image: &Arc<Image>) -> Result<&mut Sheet> {
        Ok(match &mut self.copies_of(image)?.sheet {
            Some(sheet) => sheet,
            empty => {
                let filter = Filter::default();
                let sampler = shading::clamped(filter);
                let texture = Texture::new(gl, image.size(), Format::Bytes, sampler, None)?;
                empty.insert(Sheet { texture, filter, rows: 0 })
            }
        })
    }
}

impl Sheet {
    fn grow(&mut self, gl: &Gl, image: &Image) -> Result<bool> {
        let UVec2 { x: width, y: height } = image.size();
        if self.rows < height {
            let strip = image.premultiplied_strip(self.rows);
            self.rows += self.texture.write_rows(self.rows, width, &strip);
            // In a browser each check waits for the GPU process.
            if self.rows == height {
                gl.check("take a texture").inspect_err(|_| self.rows = 0)?;
            }
        }
        Ok(self.rows == height)
    }
}

fn upload_map(gl: &Gl, image: &Image, (sampler, srgb): (Sampler, bool)) -> Result<Texture> {
    let format = if srgb && gl.can.srgb { Format::Srgb } else { Format::Bytes };
    let plain = sampler.mipmap.is_none() && sampler.wrap == [Wrap::Clamp; 2];
    let size = if plain || gl.can.any_size {
        image.size()
    } else {
        image.size().map(|side| side.next_power_of_two().min(gl.can.max_side))
    };
    Texture::new(gl, size, format, sampler, Some(&stretched(image, size, sampler)))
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
