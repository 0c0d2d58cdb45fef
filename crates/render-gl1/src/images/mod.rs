mod map;

use std::sync::Arc;

use glam::UVec2;
use greenroom_abstractions::Refusal;
use greenroom_media::{Filter, Image, Material, Resident, Sampler};
use greenroom_render::{Targets, shading};

use self::map::Map;
pub(crate) use self::map::map_size;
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
    maps: Vec<Map>,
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

    /// Uploads one more strip of a material's textures, and says whether they are all there.
    pub(crate) fn upload_material(&mut self, gl: &Gl, material: &Material) -> Result<bool> {
        for (texture, srgb) in material.all_textures() {
            if texture.image.target_id().is_none() {
                let content = if srgb { Content::Light } else { Content::Data };
                let map = self.map(gl, &texture.image, (texture.sampler, content))?;
                if !map.is_whole() {
                    return map.grow(gl, &texture.image).map(|()| false);
                }
            }
        }
        Ok(true)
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
        let map = self.map(gl, image, usage).map_err(blame())?;
        while !map.is_whole() {
            map.grow(gl, image).map_err(blame())?;
        }
        map.texture.bind(unit);
        Ok(())
    }

    fn map(&mut self, gl: &Gl, image: &Arc<Image>, usage: (Sampler, Content)) -> Result<&mut Map> {
        let maps = &mut copies_of(&mut self.copies, gl, image)?.maps;
        Ok(match maps.iter().position(|map| map.usage == usage) {
            Some(index) => &mut maps[index],
            None => maps.push_mut(Map::new(gl, image, usage)?),
        })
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
        let texture = Texture::new(gl, size, Format::Bytes, shading::clamped(filter))?;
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
