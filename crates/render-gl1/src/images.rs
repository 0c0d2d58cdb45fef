use std::{borrow::Cow, sync::Arc};

use glam::{UVec2, Vec4};
use greenroom_abstractions::Refusal;
use greenroom_media::{Filter, Image, Resident, Sampler, Wrap};
use greenroom_render::{Targets, shading};

use crate::{
    HAS_EFFECTS, Result,
    gl::{Format, Gl, Texture},
    pictures::Pictures,
};

/// The images on the device.
#[derive(Default)]
pub(crate) struct Images {
    pub(crate) targets: Targets<Pictures>,
    copies: Resident<Image, Copies>,
    /// The sheets of images that were dropped since the last frame, for this one's new images.
    spare: Vec<Sheet>,
}

#[derive(Default)]
struct Copies {
    sheet: Option<Sheet>,
    /// In ES 2.0 a sampler is part of its texture, so each has its own copy.
    maps: Vec<((Sampler, Content), Texture)>,
}

/// What a shader should find in a map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// The image's own bytes.
    Data,
    /// Its colours in linear light, if the device can decode them.
    Light,
    /// What sprites are drawn with.
    Premultiplied,
}

/// The copy that sprites are cut from.
struct Sheet {
    texture: Texture,
    size: UVec2,
    filter: Filter,
    /// How many have been uploaded.
    rows: u32,
}

impl Images {
    /// An image that is made anew in each frame, as a page of glyphs may be, takes over its
    /// forerunner's texture. A driver's heap can grow without end if each gets a new one.
    pub(crate) fn begin_frame(&mut self) {
        self.spare.clear();
        self.copies.sweep(|copies| self.spare.extend(copies.sheet));
    }

    /// Frees the copies of what has been dropped, and says how many images are left.
    pub(crate) fn end_frame(&mut self) -> usize {
        self.copies.sweep(drop);
        self.spare.clear();
        self.copies.copies().len() + self.targets.count()
    }

    /// Uploads one more strip for sprites, and says whether the image is all there.
    pub(crate) fn upload(&mut self, gl: &Gl, image: &Arc<Image>) -> Result<bool> {
        self.sheet(gl, image)?.grow(gl, image)
    }

    /// Binds an image to unit 0, for 2D.
    pub(crate) fn bind_sheet(
        &mut self,
        gl: &Gl,
        image: &Arc<Image>,
        filter: Filter,
    ) -> Result<(), Refusal> {
        if self.bind_target(0, image, filter)? {
            return Ok(());
        }
        let sheet = self.sheet(gl, image).map_err(Refusal::of_image(image))?;
        while !sheet.grow(gl, image).map_err(Refusal::of_image(image))? {}
        if std::mem::replace(&mut sheet.filter, filter) != filter {
            sheet.texture.set_sampler(shading::clamped(filter));
        }
        sheet.texture.bind(0);
        Ok(())
    }

    /// Binds an image to a unit, with any sampler. That may take over unit 0 as well.
    pub(crate) fn bind_map(
        &mut self,
        gl: &Gl,
        unit: usize,
        image: &Arc<Image>,
        usage: (Sampler, Content),
    ) -> Result<(), Refusal> {
        if self.bind_target(unit, image, usage.0.magnify)? {
            return Ok(());
        }
        let blame = || Refusal::of_image(image);
        let maps = &mut copies_of(&mut self.copies, gl, image).map_err(blame())?.maps;
        let (_, texture) = match maps.iter().position(|(known, _)| *known == usage) {
            Some(index) => &maps[index],
            None => maps.push_mut((usage, upload_map(gl, image, usage).map_err(blame())?)),
        };
        texture.bind(unit);
        Ok(())
    }

    /// Binds the render target that an image stands for, and says whether it stands for one.
    fn bind_target(
        &self,
        unit: usize,
        image: &Arc<Image>,
        filter: Filter,
    ) -> Result<bool, Refusal> {
        let texture = self.targets.get(image)?.and_then(Pictures::frame).filter(|_| HAS_EFFECTS);
        if let Some(texture) = texture {
            texture.set_sampler(shading::clamped(filter));
            texture.bind(unit);
        }
        Ok(texture.is_some())
    }

    fn sheet(&mut self, gl: &Gl, image: &Arc<Image>) -> Result<&mut Sheet> {
        Ok(match &mut copies_of(&mut self.copies, gl, image)?.sheet {
            Some(sheet) => sheet,
            empty => empty.insert(match self.spare.iter().position(|it| it.size == image.size()) {
                Some(index) => Sheet { rows: 0, ..self.spare.swap_remove(index) },
                None => Sheet::new(gl, image.size())?,
            }),
        })
    }
}

fn copies_of<'a>(
    copies: &'a mut Resident<Image, Copies>,
    gl: &Gl,
    image: &Arc<Image>,
) -> Result<&'a mut Copies> {
    let fits = |image: &Image| gl.info.check_size("an image", image.size());
    copies.get_or_upload(image, |image| fits(image).map(|()| Copies::default()))
}

impl Sheet {
    fn new(gl: &Gl, size: UVec2) -> Result<Self> {
        let filter = Filter::default();
        let texture = Texture::new(gl, size, Format::Bytes, shading::clamped(filter), None)?;
        Ok(Self { texture, size, filter, rows: 0 })
    }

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

fn upload_map(gl: &Gl, image: &Image, (sampler, content): (Sampler, Content)) -> Result<Texture> {
    let format =
        if content == Content::Light && gl.can.srgb { Format::Srgb } else { Format::Bytes };
    let size = map_size(gl, image, sampler);
    let pixels = match content {
        // Sprites never repeat, and must keep their pixels sharp.
        Content::Premultiplied => padded(&image.premultiplied(), image.size(), size).into(),
        Content::Data | Content::Light => stretched(image.pixels(), image.size(), size, sampler),
    };
    Texture::new(gl, size, format, sampler, Some(&pixels))
}

/// The size of an image's texture. Bare ES 2.0 needs powers of two to repeat or to have mipmaps.
pub(crate) fn map_size(gl: &Gl, image: &Image, sampler: Sampler) -> UVec2 {
    let is_plain = sampler.mipmap.is_none() && sampler.wrap == [Wrap::Clamp; 2];
    if is_plain || gl.can.any_size || image.target_id().is_some() {
        return image.size();
    }
    image.size().map(|side| side.next_power_of_two().min(gl.can.max_side))
}

/// An image's pixels, with its last column and row repeated up to a size.
fn padded(own: &[[u8; 4]], own_size: UVec2, size: UVec2) -> Vec<[u8; 4]> {
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    places
        .map(|at| at.min(own_size - 1))
        .map(|at| own[(at.y * own_size.x + at.x) as usize])
        .collect()
}

/// An image's pixels at another size, as the sampler would show them.
fn stretched(
    own: &[[u8; 4]],
    own_size: UVec2,
    size: UVec2,
    sampler: Sampler,
) -> Cow<'_, [[u8; 4]]> {
    if size == own_size {
        return own.into();
    }
    let [columns, rows] =
        [0, 1].map(|axis| taps(own_size[axis], size[axis], sampler.magnify, sampler.wrap[axis]));
    let pixel = |x: usize, y: usize| Vec4::from(own[y * own_size.x as usize + x].map(f32::from));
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
