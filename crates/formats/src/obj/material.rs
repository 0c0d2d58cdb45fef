//! Turns an MTL's statements into a material, much as Blender does.

use glam::{Affine2, Vec2, Vec3};
use greenroom_abstractions::LoadError;
use greenroom_media::{AlphaMode, Image, Material, Texture, Wrap};

use super::{
    library::Images,
    statement::{Statement, finite, first_word},
};

/// What follows a `newmtl`.
#[derive(Default)]
pub(super) struct Definition<'a> {
    /// The MTL's folder, from the model.
    folder: &'a str,
    color: Option<Vec3>,
    emissive: Option<Vec3>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    color_map: Option<Map<'a>>,
    emissive_map: Option<Map<'a>>,
    normal_map: Option<Map<'a>>,
    opacity_map: Option<Map<'a>>,
    other_map: Option<&'a str>,
}

impl<'a> Definition<'a> {
    pub(super) fn new(folder: &'a str) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(super) fn read(&mut self, mut line: Statement<'a>) -> Result<(), LoadError> {
        match first_word(line.rest) {
            ("-halo" | "xyz", rest) => line.rest = rest,
            ("spectral", _) => return Ok(()),
            _ => {}
        }
        let number = || line.numbers(1).map(|([number], _)| Some(number));
        let color = || {
            let (rgb, count) = line.numbers(1)?;
            let color = if count < 3 { Vec3::splat(rgb[0]) } else { rgb.into() };
            Ok::<_, LoadError>(Some(color.max(Vec3::ZERO)))
        };
        match line.keyword.to_ascii_lowercase().as_str() {
            "kd" => self.color = color()?,
            "ke" => self.emissive = color()?,
            "d" => self.opacity = number()?,
            "tr" => self.transparency = number()?,
            "ns" => self.shininess = number()?,
            "pr" => self.roughness = number()?,
            "pm" => self.metallic = number()?,
            "map_kd" => self.color_map = Map::read(line),
            "map_ke" => self.emissive_map = Map::read(line),
            "map_d" => self.opacity_map = Map::read(line),
            "norm" => self.normal_map = Map::read(line),
            "bump" | "map_bump" => self.normal_map = self.normal_map.or(Map::read(line)),
            // Exporters repeat the colour map as the ambient one.
            "map_ka" => {}
            other if other.starts_with("map_") || matches!(other, "disp" | "decal" | "refl") => {
                self.other_map = Map::read(line).map(|_| line.keyword).or(self.other_map);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn finish(self, images: &mut Images) -> Result<Material, LoadError> {
        let mut material = Material::default();
        let mut texture =
            |map: Option<Map>| map.map_or(Ok(None), |it| it.texture(self.folder, images));
        material.base_color_texture = texture(self.color_map)?;
        material.emissive_texture = texture(self.emissive_map)?;
        material.normal_texture = texture(self.normal_map)?;
        material.normal_scale = self.normal_map.map_or(1.0, |map| map.strength);

        // Maya writes black beside a texture, and Blender grey, and neither means it as a tint.
        let color = self.color.filter(|_| material.base_color_texture.is_none());
        // MeshLab writes `Tr 1` for what is opaque.
        let transparency = self.transparency.filter(|&it| it < 1.0);
        let opacity = self.opacity.or(transparency.map(|it| 1.0 - it)).unwrap_or(1.0);
        material.base_color =
            color.unwrap_or(Vec3::ONE).extend(opacity).map(|it| it.clamp(0.0, 1.0));
        material.emissive = match material.emissive_texture {
            Some(_) => Vec3::ONE,
            None => self.emissive.unwrap_or_default(),
        };
        let from_shininess = self.shininess.map(|it| 1.0 - (it.max(0.0) / 1000.0).sqrt());
        material.roughness =
            self.roughness.or(from_shininess).unwrap_or(material.roughness).clamp(0.0, 1.0);
        material.metallic = self.metallic.unwrap_or(0.0).clamp(0.0, 1.0);

        let has_alpha = self.opacity_map.zip(self.color_map).is_some_and(|(a, b)| a.file == b.file);
        if has_alpha || opacity < 1.0 {
            material.alpha_mode = AlphaMode::Blend;
        }
        let mut leave_out = |what: &str| {
            images.warnings.insert(format!("{what} is not supported, and is left out"))
        };
        if self.opacity_map.is_some() && !has_alpha {
            leave_out("a `map_d` that is not the image of `map_Kd`");
        }
        if material.normal_texture.take_if(|texture| is_grey(&texture.image)).is_some() {
            leave_out("a bump map of heights");
        }
        if let Some(keyword) = self.other_map {
            leave_out(&format!("`{keyword:.40}`"));
        }
        Ok(material)
    }
}

/// A normal map is blue nearly everywhere, so a few pixels tell.
fn is_grey(image: &Image) -> bool {
    let mut samples = image.pixels().iter().step_by(image.pixels().len().div_ceil(61));
    samples.all(|&[red, _, blue, _]| red.abs_diff(blue) < 16)
}

/// A statement that names an image, after any options.
#[derive(Clone, Copy)]
struct Map<'a> {
    line: Statement<'a>,
    file: &'a str,
    offset: Vec2,
    scale: Vec2,
    strength: f32,
    wrap: Wrap,
}

impl<'a> Map<'a> {
    fn read(line: Statement<'a>) -> Option<Self> {
        let (offset, scale, wrap) = (Vec2::ZERO, Vec2::ONE, Wrap::Repeat);
        let mut map = Self { line, file: line.rest, offset, scale, strength: 1.0, wrap };
        loop {
            let (option, mut rest) = first_word(map.file);
            let mut number = || {
                let (word, after) = first_word(rest);
                finite(word).inspect(|_| rest = after)
            };
            match option {
                "-o" | "-s" | "-t" | "-mm" | "-bm" | "-boost" | "-texres" => {
                    let [u, v, _] = [number(), number(), number()];
                    let pair = |default| Vec2::new(u.unwrap_or(default), v.unwrap_or(default));
                    match option {
                        "-o" => map.offset = pair(0.0),
                        "-s" => map.scale = pair(1.0),
                        "-bm" => map.strength = u.unwrap_or(1.0),
                        _ => {}
                    }
                }
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let value;
                    (value, rest) = first_word(rest);
                    if (option, value) == ("-clamp", "on") {
                        map.wrap = Wrap::Clamp;
                    }
                }
                // Blender writes `.` for an image that was never saved.
                _ => return Some(map).filter(|map| !matches!(map.file, "" | ".")),
            }
            map.file = rest;
        }
    }

    fn texture(self, folder: &str, images: &mut Images) -> Result<Option<Texture>, LoadError> {
        Ok(images.get(self.line, folder, self.file)?.map(|image| {
            let mut texture = Texture::new(image);
            texture.sampler.wrap = [self.wrap; 2];
            // The options are for a v that runs up the image.
            let offset = Vec2::new(self.offset.x, 1.0 - self.scale.y - self.offset.y);
            texture.transform = Affine2::from_scale_angle_translation(self.scale, 0.0, offset);
            texture
        }))
    }
}
